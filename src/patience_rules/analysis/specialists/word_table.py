"""One player's side of a word game as plain strings, and the moves that spell a given word.

This is only a model, for trying many words quickly. The engine checks the moves afterwards.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from patience_rules.engine.rules.drawing import draw_of
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.snapshot import position_of, structure_of
from patience_rules.game import State
from patience_rules.model.codec import TURN_UP
from patience_rules.model.move import Move
from patience_rules.model.names import WILDS

WILD: Final = "*"
_MOST_PARKED: Final = 2


class Talon(NamedTuple):
    """The waste and then the stock, in drawing order."""

    cards: str
    drawn: int
    draw: int
    tops_up: bool
    redeals: float  # How many are left.

    @lru_cache(256)  # noqa: B019 - a talon holds only a short string
    def tops(self) -> str:
        """The waste's top card after no deal, one deal and so on; a space where it is empty."""
        return "".join([(" " + cards)[drawn :: self.draw] for cards, drawn, _ in self._passes()])

    def without_top(self, deals: int) -> Talon:
        """After so many deals, and the playing of the waste's top card."""
        for cards, drawn, redeals in self._passes():
            if (place := drawn + deals * self.draw) <= len(cards):
                rest = cards[: place - 1] + cards[place:]
                return Talon(rest, place - 1, self.draw, self.tops_up, redeals)
            deals -= (len(cards) - drawn) // self.draw + 1
        raise IndexError(deals)

    def _passes(self) -> Iterator[tuple[str, int, float]]:
        """Where each stretch of full deals starts, until every card that can come up has."""
        cards, drawn, draw, tops_up, redeals = self
        for _ in range(draw + 1 if tops_up else 4):
            yield cards, drawn, redeals
            last = len(cards) - (len(cards) - drawn) % draw
            if last < len(cards) and not (tops_up and redeals):
                drawn = len(cards)
            elif (redeals := redeals - 1) < 0:
                return
            elif tops_up:
                cards, drawn = cards[last:] + cards[:last], min(draw, len(cards))
            else:
                drawn = 0


def has_talon(side: PlayerSide) -> bool:
    """Whether the stock is drawn onto one waste that feeds the columns, as the model needs."""
    draw = draw_of(side)
    if not (side.stock and draw and draw.count and len(draw.targets) == 1):
        return False
    waste, columns = draw.targets[0], [spec for spec in side.specs.values() if spec.speller]
    feeds = all(waste.index in side.feeds[spec.index] for spec in columns)
    return feeds and not (waste.home or waste.speller)


class WordTable:
    """The columns, the talon and the wilds in hand. Spelling a word changes them."""

    def __init__(self, side: PlayerSide, columns: list[str], talon: Talon, wilds: int) -> None:
        self.side = side
        self.columns = columns
        self.talon = talon
        self.wilds = wilds
        self.specs = [spec for spec in side.specs.values() if spec.speller]
        self.broken = 0  # Letters taken from other words in the making.
        self._steps: list[tuple[int, str, str]] = []  # Deals, and then a source and a target.

    @classmethod
    def of(cls, state: State, side: PlayerSide) -> WordTable:
        """Read a position."""
        assert side.stock
        draw = draw_of(side)
        assert draw
        codec, position = structure_of(state).codec, position_of(state)
        piles = {
            spec: codec.pattern(position[spec.index].translate(TURN_UP))
            for spec in side.specs.values()
            if not spec.home
        }
        waste, stock = piles[draw.targets[0]], piles[side.stock][::-1]
        tops_up = bool(draw.redeal and draw.redeal.draws)
        redeals = math.inf if draw.unlimited else state.redeals_left(side.number + 1) or 0
        talon = Talon(waste + stock, len(waste), draw.count, tops_up, redeals)
        wilds = sum(len(pile) for spec, pile in piles.items() if spec.role == WILDS)
        return cls(side, [pile for spec, pile in piles.items() if spec.speller], talon, wilds)

    def letters(self) -> str:
        """Every card that is not locked."""
        return "".join(self.columns) + self.talon.cards + WILD * self.wilds

    def may_break(self, column: int) -> bool:
        """Whether letters may be taken from a column. Two players would undo each other's work."""
        return not self.side.player or bool(self.specs[column].owner)

    def spelt(self, word: str, column: int) -> WordTable | None:
        """The table once a word is built on what a column holds, and locked.

        Letters that come up before they are needed wait in spaces.
        """
        if len(word) > self.specs[column].capacity:
            return None
        table = WordTable(self.side, self.columns.copy(), self.talon, self.wilds)
        for place in range(len(self.columns[column]), len(word)):
            table._put_by(word[place], column, word[place + 1 :])
            if not (table._fetch(word[place], column) or table._fetch(WILD, column)):
                return None
        table.columns[column] = ""
        return table

    def length(self) -> int:
        """How many moves the spelling took."""
        return sum(deals + 1 for deals, _, _ in self._steps)

    def moves(self) -> list[Move]:
        """The moves that the spelling took, short of the lock."""
        player, moves = self.side.player, []
        deal = Move(kind="deal", player=player)
        for deals, source, target in self._steps:
            moves += [deal] * deals + [Move(source, target, player=player)]
        return moves

    def _put_by(self, card: str, column: int, later: str) -> None:
        """Move to spaces the later letters that come up on the way to a card."""
        while spaces := self._spaces(column):
            lone = [pile for n, pile in enumerate(self.columns) if n != column]
            if card in lone:
                return
            tops = self.talon.tops()
            for deals, top in enumerate(tops[: max(0, tops.find(card))]):
                if later.count(top) > lone.count(top):
                    self._draw(tops, deals, spaces[0])
                    break
            else:
                return

    def _fetch(self, card: str, column: int) -> bool:
        """Bring a card to a column: a lone one on the table, or by drawing, or by digging."""
        others = [(n, pile) for n, pile in enumerate(self.columns) if n != column and card in pile]
        for other, pile in others:
            if pile == card:
                self._shift(other, column)
                return True
        if card == WILD and self.wilds:
            self.wilds -= 1
            self._put(card, column, "wild")
            return True
        if card in self.talon.cards and self._draw_for(card, column):
            return True
        spaces = self._spaces(column)
        for depth, other in sorted((pile[::-1].index(card), n) for n, pile in others):
            if depth <= len(spaces) and self.may_break(other):
                for target in [*spaces[:depth], column]:
                    self._shift(other, target)
                self.broken += depth + 1
                return True
        return False

    def _draw_for(self, card: str, column: int) -> bool:
        # Some draws pass the same cards by for ever; parking one in a space shifts them.
        for target in [*self._spaces(column)[:_MOST_PARKED], None]:
            tops = self.talon.tops()
            if card in tops:
                self._draw(tops, tops.index(card), column)
                return True
            if target is not None:
                self._draw(tops, len(tops) - len(tops.lstrip()), target)
        return False

    def _spaces(self, column: int) -> list[int]:
        return [n for n, pile in enumerate(self.columns) if not pile and n != column]

    def _draw(self, tops: str, deals: int, column: int) -> None:
        self.talon = self.talon.without_top(deals)
        assert self.side.deal
        self._put(tops[deals], column, self.side.deal.targets[0].local, deals)

    def _shift(self, source: int, column: int) -> None:
        self._put(self.columns[source][-1], column, self.specs[source].local)
        self.columns[source] = self.columns[source][:-1]

    def _put(self, card: str, column: int, source: str, deals: int = 0) -> None:
        self.columns[column] += card
        self._steps.append((deals, source, self.specs[column].local))
