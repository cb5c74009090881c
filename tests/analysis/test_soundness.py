"""The solver and its shortcuts against plain exhaustive search, over randomly composed rules.

Each family of games is played from its own deals, from deals with one more setup step, and from
scattered layouts. From each of the three, every shortcut that it aims at must really save work.
"""

import os
import random
from collections import Counter
from functools import partial, wraps
from itertools import accumulate, islice

import pytest

import patience_rules as pr
from patience_rules.analysis import is_stuck, solve, solver
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import BestFirstSearch
from patience_rules.analysis.general.complete_runs import complete_runs
from patience_rules.analysis.general.compound_moves import fill_and_deal, supermoves_of
from patience_rules.analysis.general.dives import Dives
from patience_rules.analysis.general.fingerprints import HASH_SHIFT
from patience_rules.analysis.general.fitted import fitted
from patience_rules.analysis.general.search_graph import SearchGraph
from patience_rules.analysis.specialists import one_foundation
from patience_rules.analysis.specialists.blocked_cards import blocked_cards
from patience_rules.analysis.specialists.column_deadlock import column_deadlock
from patience_rules.analysis.specialists.one_foundation_beam import (
    OneFoundationBeam,
    sole_foundation,
)
from patience_rules.analysis.specialists.outranking import outranking
from patience_rules.analysis.specialists.stock_deadlock import stock_deadlock
from patience_rules.engine.snapshot import rules_of
from patience_rules.memo import Memo
from patience_rules.reasoning.safe_moves import safe_moves
from patience_rules.reasoning.symmetry import pile_kinds
from support.exhaustive import (
    explore,
    follow,
    gets_nowhere,
    reachable,
    scattered,
    small_graph,
    telling,
    winnable,
)
from support.positions import RANKS, suit
from support.small_games import SETUP_STEPS, THROWING_OUT, games_with, small_game, stepped_game
from support.vocabulary import use_id, uses

# SOUNDNESS=50 tries fifty times as many games.
SCALE = int(os.environ.get("SOUNDNESS", "1"))
MOST_POSITIONS = 800
MOST_EXTRA_GAMES = 400  # To try while some shortcut has yet to show its work.

DEADLOCKS = ["column_deadlock", "stock_deadlock"]
AUTOPLAY = ["safe move", "autoplay", "finish"]

# How many games of each family to try from each kind of start, and what must save work in them.
FAMILIES = {
    "builders": (20, [*AUTOPLAY, "like piles", "skipped draws", "stock's round"]),
    "freecells": (8, ["supermove"]),
    "redeals": (10, ["skipped draws", "safe move"]),
    "passes": (20, ["skipped draws", "safe move", "runs", "column_deadlock"]),
    "halves": (20, ["skipped draws", "safe move"]),
    "scorpions": (50, ["blocked_cards"]),
    "barred": (8, ["barred_stock", "fill and deal", "dealt out"]),
    "klondikes": (40, [*AUTOPLAY, "like piles", "skipped draws", "runs", *DEADLOCKS]),
    "spiders": (10, ["like piles"]),
    "collectors": (6, ["barred_stock", "run by pieces"]),
    "golfs": (30, ["one_foundation", "beam", "sealed foundation"]),
    "peaks": (10, ["one_foundation", "beam"]),
    "pyramids": (20, ["pair_beam", "discard pile"]),
    "outranks": (20, ["outranking", "discard pile"]),
    "tens": (12, ["like piles"]),
    "tommies": (10, ["suits"]),
    "sorters": (8, ["like piles"]),
    "words": (6, ["spell_out"]),
    "customs": (6, []),
    "declared": (8, ["like piles"]),
    "locks": (10, []),
    "refills": (12, ["safe move"]),
    "stocks": (6, []),
    "jokers": (5, []),
    "imports": (10, ["safe move"]),
    "oddities": (8, []),
}
SHORTCUTS = {name for _, names in FAMILIES.values() for name in names}


