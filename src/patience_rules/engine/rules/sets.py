"""Discarding several cards together: from the top of a pile, gathered, or lying side by side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, count, pairwise, permutations

from patience_rules.engine.execution import Effect, MoveInProgress
from patience_rules.engine.faults import Fault, why
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.rules.discarding import Discard, DiscardAction
from patience_rules.engine.rules.pairing import mates_of
from patience_rules.engine.sides import Between, CardGuard, Lister, Moves, PlayerSide, legal
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import Codec, Position, all_face_up, codes, piles_at
from patience_rules.model.conditions import for_a_space
from patience_rules.model.formula import Formula, conjunction, conjuncts, disjuncts
from patience_rules.model.move import Move
from patience_rules.model.relations import Total, mask_of, table_of
from patience_rules.model.ruleset import LineRule, SetRule


class _Fit:
    """Whether some cards, in their order, are a set or a part of one."""

    def __init__(self, match: Formula | tuple[int, ...], codec: Codec) -> None:
        self._cards = codec.cards
        self._ranks = Counter(match) if isinstance(match, tuple) else None
        ways = () if isinstance(match, tuple) else disjuncts(match)
        # Each way is a table for each card and the next, and the totals for the whole set.
        self.ways = [
            (
                table_of(conjunction(p for p in conjuncts(way) if not isinstance(p, Total)), codec),
                [part for part in conjuncts(way) if isinstance(part, Total)],
                mask_of(for_a_space(way), codec),
            )
            for way in ways
        ]

    def __call__(self, cards: Sequence[int], *, whole: bool = True) -> bool:
        faces = [self._cards[card] for card in cards]
        if self._ranks:
            return Counter(card.rank for card in faces) <= self._ranks
        return any(
            all(first >> card & 1 for card in cards[:1])
            and all(on[below] >> above & 1 for below, above in pairwise(cards))
            and all(not whole or sum(map(t.value, faces)) in t.totals for t in totals)
            for on, totals, first in self.ways
        )


class DiscardSets(DiscardAction):
    """The moves of sets from the top of a pile."""

    def __init__(self, pile: PileSpec, side: PlayerSide, rule: SetRule) -> None:
        super().__init__(pile, side)
        fits, self.counts = _Fit(rule.match, side.codec), rule.sizes
        self.is_set: Memo[bytes, bool] = Memo(
            lambda cards: len(cards) in rule.sizes and all_face_up(cards) and fits(cards)
        )
        self.refusal = why("cannot-discard", "not-a-set", rule=rule)

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> Between:
        return SetOnTop(masks, side, move, self)

    def lister(self, masks: RuleMasks, side: PlayerSide) -> Lister:
        is_set, pile = self.is_set, self.pile.local
        moves = (
            Move(s.local, pile, n, player=side.player) for s in self.sources for n in self.counts
        )
        compiled = [self.compile(masks, side, move) for move in moves]
        return lambda position, variables: legal(
            [each for each in compiled if is_set[position[each.source.index][-each.count :]]],
            position,
            variables,
        )


class SetOnTop(Discard):
    """One such move."""

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move, action: DiscardSets) -> None:
        super().__init__(masks, side, move)
        self.action = action

    def fault(self, position: Position, variables: Variables) -> Fault:
        if fault := super().fault(position, variables):
            return fault
        is_set = self.action.is_set[position[self.source.index][-self.count :]]
        return None if is_set else self.action.refusal


class GatherSet(Effect):
    """Piles of one card collect a set, which leaves when they are all full."""

    after_deal = True

    def __init__(self, pile: PileSpec, side: PlayerSide, rule: SetRule) -> None:
        self.reads = side.indices(rule.via)
        self._pile = pile.index
        self.writes = (*self.reads, self._pile)
        self._fits, self._copies = _Fit(rule.match, side.codec), Counter(side.codec.pack)
        self._can_finish: Memo[bytes, bool] = Memo(self._finishes)
        self._is_whole: Memo[bytes, bool] = Memo(lambda held: bool(self._orders(held, whole=True)))
        self._held = piles_at(self.reads)
        self._wanted: Memo[bytes, int] = Memo(self._extending)
        refusal = why("cannot-fill", "not-in-set", rule=rule)
        self.guard = CardGuard(self.reads, self.wanted, lambda *_: refusal)

    def _orders(self, cards: bytes, *, whole: bool = False) -> list[tuple[int, ...]]:
        orders = permutations(cards) if all_face_up(cards) else ()
        return [order for order in orders if self._fits(order, whole=whole)]

    def _extending(self, held: bytes) -> int:
        """The cards that fit those gathered, and leave a set that the deck can finish."""
        fitting = self._fitting(held, self._copies)
        return sum(self._can_finish[bytes(sorted([*held, card]))] << card for card in fitting)

    def _fitting(self, held: bytes, cards: Counter[int]) -> Iterator[int]:
        whole = len(held) + 1 == len(self.reads)
        fits, orders = partial(self._fits, whole=whole), self._orders(held)
        for card in cards:
            if any(fits((card, *order)) or fits((*order, card)) for order in orders):
                yield card

    def _finishes(self, held: bytes) -> bool:
        fitting = self._fitting(held, self._copies - Counter(held))
        larger = (bytes(sorted([*held, card])) for card in fitting)
        return len(held) >= len(self.reads) or any(self._can_finish[cards] for cards in larger)

    def wanted(self, position: Position, variables: Variables) -> int:
        """The cards that may join those gathered."""
        return self._wanted[b"".join(sorted(self._held(position)))]

    def is_due(self, position: Position, variables: Variables) -> bool:
        return all(self._held(position))

    def run(self, table: MoveInProgress) -> None:
        cards = b"".join(sorted(self._held(table.piles)))
        if len(cards) == len(self.reads) and self._is_whole[cards]:
            for index in self.reads:
                table.carry("move", index, self._pile)
            for index in self.reads:
                table.uncover(index)


class DiscardInLine(DiscardAction):
    """The moves of cards that lie side by side. Places count along the line from 0."""

    def __init__(self, pile: PileSpec, side: PlayerSide, rule: LineRule) -> None:
        super().__init__(pile, side)
        self.rule, self.indices = rule, [source.index for source in self.sources]
        self._piles = piles_at(self.indices)
        self._last: tuple[Position, bytes] = (), b""
        codec, self._sizes = side.codec, rule.cards.sizes
        self._size_set = frozenset(self._sizes)
        fit = _Fit(rule.cards.match, codec)
        self._is_set = Memo[bytes, bool](
            lambda cards: fit(cards) or (rule.played_first and fit(cards[::-1]))
        )
        # For each card, those that may be at the other end. A set is quicker to ask than a mask.
        mates = () if rule.between is None else mates_of(rule.between, codec)
        self._ends = [frozenset(codes(mask, len(mates))) for mask in mates]
        if self._sizes[0] > 1:
            self.routes = frozenset(permutations(self.indices, 2))
        # A joker counts for nothing, so with jokers the running totals would not all differ.
        match = rule.cards.match
        total = match if isinstance(match, Total) and all(map(match.value, codec.cards)) else None
        self._total = total and (bytes(map(total.value, codec.cards)).ljust(256), total.totals)

    def line(self, position: Position) -> bytes:
        """The cards, as far as the first gap."""
        if (last := self._last)[0] is position:  # A move is checked just after it is listed.
            return last[1]
        piles = self._piles(position)
        cards = b"".join(piles)
        line = cards if all(piles[: len(cards)]) else cards[: piles.index(b"")]
        self._last = position, line
        return line

    def allows(self, line: bytes, first: int, last: int) -> bool:
        """Whether the cards from one place to another may go."""
        if last >= len(line) or last - first + 1 not in self._size_set:
            return False
        if self._ends and not (
            first > 0 and last + 1 < len(line) and line[last + 1] in self._ends[line[first - 1]]
        ):
            return False
        cards = line[first : last + 1]
        if self._total:
            return sum(cards.translate(self._total[0])) in self._total[1]
        return self._is_set[cards]

    def _stretches(self, line: bytes) -> list[tuple[int, int]]:
        """The first and last places of each stretch that ``allows`` allows."""
        sizes, is_set = self._sizes, self._is_set
        if ends := self._ends:
            return [
                (place, place + size - 1)
                for size in sizes
                for place, left, right in zip(count(1), line, line[size + 1 :])
                if right in ends[left] and is_set[line[place : place + size]]
            ]
        if not self._total:
            starts = ((n, size) for size in sizes for n in range(len(line) - size + 1))
            return [(n, n + size - 1) for n, size in starts if is_set[line[n : n + size]]]
        # A stretch's total is the difference between two running totals.
        values, totals = self._total
        sums = [*accumulate(line.translate(values), initial=0)]
        cards_in = [0] * (sums[-1] + max(totals) + 1)
        for place, running in enumerate(sums):
            cards_in[running] = place
        return [
            (first, end - 1)
            for total in totals
            for first, start in enumerate(sums)
            if (end := cards_in[start + total]) and end - first in self._size_set
        ]

    def may_list(self, source: PileSpec, target: PileSpec) -> bool:
        if target is self.pile:
            return 1 in self._sizes
        return abs(self.sources.index(source) - self.sources.index(target)) + 1 in self._sizes

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> Between:
        return _Stretch(masks, side, move, self)

    def lister(self, masks: RuleMasks, side: PlayerSide) -> Lister:
        moves, indices = self.moves(side), self.indices
        parts = [Discard.of(masks, side, source, self.pile) for source in self.sources]
        is_guarded = any(part.gate or part.guards or part.card_guards for part in parts)

        def named(places: tuple[int, int]) -> Moves:
            one, other = indices[places[0]], indices[places[1]]
            return (
                (moves[one, self.pile.index],)
                if one == other
                else (moves[one, other], moves[other, one])
            )

        def is_free(places: tuple[int, int], position: Position, variables: Variables) -> bool:
            needed = parts[places[0] : places[1] + 1]
            return not any(part.fault(position, variables) for part in needed)

        ready = Memo(named)

        def listed(position: Position, variables: Variables) -> Moves:
            found: list[Move] = []
            for places in self._stretches(self.line(position)):
                if not is_guarded or is_free(places, position, variables):
                    found += ready[places]
            return tuple(found)

        return listed


class _Stretch(Between):
    """One such move. A card that goes alone is played to the discard pile."""

    def __init__(
        self, masks: RuleMasks, side: PlayerSide, move: Move, action: DiscardInLine
    ) -> None:
        super().__init__(masks, side, move)
        self._action, line = action, action.sources
        start = line.index(self.source)
        end = start if self.target is action.pile else line.index(self.target)
        self._first, self._last = sorted((start, end))
        specs = line[self._first : self._last + 1]
        specs = specs[::-1] if action.rule.played_first and start > end else specs
        self._parts = [Discard.of(masks, side, spec, action.pile) for spec in specs]
        self._is_guarded = any(p.gate or p.guards or p.card_guards for p in self._parts)

    def fault(self, position: Position, variables: Variables) -> Fault:
        action = self._action
        is_plain = self.count == 1 and not self.move.word
        allowed = is_plain and action.allows(action.line(position), self._first, self._last)
        if allowed and not self._is_guarded:
            return None
        for part in self._parts:
            if part.fault(position, variables) is not None:
                return part.as_part(position, variables)
        return None if allowed else why("cannot-discard", "not-side-by-side", rule=action.rule)

    def make(self, table: MoveInProgress) -> None:
        for part in self._parts:
            table.carry("move", part.source.index, part.target.index)
        if table.side.when_emptied:
            for part in self._parts:
                table.uncover(part.source.index)
