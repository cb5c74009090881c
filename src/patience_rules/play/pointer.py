"""Turning a drag into moves, and finding where a card may go."""

from __future__ import annotations

from patience_rules.engine.claims import finished_word
from patience_rules.engine.faults import why
from patience_rules.engine.rules.own import DeclaredGuard
from patience_rules.engine.rules.pairing import Pair
from patience_rules.engine.rules.refilling import refills
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.snapshot import position_of, rules_of, variables_of
from patience_rules.engine.specs import PileSpec
from patience_rules.errors import IllegalMoveError, Refusal
from patience_rules.game import State, refusal_of, state_at
from patience_rules.internal import is_legal
from patience_rules.model.codec import face_up
from patience_rules.model.move import Move
from patience_rules.model.names import CELLS, FOUNDATIONS, TABLEAU
from patience_rules.play.supermoves import card_count, carry, locate


def moves_for_drag(
    state: State,
    source: str,
    target: str,
    count: int = 1,
    *,
    supermoves: bool = False,
    player: int | None = None,
    forgiving: bool = False,
) -> tuple[Move, ...]:
    """What dropping cards on a pile should do.

    With ``forgiving``, cards dropped on a foundation or a cell that refuses them go to another
    that takes them. The other arguments are those of :func:`targets`.

    Raises:
        IllegalMoveError: If they cannot go there. Its ``refusal`` is the reason to show.
        PatienceError: If there is no such pile or player, or the count is no number of cards.

    Example:
        >>> from patience_rules import get_game
        >>> moves_for_drag(get_game("zerline").deal(13694), "t5", "t7")
        (Move.parse('t5-t7'),)
    """
    side, (start, end) = locate(state, player, source, target)
    move = _direct(state, side, start, end, card_count(count))
    for spec in (start, end):
        if spec.owner and spec.owner != side.player:
            reason = why("unknown-pile", "other-players-pile", player=spec.owner)
            raise IllegalMoveError(str(move), refusal_of(state, reason))
    if not (refusal := state.why_not(move)):
        return (move,)
    if pair := _pair_turned_round(state, side, start, end, count):
        return pair
    if forgiving and end.role in (FOUNDATIONS, CELLS) and end.role != start.role:
        alike = [spec for spec in side.specs.values() if spec.role == end.role]
        for other in sorted(alike, key=lambda spec: spec.kind != end.kind):
            if moves := carry(state, side, start, other, count, parking=False):
                return moves
    if supermoves and refusal.code in ("cannot-pick-up", "one-at-a-time"):
        if moves := carry(state, side, start, end, count):
            return moves
        refusal = _why_not_singly(state, side, start, end, count) or refusal
    raise IllegalMoveError(str(move), refusal)


def pile_keys(state: State, move: Move | str) -> tuple[str | None, str | None]:
    """The source and the target of a move, as keys of :attr:`State.piles`.

    With two players these differ from the move's own names, which have no owner's prefix. A deal
    has the stock as its source and no target, and a pass has neither. The move need not be legal.

    Raises:
        PatienceError: If the move cannot be read, or there is no such pile or player.

    Example:
        >>> from patience_rules import get_game
        >>> pile_keys(get_game("zolitaire-high-stress").deal(1), "p2.w-t3")
        ('p2.w', 't3')
    """
    move = move if isinstance(move, Move) else Move.parse(move)
    side, specs = locate(state, move.player, *filter(None, (move.source, move.target)))
    if move.kind == "deal" and side.stock:
        specs = [side.stock]
    source, target, *_ = *(spec.name for spec in specs), None, None
    return source, target


def _direct(state: State, side: PlayerSide, source: PileSpec, target: PileSpec, count: int) -> Move:
    locks = target is side.lock and count <= len(face_up(position_of(state)[source.index]))
    return Move(source.local, target.local, 1 if locks else count, player=side.player)


def _pair_turned_round(
    state: State, side: PlayerSide, source: PileSpec, target: PileSpec, count: int
) -> tuple[Move, ...]:
    """Some pairs are written only one way round, yet a player may drag either card."""
    if count > 1 or not side.actions or {source.owner, target.owner} - {0, side.player}:
        return ()
    move = Move(target.local, source.local, player=side.player)
    return (
        (move,) if isinstance(rules_of(state).compile(move), Pair) and is_legal(state, move) else ()
    )


def ranked_targets(
    state: State, side: PlayerSide, source: PileSpec, count: int, supermoves: bool
) -> list[tuple[PileSpec, tuple[Move, ...]]]:
    """Where some cards may go, with the moves, as far as the kinds of pile say which is best."""
    found = []
    for target in side.specs.values():
        cards = _direct(state, side, source, target, count).count
        moves = carry(state, side, source, target, cards, parking=supermoves)
        if moves := moves or _pair_turned_round(state, side, source, target, count):
            found.append((target, moves))
    return sorted(found, key=lambda option: _rank(state, side, source, option[0], count))


def is_idle(state: State, side: PlayerSide, source: PileSpec, target: PileSpec, count: int) -> bool:
    """Whether a move would only swap two piles that are alike."""
    position = position_of(state)
    return (
        source.kind == target.kind
        and len(position[source.index]) == count
        and not position[target.index]
        and not any(position[supplier] for supplier in refills(side).get(source.index, ()))
        and not _place_matters(side, source, target)
    )


def _place_matters(side: PlayerSide, source: PileSpec, target: PileSpec) -> bool:
    """Whether a rule about other piles tells these two apart, as in a game of gaps."""
    both = {source.index, target.index}
    reads = {
        index: {read for guard in guards for read in guard.reads} - {index}
        for index, guards in side.card_guards.items()
    }
    if reads[source.index] - both != reads[target.index] - both:
        return True
    watched = [*reads.values(), *(set(spec.covered_by) for spec in side.specs.values())]
    for guard in (*side.source_guards[source.index], *side.target_guards[target.index]):
        if isinstance(guard, DeclaredGuard) and any(
            s.index in both for s in guard.sight.shown.values()
        ):
            return True
    return any(len(piles & both) == 1 for piles in watched)


def _rank(
    state: State, side: PlayerSide, source: PileSpec, target: PileSpec, count: int
) -> tuple[int, ...]:
    rules, position = rules_of(state), position_of(state)
    cards, onto = position[source.index][-count:], face_up(position[target.index])
    is_word = False
    if target.speller and onto:
        fit, is_word = len(onto), bool(finished_word(rules.structure.codec, target, onto + cards))
    else:
        fit = rules.masks.carries[target.index][onto[-1]] >> cards[0] & 1 if onto else 0
    return (
        is_idle(state, side, source, target, count),
        not target.home,
        target.role != TABLEAU,
        not onto,
        not is_word,
        -fit,
        target.role == source.role and target.index < source.index,
    )


def _why_not_singly(
    state: State, side: PlayerSide, source: PileSpec, target: PileSpec, count: int
) -> Refusal | None:
    """What stops a supermove: a card that would not fit when its turn came, or else the room."""
    piles, one = list(position_of(state)), Move(source.local, target.local, player=side.player)
    under, cards = piles[source.index][:-count], piles[source.index][-count:]
    if target is side.lock or target.group_size:
        return None
    for placed in range(count):
        piles[source.index] = under + cards[placed : placed + 1]
        piles[target.index] = position_of(state)[target.index] + cards[:placed]
        if refusal := state_at(rules_of(state), tuple(piles), variables_of(state)).why_not(one):
            return refusal
    return refusal_of(state, why("one-at-a-time", "no-free-room", count=count))