@pytest.fixture(autouse=True)
def _search_the_stock_at_once(monkeypatch):
    at_once = wraps(stock_deadlock)(partial(stock_deadlock, turn=1))
    dead_ends = [at_once if each is stock_deadlock else each for each in solver.DEAD_ENDS]
    monkeypatch.setattr(solver, "DEAD_ENDS", tuple(dead_ends))


def judge(graph):
    """Check every claim about one game's positions, and say what saved work there."""
    wins = winnable(graph)
    met = check_reduced_graph(graph, wins) | check_dead_ends(graph, wins) | compound_moves(graph)
    for state in wins:
        for move in () if state.is_won else safe_moves(state):
            assert state.play(move) in wins, (move, state, state.game)
    for state in telling(graph, wins, 4):
        case, solution = (state, state.game), solve(state, nodes=10**6)
        # Shortcuts rely on play keeping to all that a layout must.
        assert state.game.from_text(state.to_text()) == state, case
        assert solution.verdict == ("winnable" if state in wins else "unwinnable"), case
        assert follow(state, solution.moves).is_won == (state in wins), case
        # The bound on its search is lower where rules are code. And whether a redeal "turns up" a
        # face-down card of the waste could be read either way.
        is_clear = all(all(p.face_up) for p in state.piles.values() if p.role == pr.WASTE)
        if ((stuck := is_stuck(state, peek=True)) or len(graph) <= 400) and is_clear:
            assert stuck == gets_nowhere(graph, state), case
        assert not (stuck and state in wins), case
        met |= {solution.verdict, "stuck" if stuck else "not stuck"}
        if not state.is_won:
            met |= check_searches(graph, state, solution) | check_autoplay(state, wins)
    return met


def check_autoplay(state, wins):
    """Autoplay loses no win, and a finish is one."""
    played, finished = pr.History(state).autoplay(), pr.History(state).finish()
    assert (played.state in wins) == (state in wins), (state, state.game)
    assert finished.state.is_won == bool(finished.moves), (state, state.game)
    return {name for name, made in [("autoplay", played), ("finish", finished)] if made.moves}


def check_searches(graph, state, solution):
    """Name the search that gave a true solution, if it skipped positions to prove a loss."""
    findings = {}
    for search in solver.SEARCHES:
        if finding := search(state, budget := Budget()):
            findings[search.__name__] = finding, budget.nodes
            assert budget.nodes == solution.nodes, (search, state, state.game)
            break
    if home := sole_foundation(state):  # It is otherwise kept for games too large to judge.
        findings["beam"] = OneFoundationBeam(state, home).run(budget := Budget()), budget.nodes
    met = set()
    for name, ((verdict, moves), nodes) in findings.items():
        assert verdict == solution.verdict, (name, state, state.game)
        assert follow(state, moves).is_won == (verdict == "winnable"), (name, state, state.game)
        if name == "spell_out" or (not moves and nodes < len(reachable(graph, state))):
            met.add(name)  # The search for words finds wins only.
    return met


def check_dead_ends(graph, wins):
    """No position that can be won is called lost. Name the tests that cut a search short."""
    met, start = set(), next(iter(graph))
    for specialist in solver.DEAD_ENDS:
        is_lost = specialist(start, Budget())
        is_lost = getattr(is_lost, "__wrapped__", is_lost)  # The test with no turns to earn.
        lost = list(filter(is_lost, graph)) if is_lost else []
        assert wins.isdisjoint(lost), (specialist, start, start.game)
        for state in islice(filter(graph.get, lost), 3):
            BestFirstSearch(solver.exhaustive_graph(state), state).run(plain := Budget(nodes=2))
            if solve(state, nodes=2).nodes < plain.nodes:
                met.add(specialist.__name__)
    return met


def compound_moves(graph):
    """Check that each supermove is legal and carries just its run, in lost positions too."""
    met, by_rules = set(), Memo(supermoves_of)
    for state in graph:
        # Where runs go home by themselves, the graph picks among these, and is checked instead.
        supermoves = by_rules[state._rules] if complete_runs(state._rules) is None else None
        for source, target, count, step in supermoves.steps(state) if supermoves else ():
            before, after = state._position, follow(state, step)._position
            assert after[target] == before[target] + before[source][-count:], (step, state)
            assert sum(a != b for a, b in zip(before, after, strict=True)) == 2, (step, state)
            met.add("supermove")
        if state._rules.structure.sides[0].deal and fill_and_deal(state):
            met.add("fill and deal")
    return met


