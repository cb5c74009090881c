"""What save format 1 records of a declaration. It is fixed for good, as the format is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Final, NamedTuple

from patience_rules.dsl.moving import TOP_CARD
from patience_rules.dsl.piles import Piles, discard_rules
from patience_rules.dsl.relations import any_rank
from patience_rules.dsl.stock import Stock, with_waste
from patience_rules.dsl.term import Term, arguments_of, call_of
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.errors import DefinitionError
from patience_rules.game import Game
from patience_rules.internal import compiled_game
from patience_rules.model.conditions import NO_LIMIT, piles_read
from patience_rules.model.ruleset import in_play
from patience_rules.model.steps import FillAfterBase


class Fact(NamedTuple):
    """One rule: its kind, and values that the format spells out. A set of piles has no order."""

    kind: str
    values: tuple[object, ...] = ()


_OWN: Final = Fact("own")


def facts_of(game: Game) -> tuple[dict[PileSpec, list[Fact]], list[Fact]]:
    """The facts of each pile, and those of the whole game."""
    side = compiled_game(game).structure.sides[0]
    specs, found = iter(side.specs.values()), dict[PileSpec, list[Fact]]()
    for group in with_waste(game.piles):
        own = tuple(islice(specs, group.count))
        found |= {spec: list(_Pile(game, side, group, own, spec).facts()) for spec in own}
    of_game = [Fact("win", (_condition(game.win, side),))]
    late = (step for step in side.frame.ruleset.setup if isinstance(step, FillAfterBase))
    of_game += [Fact("fill_after_base", (side.piles(step.piles),)) for step in late]
    return found, of_game + [Fact("also", (each,)) for each in game.also]


def _find(side: PlayerSide, names: Iterable[str] | str) -> tuple[PileSpec, ...]:
    return side.find("", names if isinstance(names, str) else " ".join(names))


def _condition(rule: object, side: PlayerSide) -> object:
    """A condition with its piles resolved. One that release 0.1.0 lacked is its call."""
    if not isinstance(rule, Term):
        return _OWN
    name, given = call_of(rule).name, arguments_of(rule)
    if name in ("all_of", "any_of", "none_of"):
        return Fact(name, (*(_condition(part, side) for part in given["conditions"]), "end"))
    if name not in ("all_empty", "any_empty", "holding", "in_order"):
        return rule
    try:
        piles = frozenset(_find(side, given["piles"])) if given["piles"] else "itself"
    except DefinitionError:  # It names a neighbour.
        return rule
    if name == "holding":
        is_plain = not given["together"] and given["cards"] is None
        return Fact(name, (piles, given["at_least"] or 0, given["at_most"])) if is_plain else rule
    if name == "in_order":
        return Fact(name, (piles, given["rule"], given["cards"]))
    return Fact("all_empty" if len(piles) == 1 else name, (piles,))


class _Pile(NamedTuple):
    game: Game
    side: PlayerSide
    group: Piles
    own: tuple[PileSpec, ...]  # The piles of its group.
    spec: PileSpec

    def facts(self) -> Iterator[Fact]:
        side, group, spec, rules = self.side, self.group, self.spec, self.spec.rules
        feeds, fills = (
            frozenset(side.frame.specs[index] for index in sources[spec.index])
            for sources in (side.feeds, side.fills)
        )
        plain = [
            (feeds, Fact("accepts_from", (feeds,))),
            (fills != feeds, Fact("fill_from", (fills,))),
            (spec.suit, Fact("suit", (spec.suit,))),
            (spec.capacity != NO_LIMIT, Fact("capacity", (spec.capacity,))),
            (rules.takes != "single cards", Fact("takes", (rules.takes,))),
            (not spec.gives, Fact("no_take_back")),
        ]
        yield from (fact for applies, fact in plain if applies)
        if isinstance(group, Stock):
            yield from self._stock(group)
        yield from self._building()
        if not isinstance(group.takes, str):
            for rule in discard_rules(group):
                yield from self._discarding(rule)
        if refill := rules.refill:
            yield Fact("refill_from", (side.piles(refill.suppliers),))
            yield from [Fact("refill_count", (refill.count,))] if refill.count > 1 else ()
        yield from self._conditions("dealt_if")
        yield from self._lifting()
        yield from self._conditions("locked_until")
        if group.turn_up is not True and (group.turn_up or spec is not side.stock):
            yield Fact("turn_up", (group.turn_up,))
        if group.shape and not spec.cell:
            yield Fact("shape", (group.shape,))
        yield from self._conditions("closed_until")
        for bar, given in ((bar, arguments_of(bar)) for bar in group.refuses):
            try:
                piles = frozenset(_find(side, given["piles"]))
            except DefinitionError:  # It names a neighbour.
                yield Fact("refuses", (bar,))
                continue
            until = [] if given["until"] is None else [_condition(given["until"], side)]
            yield Fact("refuses", (given["which"], piles, *until))
        yield from self._conditions("refill_when")
        flags = [
            (group.close_up, Fact("close_up towards", (self.own[:1],))),
            (group.automatic, Fact("automatic")),
            (group.exchange, Fact("exchange")),
        ]
        yield from (fact for applies, fact in flags if applies)

    def _conditions(self, option: str) -> Iterator[Fact]:
        if (condition := getattr(self.group, option)) is not None:
            yield Fact(option, (_condition(condition, self.side),))

    def _rule(self, option: str) -> Any:
        rule = getattr(self.group, option)
        return rule[self.own.index(self.spec)] if type(rule) is tuple else rule

    def _building(self) -> Iterator[Fact]:
        for option in ("build", "fill"):
            rule = self._rule(option)
            name, given = (
                (call_of(rule).name, arguments_of(rule)) if isinstance(rule, Term) else ("", {})
            )
            leaders = self.side.piles(piles_read(getattr(self.spec.rules, option)))
            if name == "spelling":
                rule = Fact("spelling on honour" if given["honour"] else name, (given["shortest"],))
            elif name == "ranks_before" and not leaders:
                rule = any_rank(given["suits"])
            elif name == "after" and leaders:
                rule = Fact(name, (leaders if given["piles"] else "the pile before", given["rule"]))
            elif name == "after":
                rule = Fact("first of a row", (given["first"],))
            if name != "ANY_CARD":
                yield Fact(option, (rule if name else _OWN,))

    def _lifting(self) -> Iterator[Fact]:
        rule = self.group.pick_up
        if not isinstance(rule, Term):
            yield Fact("pick_up", (_OWN,))
        elif call_of(rule).name == "runs":
            yield from (
                Fact("runs", (order,)) for order in call_of(rule).arguments or [self._rule("build")]
            )
            if self.spec.rules.pick_up.by_free_space:
                yield Fact("runs limited by free space")
        elif rule is not TOP_CARD:
            yield Fact("pick_up", (rule,))

    def _discarding(self, rule: object) -> Iterator[Fact]:
        name, given = (
            (call_of(rule).name, arguments_of(rule)) if isinstance(rule, Term) else ("", {})
        )
        if name == "sets" and given["lying"] == "on top":
            size = given["size"] or len(given["match"])
            via = _find(self.side, given["via"]) if given["via"] else ()
            yield Fact("takes sets", (given["match"], size, via))
            return
        yield Fact("takes", (rule,))
        if name == "pairs" and given["lying"] in ("touching", "in line"):
            playing = self.side.piles(
                p.key for p in in_play(self.side.frame.ruleset, self.spec.rules)
            )
            groups = (g for g in with_waste(self.game.piles) for _ in range(g.count))
            shapes = dict(
                zip(self.side.specs.values(), (group.shape for group in groups), strict=True)
            )
            yield from (Fact("shape from", ((s,), shapes[s])) for s in playing if s.cell == (0, 0))

    def _stock(self, stock: Stock) -> Iterator[Fact]:
        side = self.side
        draw = side.frame.ruleset.draw
        assert draw
        count = list(stock.draw) if isinstance(stock.draw, tuple) else stock.draw
        found = [
            (True, Fact("draw", (count, side.piles(draw.targets)))),
            (stock.at_a_time > 1, Fact("at_a_time", (stock.at_a_time,))),
            (draw.new_pile_at, Fact("new_pile_at", (draw.new_pile_at,))),
            (stock.turn_up is True, Fact("turn_up", (True,))),
            (stock.barred_by_gap, Fact("barred_by_gap")),
        ]
        yield from (fact for applies, fact in found if applies)
        if stock.redeals != 0:
            yield Fact("redeals", (stock.redeals, self._redeal(stock.redeal)))

    def _redeal(self, rule: object) -> object:
        name, given = (
            (call_of(rule).name, arguments_of(rule)) if isinstance(rule, Term) else ("", {})
        )
        if name not in ("gather", "repack", "reshuffle") or given.get("keep") or given.get("gaps"):
            return rule
        parts: list[object] = [_find(self.side, given["piles"])]
        if name == "gather":
            parts += [Fact("shuffle")] if given["shuffle"] else []
            parts += [step if isinstance(step, Term) else _OWN for step in given["then"]]
            parts += [Fact("and draw")] if given["draw"] else []
        elif name == "repack":
            parts.append(given["size"])
        elif given["gaps_anywhere"]:
            parts.append("gaps anywhere")
        return Fact(name, tuple(parts))
