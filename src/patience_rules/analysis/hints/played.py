"""One move of a plan: the cards that it picks up, and what a player would call it.

The plan is played on a stand-in. A card is named only if it lies face up, so no name gives a hidden
card away.
"""

from __future__ import annotations

from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.cards import Card
from patience_rules.engine.snapshot import position_of, structure_of
from patience_rules.internal import play_traced
from patience_rules.model.codec import FACE_DOWN, face_up
from patience_rules.model.move import Move
from patience_rules.model.names import STOCK
from patience_rules.reasoning.symmetry import pile_kinds
from patience_rules.text.cards import the_card
from patience_rules.text.message import Text, listed, own, say, say_count
from patience_rules.text.piles import pile_names


class Played:
    """A move with the positions before and after it.

    Attributes:
        hops: Where the cards that the player moves go.
    """

    def __init__(self, before: Knowledge, move: Move) -> None:
        self.before, self.move, self.after = before, move, before.after(move)
        self.structure = structure_of(before.state)
        self.specs, self.names = self.structure.specs, pile_names(self.structure.ruleset)
        self.shifts = play_traced(before.state, move)[1]
        hops = [hop for s in self.shifts if s.cause == "move" for hop in s.hops]
        # Other cards may shift to make way. A pair goes to a pile that the move does not name.
        keys, route = [spec.local for spec in self.specs], (move.source, move.target)
        self.hops = [h for h in hops if (keys[h.source], keys[h.target]) == route] or hops

    @property
    def is_drawing(self) -> bool:
        """Whether it is a ``deal``."""
        return self.move.kind == "deal"

    @property
    def goes_home(self) -> bool:
        """Whether it takes cards from the table to a foundation, a discard pile or the lock."""
        return any(
            self.specs[hop.target].home and not self.specs[hop.source].home for hop in self.hops
        )

    @property
    def discards(self) -> bool:
        """Whether cards leave play, rather than being built on a pile."""
        return self.goes_home and not self.specs[self.hops[0].target].takes_transfers

    def pile(self, index: int) -> bytes:
        """A pile before the move."""
        return position_of(self.before.state)[index]

    def left(self, index: int) -> bytes:
        """A pile after the move."""
        return position_of(self.after.state)[index]

    def title(self, index: int) -> Text:
        """The name of a pile."""
        return self.names.located(self.specs[index].local)

    def card(self, index: int, place: int) -> Card | None:
        """A card as it lay before the move, if it showed."""
        code = self.specs[index].plain(position_of(self.before.state))[place : place + 1]
        return self.structure.codec.cards[code[0]] if code and code[0] < FACE_DOWN else None

    def cards(self, source: int | None = None) -> tuple[Card, ...]:
        """The face-up cards that are picked up, from all piles or from one."""
        hops = (hop for hop in self.hops if source in (None, hop.source))
        return tuple(filter(None, (self.card(hop.source, hop.source_place) for hop in hops)))

    def named(self, source: int | None = None) -> Text:
        """The same cards in words."""
        groups: dict[int, list[int]] = {}
        for hop in self.hops:
            if source in (None, hop.source):
                groups.setdefault(hop.source, []).append(hop.source_place)
        return listed(self._group(index, places) for index, places in groups.items())

    def _name(self, index: int, place: int) -> Text:
        card = self.card(index, place)
        return the_card(card) if card else say("the top card of {piles}", piles=self.title(index))

    def _group(self, index: int, places: list[int]) -> Text:
        first = self._name(index, min(places))
        if len(places) == 1:
            return first
        if self.structure.deck.alphabet:
            letters = self.pile(index)[min(places) : max(places) + 1]
            return own(self.structure.codec.pattern(letters))
        return say_count(
            "{card} and the card on it",
            "{card} and the {count} cards on it",
            len(places) - 1,
            card=first,
        )

    def action(self) -> Text:
        """What the player is to do. It names a pile wherever the cards leave a choice."""
        if self.is_drawing:
            return self._dealing()
        if self.move.kind == "pass":
            return say("pass")
        if self.move.target == "lock":
            return say("lock {word}", word=self.before.state.word_for(self.move))
        if not self.hops:
            return say("play {move}", move=self.move)
        if self.discards:
            sources = dict.fromkeys(hop.source for hop in self.hops)
            cards = (self._told_apart(self.named(i), i, self._lowest(i)) for i in sources)
            return say("remove {cards}", cards=listed(cards))
        source, target = self.hops[0].source, self.hops[0].target
        if self.specs[target].rules.exchanges and len(self.left(target)) == len(self.pile(target)):
            cards = (self._told_apart(self._name(i, 0), i, 0) for i in (source, target))
            return say("exchange {cards}", cards=listed(cards))
        if self.specs[source].home or self._has_twin(source, self._lowest(source)):
            piles = {"source": self.title(source), "target": self._destination(target)}
            return say("move {cards} from {source} to {target}", cards=self.named(), **piles)
        return say("move {cards} to {piles}", cards=self.named(), piles=self._destination(target))

    def _lowest(self, index: int) -> int:
        return min(hop.source_place for hop in self.hops if hop.source == index)

    def _has_twin(self, index: int, place: int) -> bool:
        """Whether the same card shows in another pile, with as many cards on it."""
        card, depth = self.card(index, place), len(self.pile(index)) - place
        others = (s.index for s in self.specs if s.index != index and not s.home)
        deep_enough = ((i, len(self.pile(i)) - depth) for i in others if len(self.pile(i)) >= depth)
        return card is not None and any(self.card(*spot) == card for spot in deep_enough)

    def _told_apart(self, cards: Text, index: int, place: int) -> Text:
        if self._has_twin(index, place):
            return say("{cards} in {pile}", cards=cards, pile=self.title(index))
        return cards

    def _dealing(self) -> Text:
        drawn = {hop.target for s in self.shifts if s.cause == "draw" for hop in s.hops}
        if drawn:
            return say("deal from the stock") if len(drawn) > 1 else say("draw from the stock")
        roles = {self.specs[hop.target].role for s in self.shifts for hop in s.hops}
        if roles == {STOCK}:
            return say("turn the waste over")
        draw = self.structure.ruleset.draw
        if draw and draw.closes_up and all(shift.cause != "redeal" for shift in self.shifts):
            return say("close up the gaps")
        return say("redeal")

    def _destination(self, index: int) -> Text:
        spec, pile = self.specs[index], self.pile(index)
        alike = self.names.alike[spec.local]
        if spec.home or len(alike) == 1 or spec.rules.cell or spec.rules.offset:
            return self.title(index)
        if not pile:
            kinds = pile_kinds(self.structure)
            spaces = (s.index for s in self.specs if s.local in alike and not self.pile(s.index))
            is_any = all(kinds[space] == kinds[index] for space in spaces)
            return self.names.space_in(alike) if is_any else self.title(index)
        if pile[-1] >= FACE_DOWN:
            return self.title(index)
        top = self._name(index, len(pile) - 1)
        if spec.speller and len(pile) > 1:
            top = own(self.structure.codec.pattern(face_up(pile)))
        return self._told_apart(top, index, len(pile) - 1)
