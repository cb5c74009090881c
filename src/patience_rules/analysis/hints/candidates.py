"""The lines of play that a hint might start, the best first.

Each is worked out only if those before it will not do.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import Final

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.detours import cut_detours
from patience_rules.analysis.general.best_first import BestFirstSearch, Finding
from patience_rules.analysis.general.plain_rules import plain_state
from patience_rules.analysis.general.search_graph import DEAL, follow_if_legal
from patience_rules.analysis.hints.effort import Effort
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.look_ahead import LookAhead
from patience_rules.analysis.hints.run_prospects import RunProspects, deals_onto_runs
from patience_rules.analysis.hints.sampling import any_win, is_doomed
from patience_rules.analysis.hints.stock_prospects import SHORTLIST, StockProspects, endless_stock
from patience_rules.analysis.hints.trail import Trail
from patience_rules.analysis.solver import exhaustive_graph, find_win
from patience_rules.analysis.specialists.one_foundation_beam import sole_foundation
from patience_rules.analysis.specialists.word_choice import next_words
from patience_rules.analysis.specialists.word_graph import is_coarse, word_rule
from patience_rules.analysis.specialists.word_table import has_talon
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import position_of, rules_of, structure_of
from patience_rules.errors import IllegalMoveError
from patience_rules.game import State
from patience_rules.internal import is_legal
from patience_rules.model.codec import Position
from patience_rules.model.move import Move
from patience_rules.reasoning.safe_moves import safe_moves
from patience_rules.reasoning.stock_cycle import StockCycle
from patience_rules.reasoning.traits import is_slow

# Positions for each search, in a game of ordinary size.
_ENDGAME_NODES: Final = 4000
_WORD_NODES: Final = 2000
_DIGGING_NODES: Final = 500  # Seldom all spent: a choice matters most where ways on are few.
_LONG_LOOK_NODES: Final = 1500
_SAMPLING_NODES: Final = 2500
_LAST_TRY_NODES: Final = 6000
_OWN_RULES_COST: Final = 8  # Positions under rules of the user's own cost this many times more.
_TRIED_RULES_COST: Final = 2  # The same, where the solver mostly does without asking them.
_RETRIES: Final = 3  # Longer searches for a win after the first, where nothing was ever hidden.
_MOST_DOOMED: Final = 20
_MOST_STRAIGHTENED: Final = 12  # A long line takes some milliseconds, and there may be hundreds.


def candidates(world: Knowledge, trail: Trail, effort: Effort, failures: int) -> Iterator[Moves]:
    """Lines to play in a stand-in. Some may be empty, or run on past a new card.

    After each of some ``failures`` to find a win, the next search for one is shorter. Where nothing
    was ever hidden it is at first longer, since one loose move may lose such a game.
    """
    retries = _RETRIES if world.is_complete() and not trail.last_news else 0
    if world.is_complete():
        share = 1 + failures if failures <= retries else 1 / (1 + failures - retries)
        verdict, moves = _solve(world.state, effort, share)
        if verdict == "unwinnable":
            return
        yield tuple(moves)
    if plain := _in_plain_game(world):
        if structure_of(plain.state).ruleset.win != structure_of(world.state).ruleset.win:
            yield _short_win(world, effort)  # The plain game would play on past it.
        guesses = _unproved(plain, trail, effort, will_retry=retries > failures)
        yield from takewhile(lambda line: _end(world, line) == _end(plain, line), guesses)
    yield from _unproved(world, trail, effort, will_retry=retries > failures)


def _in_plain_game(world: Knowledge) -> Knowledge | None:
    """The stand-in under plainer rules, if for now they have the same moves."""
    state, plain = world.state, plain_state(world.state)
    if rules_of(plain) is rules_of(state):
        return None
    return world._replace(state=plain) if {*plain.legal_moves()} == {*state.legal_moves()} else None


def _end(world: Knowledge, line: Moves) -> Position | None:
    """The piles after a line, or after its first news; None if it is refused."""
    try:
        return position_of(world.until_news(line)[-1].state)
    except IllegalMoveError:
        return None


def _unproved(
    world: Knowledge, trail: Trail, effort: Effort, *, will_retry: bool
) -> Iterator[Moves]:
    """The lines to play where the solver has no win, though it may try again.

    A search's step may be many moves, the first of which undo the last of the step before. A plan
    must repeat no position, so the best lines are made straight as far as their first new card.
    """
    avoid = trail.left_behind(world)
    lines = _searched(world, trail, avoid, effort, will_retry=will_retry)
    for line in islice(lines, _MOST_STRAIGHTENED):
        yield _straightened(world, line, avoid, effort) if len(line) > 1 else line
    yield from lines


def _straightened(world: Knowledge, line: Moves, avoid: set[State], effort: Effort) -> Moves:
    known = world.until_news(line)
    sure = len(known) - 1
    # Cards that nobody has seen may as well be dealt to the columns in any order.
    deals_unseen = line[sure - 1] == DEAL and known[-1].is_news_since(world)
    cut = sure - 1 if deals_unseen and not world.is_complete() else sure
    straight = (*cut_detours(world.state, [*line[:cut]], effort.is_spent, avoid), *line[cut:sure])
    if straight == line[:sure] or not (end := follow_if_legal(world.state, straight)):
        return line
    # Without a swap, the piles lie in another order than the rest of the line expects.
    return straight + line[sure:] if end == known[-1].state else straight


def _searched(
    world: Knowledge, trail: Trail, avoid: set[State], effort: Effort, *, will_retry: bool
) -> Iterator[Moves]:
    """The same lines, as the searches find them."""
    state, structure = world.state, structure_of(world.state)
    speller = word_rule(structure)
    cost = _OWN_RULES_COST if is_slow(structure) else 1
    yield from ((move,) for move in safe_moves(state))
    if speller:
        yield from next_words(state, structure.sides[0], speller)
    cycle = endless_stock(state)
    digs = bool(cycle and world.knows_stock() and not world.is_complete())
    search = LookAhead(world, avoid, shortest_first=digs)
    with effort.part((_DIGGING_NODES if digs else search.weights.looks) / cost) as budget:
        search.run(budget, enough=SHORTLIST if digs else math.inf)
    yield from search.wins
    if cycle and digs:
        yield from _ways_to_dig(world, cycle, search, effort, cost)
    elif cycle and not world.knows_stock():
        yield from _first_pass(world, cycle, search, remembers=bool(trail.moves))
    may_guess = not (digs or world.is_complete())
    if not search.news:
        with effort.part(_LONG_LOOK_NODES / cost, until=0.5 if may_guess else 1) as budget:
            search.prefer_progress()
            search.run(budget, enough=1)
        yield from search.wins
    if deals_onto_runs(state):
        judged = RunProspects(world).best_first(search.news)
        yield from (search.pared(line.moves) for line in judged)
    yield from _hopeful_first(world, search, effort)
    if may_guess and not search.is_exhausted():
        yield _guess(world, effort, cost, until=1)
    for line in search.improvements(trail.recent()):
        # A whole line could walk into a loss, while one move on the solver may well succeed.
        yield line[:1] if will_retry else line
    is_hopeless = search.is_exhausted() or trail.has_dealt_round()
    if not is_hopeless and state.redeals_left() is not None:
        yield _deal_on(state)
    if not (speller or search.is_exhausted()):
        nodes = _LAST_TRY_NODES if world.is_complete() else _LONG_LOOK_NODES
        with effort.part(nodes / cost) as budget:
            line = _last_try(world, search, avoid, budget)
        yield line


def _last_try(world: Knowledge, search: LookAhead, avoid: set[State], budget: Budget) -> Moves:
    """The solver's way to a win or a new card, before the hints give up.

    A look ahead can drown in moves that change little, where the solver spreads out. Its verdict
    means nothing here, since it takes the earlier positions to be lost.
    """
    solver = BestFirstSearch(
        exhaustive_graph(world.state), world.state, dead_ends=[avoid.__contains__]
    )
    return tuple(solver.run(budget, until=search.shows_a_card)[1])


def sure_win(world: Knowledge, effort: Effort) -> Moves:
    """A line that wins whatever the unseen cards are, if one search finds it."""
    if not world.is_complete():
        return _short_win(world, effort)
    if world.state in effort.solved:
        return effort.solved[world.state]
    return tuple(_solve(world.state, effort)[1])


def _short_win(world: Knowledge, effort: Effort) -> Moves:
    search = LookAhead(world)
    with effort.part(search.weights.looks) as budget:
        search.run(budget)
    for line in search.wins:
        if world.is_complete() or not world.until_news(line)[-1].is_news_since(world):
            return line
    return ()


def is_sure_loss(world: Knowledge, effort: Effort) -> bool:
    """Whether every card is known, and one search proves that no line wins."""
    return world.is_complete() and _solve(world.state, effort)[0] == "unwinnable"


def calls_coarse_word(line: list[Knowledge], moves: Moves) -> bool:
    """Whether some moves name a coarse word where another move is legal."""
    return any(
        is_coarse(before.state, move) and len(before.state.legal_moves()) > 1
        for before, move in zip(line, moves, strict=False)
    )


def _solve(state: State, effort: Effort, share: float = 1) -> Finding:
    """The solver's verdict and line, with some share of the usual number of positions."""
    structure = structure_of(state)
    speller = word_rule(structure)
    nodes = _ENDGAME_NODES / _node_cost(state)
    if is_slow(structure):
        nodes /= _OWN_RULES_COST if is_slow(structure_of(plain_state(state))) else _TRIED_RULES_COST
    if speller and has_talon(structure.sides[0]):
        nodes = _WORD_NODES
    with effort.part(nodes * share, until=0.75) as budget:
        verdict, moves = find_win(state, budget)
    if moves and not speller:
        with effort.part(0, until=0.85) as budget:
            moves = cut_detours(state, moves, budget.is_over)
    if share == 1 and not effort.was_cut_short:
        effort.solved[state] = tuple(moves)
    return verdict, moves