def check_reduced_graph(graph, wins):
    """Positions taken for the same are won alike, and the steps that are kept lose no win."""
    met, firsts, settled, reduced = set(), {}, {}, {}
    opening = solver.exhaustive_graph(next(iter(graph)))
    for state in graph:
        space = opening.of(state)
        if (first := firsts.setdefault(space.value(state) >> HASH_SHIFT, state)) is not state:
            assert (first in wins) == (state in wins), (first, state, state.game)
            met.add(why_merged(first, state))
        if state in wins:
            settled[state] = space.settle(state)[0] if graph[state] else state
            if settled[state] != state and len(graph[state]) > 1:
                met.add("safe move")
    for state in set(settled.values()):
        space = opening.of(state)
        children = space.children(state, space.value(state)) if graph[state] else []
        reduced[state] = []
        for value, step in children:
            after = follow(state, step)
            assert value == space.of(after).value(after), (step, state, state.game)
            reduced[state] += [settled[after]] if after in wins else []
            if step[0].kind == "deal" and step[-1].kind == "move":
                met.add("skipped draws")
            elif len(step) > 2 and step[-1].kind == "move":
                met.add("run by pieces")
    assert winnable(reduced) == reduced.keys(), next(iter(graph)).game
    return met


def why_merged(one, other):
    """The reduction by which two positions are the same, from the piles in which they differ."""
    structure = one._rules.structure
    changed = [s for s in structure.specs if one._position[s.index] != other._position[s.index]]
    if sorted(one._position) == sorted(other._position):
        deal = structure.sides[0].deal
        return "dealt out" if deal and set(changed) & set(deal.targets) else "like piles"
    ranks = [[[c.rank for c in pile.cards] for pile in s.piles.values()] for s in (one, other)]
    if ranks[0] == ranks[1] and len(changed) > 1:
        return "suits"
    if len(changed) == 1 and changed[0].home:
        return "sealed foundation" if changed[0].takes_transfers else "discard pile"
    if {spec.role for spec in changed} == {pr.STOCK, pr.WASTE}:
        return "stock's round"
    columns = [sorted(state._position[s.index] for s in changed) for state in (one, other)]
    is_runs = {spec.role for spec in changed} == {pr.TABLEAU} and columns[0] != columns[1]
    return "runs" if is_runs else "several"


