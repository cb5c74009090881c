"""A position, a pile and a step told in sentences, for a player who cannot see the table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from patience_rules.engine.pile import Pile
from patience_rules.engine.rules.endings import Outcome
from patience_rules.engine.snapshot import structure_of
from patience_rules.engine.specs import PileSpec
from patience_rules.game import State
from patience_rules.model.names import LOCK, STOCK, WASTE, WILDS
from patience_rules.play.changes import Change, Hop
from patience_rules.play.history import History
from patience_rules.text.cards import card_name, rank_named, the_card
from patience_rules.text.message import Text, cards_counted, listed, own, say, say_count
from patience_rules.text.piles import pile_names


class Teller:
    """Tells what the players can see of one position."""

    def __init__(self, state: State) -> None:
        self._state, self._structure = state, structure_of(state)
        self._names = pile_names(self._structure.ruleset)
        self._piles: Mapping[str, Pile] = state.piles

    def title(self, spec: PileSpec) -> Text:
        """The name of a pile."""
        return _owned(self._names.located(spec.local), spec)

    def position(self) -> Iterator[Text]:
        """The whole table, a sentence for each pile or row."""
        blocks = groupby(self._structure.specs, lambda s: (s.owner, self._names.alike[s.local]))
        for _, found in blocks:
            specs = list(found)
            if all(spec.capacity == 1 for spec in specs) and self._names.rows(specs[0].local):
                yield from self._rows(specs)
                continue
            yield from (line for s in specs if self._piles[s.name].cards for line in self._brief(s))
            if empty := [spec for spec in specs if not self._piles[spec.name].cards]:
                piles = _owned(self._names.all_of(spec.local for spec in empty), empty[0])
                yield say_count("{piles} is empty.", "{piles} are empty.", len(empty), piles=piles)
        yield from self._extras()

    def pile(self, spec: PileSpec) -> Iterator[Text]:
        """Every card of one pile, and what covers it."""
        pile, title = self._piles[spec.name], self.title(spec)
        if not pile.cards:
            yield say_count("{piles} is empty.", "{piles} are empty.", 1, piles=title)
        elif spec.role == LOCK:
            yield say("{pile}: {cards}", pile=title, cards=tuple(pile.words))
        else:
            yield say("{pile}: {cards}", pile=title, cards=tuple(_from_the_bottom(pile)))
        if pile.cards and (covers := self._covers(spec)):
            yield say("It is covered by {piles}.", piles=listed(map(self.title, covers)))

    def _brief(self, spec: PileSpec) -> Iterator[Text]:
        """Of a pile that lies squared up, only the top card matters."""
        pile = self._piles[spec.name]
        is_squared = spec.role != LOCK and (spec.home or spec.role in (STOCK, WASTE, WILDS))
        if not (is_squared and len(pile.cards) > 1 and pile.face_up[-1]):
            yield from self.pile(spec)
            return
        yield say(
            "{pile}: {cards}, with {card} on top",
            pile=self.title(spec),
            cards=cards_counted(len(pile.cards)),
            card=the_card(pile.cards[-1]),
        )

    def _covers(self, spec: PileSpec) -> list[PileSpec]:
        side = self._structure.sides[max(spec.owner, 1) - 1]
        return [s for s in side.piles(spec.rules.covered_by) if self._piles[s.name].cards]

    def _rows(self, specs: Sequence[PileSpec]) -> Iterator[Text]:
        piles = {spec.local: self._piles[spec.name] for spec in specs}
        for number, row in enumerate(self._names.rows(specs[0].local), 1):
            if cards := tuple(_along(piles[key] for key in row if key in piles)):
                title = _owned(say("row {row}", row=number), specs[0])
                yield say("{pile}: {cards}", pile=title, cards=cards)
        if any(spec.rules.covered_by for spec in specs):
            bare = (piles[spec.local] for spec in specs if not self._covers(spec))
            if free := tuple(card for pile in bare for card in _from_the_bottom(pile)):
                yield say("Not covered: {cards}.", cards=free)

    def _extras(self) -> Iterator[Text]:
        state, rules = self._state, self._structure.ruleset
        if state.base:
            yield say("The base rank is {rank}.", rank=rank_named(state.base))
        settled = (spec for spec in self._structure.specs if self._piles[spec.name].direction)
        for _, found in groupby(settled, lambda spec: spec.settles):
            first, *_ = group = list(found)
            piles = _owned(self._names.all_of(spec.local for spec in group), first)
            way = say("up") if self._piles[first.name].direction == "up" else say("down")
            yield say("build {piles} {how}", piles=piles, how=way)
        if rules.players == 1 and rules.draw and rules.draw.redeals:
            yield say("Redeals left: {number}.", number=state.redeals_left())
        for name, value in state.tallies.items():
            yield say("The tally “{name}” is {number}.", name=own(name), number=value)
        for player in state.passed:
            yield say("Player {player} has passed.", player=player)
        if outcome := state.outcome:
            yield ending(outcome)
        elif state.turn:
            yield say("it is player {player}'s turn", player=state.turn)

    def change(self, change: Change) -> Iterator[Text]:
        """What moved, naming only the cards that were or are face up."""
        specs = self._structure.by_name
        if change.cause == "redeal":
            yield say("The cards are redealt.")
            return
        for route, found in groupby(change.hops, partial(self._route, change)):
            if not route:
                yield say("The cards close up.")
                continue
            (source, target), hops = route, list(found)
            shown = [the_card(hop.card) for hop in hops if hop.face_up or hop.was_face_up]
            cards = listed(shown) if len(shown) == len(hops) else cards_counted(len(hops))
            piles = {"source": self.title(specs[source]), "target": self.title(specs[target])}
            if change.cause != "turn":
                yield say_count(
                    "{cards} goes from {source} to {target}.",
                    "{cards} go from {source} to {target}.",
                    len(hops),
                    cards=cards,
                    **piles,
                )
            elif hops[0].face_up:
                yield say("{card} turns up on {pile}.", card=cards, pile=piles["target"])

    def _route(self, change: Change, hop: Hop) -> tuple[str, str] | None:
        """Where a card goes; None if it only shifts along to close a gap, as dozens may."""
        specs, draw = self._structure.by_name, self._structure.ruleset.draw
        source, target = specs[hop.source], specs[hop.target]
        closes_up = source.rules.closes_up or (draw and draw.closes_up)
        is_shift = closes_up and target.local in self._names.alike[source.local]
        return None if is_shift and change.cause == "refill" else (hop.source, hop.target)


def _owned(name: Text, spec: PileSpec) -> Text:
    return say("{pile} of player {player}", pile=name, player=spec.owner) if spec.owner else name


def _along(places: Iterable[Pile]) -> Iterator[Text]:
    """A row of single cards, with gaps that lie together counted."""
    for is_gap, found in groupby(places, lambda place: not place.cards):
        if is_gap:
            yield say_count("gap", "{count} gaps", len(list(found)))
        else:
            yield from (card for place in found for card in _from_the_bottom(place))


def _from_the_bottom(pile: Pile) -> Iterator[Text]:
    for is_up, found in groupby(zip(pile.cards, pile.face_up, strict=True), lambda card: card[1]):
        cards = [card for card, _ in found]
        if is_up:
            yield from map(card_name, cards)
        else:
            yield say_count("one card face down", "{count} cards face down", len(cards))


def last_step(history: History) -> Iterator[Text]:
    """What the last step did."""
    teller = Teller(history.state)
    for move in history.last_step:
        if move.kind == "pass":
            yield say("Player {player} has passed.", player=move.player)
    for change in _joined(history.changes_since(history.undo())):
        yield from teller.change(change)
    if history.last_step and (outcome := history.state.outcome):
        yield ending(outcome)


def _joined(changes: Iterable[Change]) -> Iterator[Change]:
    """The cards of a draw or a redeal move one by one, but are told together."""
    for (cause, move), alike in groupby(changes, lambda change: (change.cause, change.move)):
        yield Change(cause, move, tuple(hop for change in alike for hop in change.hops))


def ending(outcome: Outcome) -> Text:
    """How a game ended."""
    if len(outcome.scores) == 1:
        return say("You have won.")
    most, least = max(outcome.scores), min(outcome.scores)
    if outcome.winner:
        return say(
            "Player {player} wins, {most} to {least}.",
            player=outcome.winner,
            most=most,
            least=least,
        )
    return say("The game is drawn, {most} to {least}.", most=most, least=least)