def _deal_on(state: State) -> Moves:
    """The fewest deals that allow a new move. They may seem to gain nothing, but must be tried."""

    def choices(state: State) -> set[tuple[Move, bytes]]:
        specs, position = structure_of(state).sides[0].specs, position_of(state)
        return {(m, position[specs[m.source].index][-1:]) for m in state.legal_moves() if m.source}

    old, deals = choices(state), 0
    while is_legal(state, DEAL):
        state, deals = state.play(DEAL), deals + 1
        if not choices(state) <= old:
            return (DEAL,) * deals
    return ()


def _node_cost(state: State) -> float:
    """About how long the solver takes over a position, beside one of an ordinary game."""
    return 1 / 6 if sole_foundation(state) else max(1, len(structure_of(state).deck) / 52)


def _hopeful_first(world: Knowledge, search: LookAhead, effort: Effort) -> Iterator[Moves]:
    """The lines that show a card. The best wait for one that does not seem sure to lose."""
    lines, doomed = search.best_news(), list[Moves]()
    for line in islice(lines, _MOST_DOOMED if len(search.news) > 1 else 0):
        if line not in doomed and not is_doomed(world, line, effort):
            yield line
            break
        doomed.append(line)
    yield from chain(doomed, lines)


def _ways_to_dig(
    world: Knowledge, cycle: StockCycle, search: LookAhead, effort: Effort, cost: float
) -> Iterator[Moves]:
    """With every card of an endless stock known: the lines that turn up a card on the table."""
    for line in StockProspects(world, cycle).best_first(search.news):
        yield line.moves
    if not search.is_exhausted():
        yield _guess(world, effort, cost, until=0.7)


def _guess(world: Knowledge, effort: Effort, cost: float, until: float) -> Moves:
    with effort.part(_SAMPLING_NODES / cost, until) as budget:
        return any_win(world, budget)


def _first_pass(
    world: Knowledge, cycle: StockCycle, search: LookAhead, *, remembers: bool
) -> Iterator[Moves]:
    """While an endless stock is still being seen: play its cards only to turn one up.

    Where several are drawn at once, each card played changes which come up, so it is best to see
    them all first. But no hint could come back for a card if the next pass were this one over
    again. So that is done only while a move on the table is kept for the end of the pass. Without
    one, the waste's card is played while it can be, unless the next pass will show others.
    """
    lines, waste = list(search.best_news()), cycle.waste.local
    turning_up = [line for line in lines if line[-1].kind != "deal"]
    has_table_move = any(all(move.source != waste for move in line) for line in turning_up)
    if remembers and cycle.count > 1 and has_table_move:
        yield (DEAL,)
    yield from turning_up
    if len(position_of(world.state)[cycle.waste.index]) % cycle.count == 0:
        yield from (line for line in lines if any(move.source == waste for move in line))