def start_graph(family, start, seed):
    """All positions from a start of this kind, if there is one with few enough."""
    chance, game = random.Random(seed), None
    if start == "stepped" or (start == "scattered" and chance.random() < 0.3):
        steps = chance.choice([SETUP_STEPS, THROWING_OUT])
        game = stepped_game(family, seed, chance.choice(list(steps)))
    if start != "stepped":
        game = game or small_game(family, seed)
    if start != "scattered":
        return game and small_graph(game, seed, MOST_POSITIONS)
    # Only a win can be lost, so scatter a position that is on the way to one.
    for state in map(game.deal, range(seed + 1, seed + 6)):
        if moves := solve(state, nodes=100).moves:
            break
    state = follow(state, moves[: chance.randint(0, len(moves) * 2 // 3)])
    return explore(scattered(state, chance), MOST_POSITIONS)


def judge_family(family, start):
    games, shortcuts = FAMILIES[family]
    unmet = {"winnable", "unwinnable", "stuck", "not stuck", *shortcuts}
    for seed in range(games * SCALE + MOST_EXTRA_GAMES):
        if graph := start_graph(family, start, seed):
            unmet -= judge(graph)
        if seed >= games * SCALE and not unmet:
            break
    assert not unmet


@pytest.mark.parametrize("start", ["dealt", "stepped", "scattered"])
@pytest.mark.parametrize("family", FAMILIES)
def test_the_solver_agrees_with_exhaustive_search(family, start):
    judge_family(family, start)


def test_every_specialist_has_a_family_in_which_it_must_save_work():
    assert {specialist.__name__ for specialist in solver.SEARCHES + solver.DEAD_ENDS} <= SHORTCUTS


@pytest.mark.parametrize("step", SETUP_STEPS)
def test_shortcuts_save_work_and_lose_no_win_after_each_setup_step(step):
    met = set()
    # FillAfterBase adds a rule of play, which no shortcut knows.
    wanted = {"winnable", "unwinnable"} if step == "FillAfterBase" else SHORTCUTS
    for seed in range(SCALE + 20):
        for family in ("builders", "klondikes", "scorpions", "golfs", "pyramids", "outranks"):
            game = stepped_game(family, seed, step, attempts=60 if family == "builders" else 8)
            if game and (graph := small_graph(game, seed, MOST_POSITIONS)):
                met |= judge(graph)
        if seed + 1 >= SCALE and met & wanted:
            break
    assert met & wanted


@pytest.mark.parametrize("family", ["redeals", "klondikes", "spiders"])
def test_no_set_of_weights_changes_a_verdict(family):
    graphs = filter(None, (start_graph(family, "dealt", seed) for seed in range(1000)))
    for weights, graph in zip(fitted().sets.values(), graphs, strict=False):
        start = next(iter(graph))
        verdict, moves = BestFirstSearch(SearchGraph(rules_of(start), weights), start).run(Budget())
        assert verdict == ("winnable" if start in winnable(graph) else "unwinnable"), start.game
        assert follow(start, moves).is_won == (verdict == "winnable"), start.game


@pytest.mark.parametrize("family", ["builders", "redeals", "spiders", "tens", "tommies"])
def test_dives_win_most_of_the_small_games_that_can_be_won(family):
    found = []
    for graph in filter(None, (start_graph(family, "dealt", seed) for seed in range(20 * SCALE))):
        start = next(iter(graph))
        moves = Dives(solver.exhaustive_graph(start), start, ()).run(Budget(), 2 * len(graph) + 50)
        assert follow(start, moves).is_won == bool(moves), (start, start.game)
        found += [bool(moves)] if start in winnable(graph) else []
    assert sum(found) > 0.8 * len(found)


def can_clear(columns, stock, hasty, seen):
    """Aces Up by plain search, on (suit, rank) pairs. A hasty player discards at once."""
    if (columns, stock) in seen:
        return False
    seen.add((columns, stock))
    tops = {n: column[-1] for n, column in enumerate(columns) if column}
    following = []
    for n, (own, rank) in tops.items():
        left = (*columns[:n], columns[n][:-1], *columns[n + 1 :])
        if any(own == other and rank < higher for other, higher in tops.values()):
            if hasty:
                return can_clear(left, stock, hasty, seen)
            following.append((left, stock))
        spaces = (m for m, column in enumerate(columns) if not column)
        following += [((*left[:m], (tops[n],), *left[m + 1 :]), stock) for m in spaces]
    if stock:
        dealt = tuple(column + stock[n : n + 1] for n, column in enumerate(columns))
        following.append((dealt, stock[len(columns) :]))
    elif all(rank == 14 for column in columns for _, rank in column):
        return True
    return any(can_clear(*after, hasty, seen) for after in following)


def test_aces_up_agrees_with_plain_search_where_cards_must_be_kept():
    def cards(pile):
        return tuple((card.suit, 14 if card.rank == 1 else card.rank) for card in pile.cards)

    game = pr.get_game("aces-up").variant(
        deck=pr.french_deck(suits="CSH", ranks=range(1, 7)),
        tableau={"count": 3},
        win=pr.holding(pr.FOUNDATIONS, at_least=15),
    )
    met = Counter()
    for state in map(game.deal, [*range(1, 25 * SCALE), 319, 430]):
        table = tuple(cards(state.piles[f"t{n}"]) for n in (1, 2, 3)), cards(state.piles["s"])[::-1]
        won, (verdict, moves) = can_clear(*table, False, set()), outranking(state, Budget())
        assert verdict == ("winnable" if won else "unwinnable"), state
        assert follow(state, moves).is_won == won, state
        met[won, won and can_clear(*table, True, set())] += 1
    assert len(met) == 3, "wanted a loss, a hasty win, and a win that keeps a card"


def test_a_beam_that_drops_positions_never_claims_a_loss(monkeypatch):
    deals = [s for s in map(pr.get_game("golf").deal, range(1, 25)) if solve(s, nodes=10**6).moves]
    monkeypatch.setattr(one_foundation, "fits_bitset", lambda *_: False)
    verdicts = {solve(state, nodes=2000).verdict for state in deals}
    assert verdicts - {"unknown"} == {"winnable"}


@pytest.mark.parametrize("top", [7, 9])
def test_no_deadlock_is_claimed_on_the_way_to_a_win_in_larger_klondikes(top, monkeypatch):
    monkeypatch.setattr(solver, "DEAD_ENDS", ())
    game = pr.get_game("klondike-by-threes").variant(
        deck=pr.french_deck(ranks=range(1, top + 1)),
        tableau={"count": top // 2 + 2, "fill": pr.only(top)},
    )
    won = dead = 0
    for state in map(game.deal, range(1, 30 * SCALE)):
        is_lost, moves = column_deadlock(state, Budget()), solve(state, nodes=400).moves
        line = accumulate(moves, pr.State.play, initial=state) if moves else ()
        assert not any(map(is_lost, line)), state
        won, dead = won + bool(moves), dead + is_lost(state)
    assert won > 5
    assert dead


def test_a_stock_is_called_deadlocked_in_most_lost_deals_and_never_on_the_way_to_a_win(monkeypatch):
    monkeypatch.setattr(solver, "DEAD_ENDS", ())
    games = [
        pr.get_game("klondike-by-threes").variant(
            deck=pr.french_deck(ranks=range(1, 7)),
            tableau={"count": 4, "fill": pr.only(6)},
            stock={"redeals": redeals, "draw": draw},
        )
        for redeals, draw in [(1, 3), (1, 4), (2, 5)]
    ]
    met = Counter()
    for number in range(1, 45 * SCALE):
        state = games[number % len(games)].deal(number)
        is_lost, found = stock_deadlock(state, Budget(), earned=10**6), solve(state, nodes=1000)
        line = accumulate(found.moves, pr.State.play, initial=state) if found.moves else ()
        assert not any(map(is_lost, line)), state
        met[found.verdict, is_lost(state)] += 1
    assert met["winnable", False] > 5
    assert met["unwinnable", True] > 5 + met["unwinnable", False]


@pytest.mark.parametrize("name", ["scorpion", "yukon", "fan", "agnes-bernauer", "spiderette"])
def test_no_card_is_called_blocked_on_the_way_to_a_win_in_full_sized_games(name, monkeypatch):
    monkeypatch.setattr(solver, "DEAD_ENDS", ())
    won = 0
    for state in map(pr.get_game(name).deal, range(1, 20 * SCALE)):
        is_lost = blocked_cards(state, Budget()).__wrapped__
        moves = solve(state, nodes=100 if is_lost(state) else 1500).moves
        line = accumulate(moves, pr.State.play, initial=state) if moves else ()
        assert not any(map(is_lost, line)), state
        won += bool(moves)
    assert won


@pytest.mark.parametrize(("kind", "option"), uses(), ids=use_id)
def test_the_solver_agrees_with_exhaustive_search_under_each_word(kind, option):
    games = games_with(kind, option, 5 * SCALE)
    if games[0].players == 1:
        graphs = [small_graph(game, seed, MOST_POSITIONS // 2) for seed, game in enumerate(games)]
        assert [judge(graph) for graph in graphs if graph], "no game was small enough"


def little(suits, top, *piles):
    deck = pr.french_deck(suits=suits, ranks=range(1, top + 1))
    homes = pr.Foundations(len(suits), suits=suits)
    setup = [] if any(group.role == pr.STOCK for group in piles) else pr.deal_out()
    return pr.Game("Little", deck=deck, piles=[homes, *piles], setup=setup)


RUNS = {"build": pr.down(pr.ALTERNATE_COLOURS), "pick_up": pr.runs()}
TRAPS = {
    "a card must stay out for one that is taken back": (
        little(
            "CSHD", 4, pr.Tableau(2, build=pr.down(pr.ALTERNATE_COLOURS), fill=pr.NO_CARD)
        ).variant(foundations={"take_back": True}),
        "f1: AC 2C 3C\nf2: AS 2S 3S\nf3: AH 2H 3H\nt1: 4C 4S 4D 3D AD 2D\nt2: 4H",
    ),
    "columns that are dealt to are not alike": (
        little("S", 3, pr.Tableau(2, fill=pr.only(2)), pr.Stock(to=pr.TABLEAU)),
        "t1: 2S\ns: AS 3S",
    ),
    "an Ace has a choice of foundations": (
        pr.Game(
            "Little",
            deck=pr.french_deck(suits="SH", ranks=[1, 2]),
            piles=[pr.Foundations(1, suits=None), pr.Foundations(1, suits="S"), pr.Reserve()],
            setup=pr.deal_out(to=pr.RESERVE),
        ),
        "r1: 2H 2S AH AS",
    ),
    "an Ace home shuts a lock": (
        little("SH", 2, pr.Tableau(1), pr.Reserve(locked_until=pr.all_empty("f1"))),
        "t1: 2S AS\nr1: 2H AH",
    ),
    "a pile emptied before the redeal misses its refill": (
        little(
            "S",
            4,
            pr.Tableau(2, fill=pr.NO_CARD, refill_from="s"),
            pr.Stock(draw=3, redeals=pr.UNLIMITED),
        ),
        "t1: 4S\nt2: AS\nw: 2S 3S",
    ),
    "a group from the reserve pins a run": (
        little(
            "CSH",
            5,
            pr.Tableau(3, fill=pr.only(5), **RUNS),
            pr.Reserve(2, pick_up=pr.ANY_GROUP),
        ),
        "t1: 3C\nt2: AC\nt3: <5C> 5S\nr1: 4H 2S 3S 5H 3H 2H\nr2: AS AH 4C 2C 4S",
    ),
    "a group from the reserve opens a deadlock": (
        little(
            "CSH",
            4,
            pr.Tableau(3, fill=pr.only(4), **RUNS),
            pr.Reserve(2, pick_up=pr.ANY_GROUP),
        ),
        "t1: 2H\nt2: <AH> 2S\nt3: <AS> <4S> 4H\nr1: 3S 3H AC\nr2: 2C 3C 4C",
    ),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_a_reduction_stands_down_where_it_would_lose_a_win(trap):
    game, text = TRAPS[trap]
    assert "winnable" in judge(explore(game.from_text(text), 20_000))


def test_yukon_without_its_kings_is_won():
    game = pr.get_game("yukon").variant(
        setup=[pr.throw_out(pr.KING), pr.deal_out()], tableau={"fill": pr.only(pr.QUEEN)}
    )
    for state in map(game.deal, range(1, 11)):
        assert follow(state, solve(state, nodes=20_000).moves).is_won


def test_a_card_that_turns_up_in_its_place_in_a_run_is_not_blocked():
    def down(letter, ranks):
        return suit(letter, ranks[::-1])

    homes = {"f1": down("C", RANKS), "f2": down("S", RANKS)}
    columns = {"t1": "KH <QH> AD", "t2": down("H", RANKS[:-2]), "t3": down("D", RANKS[1:])}
    state = pr.get_game("scorpion").from_piles(homes | columns)
    assert follow(state, solve(state, nodes=1000).moves).is_won


def test_one_group_declared_twice_settles_two_directions():
    columns = pr.Tableau(1, build=pr.one_way())
    kinds = pile_kinds(little("S", 4, columns, columns).deal(1)._rules.structure)
    assert len(set(kinds)) == len(kinds)


def test_a_card_that_another_may_need_is_not_safe():
    state = pr.get_game("freecell").deal(1)
    rest = [card.text for card in state.game.deck.cards if card.text not in ("AH", "2H", "3H")]
    state = state.game.from_piles({"f3": "AH 2H", "c1": "3H", "t1": " ".join(rest)})
    assert state.why_not("c1-f3") is None
    assert safe_moves(state) == []
