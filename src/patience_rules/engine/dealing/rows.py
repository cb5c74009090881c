"""Dealing round the piles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Sized
from itertools import cycle

from patience_rules.engine.dealing.deal_in_progress import DealInProgress
from patience_rules.engine.sides import PlayerSide
from patience_rules.errors import DefinitionError
from patience_rules.model.codec import FACE, FACE_DOWN
from patience_rules.model.formula import NEVER
from patience_rules.model.names import FOUNDATIONS
from patience_rules.model.relations import mask_of
from patience_rules.model.steps import Rows


class RowDealing:
    """Carries out ``Rows`` for one player."""

    def __init__(self, step: Rows, side: PlayerSide) -> None:
        self._step, specs = step, side.piles(step.piles)
        sizes = step.heights or (1,) * len(specs)
        # Two players each deal to their half of the shared piles.
        shared, players = [spec for spec in specs if not spec.owner], side.frame.players
        mine = {s for n, s in enumerate(shared) if n * players // len(shared) == side.number}
        if step.new_pile_at:
            mine = set(shared)
        row = [
            ((spec.index, FACE_DOWN if spec.local in step.face_down else 0, spec.capacity), size)
            for spec, size in zip(specs, sizes, strict=True)
            if spec.owner or spec in mine
        ]
        self._turns = [
            turn
            for height in range(max(sizes, default=0))
            for turn, size in (row[::-1] if step.from_right else row)
            if height < size
            for _ in range(step.at_a_time)
        ]
        homes = [spec for spec in side.specs.values() if spec.role == FOUNDATIONS]
        self._homes = [] if step.play_home == NEVER else homes
        self._heads = side.codec.of_ranks([step.new_pile_at]) if step.new_pile_at else 0

    def __call__(self, deal: DealInProgress) -> None:
        step, turns, homes = self._step, self._turns, self._homes
        is_checked = deal.is_trial and step.heights is not None
        if is_checked and len(turns) > len(deal.left):
            holder = "each player" if deal.side.player else "the deck"
            needed = deal.size - len(deal.left) + len(turns)
            raise DefinitionError(
                f"setup: {step.written} brings the deal to {needed} "
                f"cards, but {holder} has {deal.size}; deal fewer, or use more packs"
            )
        left, piles, passed_over = deal.left[::-1], deal.piles, 0
        sent = mask_of(step.play_home, deal.codec, deal.variables.base) if homes else 0
        in_turn = turns if step.heights else cycle(turns)
        order = self._headed(left, piles) if self._heads else in_turn
        for index, facing, capacity in order:
            if not left:
                break
            pile = piles[index]
            if len(pile) < capacity:
                passed_over = 0
                while left:
                    card = left.pop()
                    if not (
                        sent and sent >> (card & FACE) & 1 and any(deal.lay(card, h) for h in homes)
                    ):
                        pile.append(card | facing)
                        break
                    if not step.replace:
                        break
            elif is_checked:
                name = deal.side.frame.specs[index].name
                raise DefinitionError(
                    f"setup: {step.written} overfills {name}, of capacity {capacity}"
                )
            elif (passed_over := passed_over + 1) == len(turns):
                break
        deal.left = left[::-1]

    def _headed(self, left: list[int], piles: list[list[int]]) -> Iterator[tuple[int, int, int]]:
        """Each next card's pile, where a rank starts the next."""
        turns = {turn[0]: turn for turn in self._turns}
        while left and (roomy := [i for i, _, room in self._turns if len(piles[i]) < room]):
            yield turns[pile_for(roomy, piles, is_head=bool(self._heads >> (left[-1] & FACE) & 1))]


def pile_for(indices: Sequence[int], piles: Sequence[Sized], *, is_head: bool) -> int:
    """The last pile that has cards; or, for a card that starts one, the next if there is one."""
    chosen = indices[-1]
    for index in reversed(indices):
        if piles[index]:
            return chosen if is_head else index
        chosen = index
    return chosen
