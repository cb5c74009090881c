"""A game with one unusual rule is played about as well as the plain game that it is like."""

import pytest

import patience_rules as pr
from patience_rules.analysis import hint, solve
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import BestFirstSearch
from patience_rules.analysis.general.dives import Dives
from patience_rules.analysis.general.plain_graph import PlainGraph
from patience_rules.analysis.general.plain_rules import bare_rules, plain_rules
from patience_rules.analysis.general.search_graph import SearchGraph
from patience_rules.analysis.general.tried_rules import tried_rules
from patience_rules.analysis.general.weights import Weights
from patience_rules.analysis.hints.adviser import play_out
from patience_rules.engine.snapshot import rules_of
from support.exhaustive import follow, small_graph, winnable
from support.small_games import small_game

KLONDIKE = pr.get_game("klondike-by-threes")
RUNS = pr.runs(pr.down(pr.ALTERNATE_COLOURS))
KING_ON_KING = pr.only(pr.KING) & pr.same_rank()


def one_lower(offer):
    card, top = offer.cards[0], offer.onto[-1]
    return None if card.rank == top.rank - 1 and card.colour != top.colour else "no"


def kings(offer):
    return None if offer.cards[0].rank == pr.KING else "no"


def in_sequence(offer):
    pairs = zip(offer.cards, offer.cards[1:], strict=False)
    return None if all(b.rank == a.rank - 1 and a.colour != b.colour for a, b in pairs) else "no"


def by_height(offer):
    card = offer.cards[0]
    return None if (card.rank, card.suit) == (len(offer.onto) + 1, offer.onto[0].suit) else "no"


def cleared(board):
    return not any(cards for name, cards in board.items() if not name.startswith("f"))


FUNCTIONS = {
    "build": {"tableau": {"build": one_lower, "pick_up": RUNS}},
    "fill": {"tableau": {"fill": kings}},
    "pick up": {"tableau": {"pick_up": in_sequence}},
    "foundation": {"foundations": {"build": by_height}},
}
# None of these takes a move away from Klondike.
UNUSUAL = FUNCTIONS | {
    "win": {"win": cleared},
    "closed": {"foundations": {"closed_until": pr.holding(pr.TABLEAU, at_most=40)}},
    "event": {"also": pr.when(pr.holding(pr.TABLEAU, at_least=30), then=pr.turn_up(pr.TABLEAU))},
    "move": {
        "also": pr.allow(pr.TABLEAU, pr.TABLEAU, KING_ON_KING, then=pr.send("source", "target"))
    },
}


def tables(rules):
    masks = rules.masks
    rows = [*(table[:52] for table in masks.on + masks.carries), masks.into]
    return [[mask % 2**52 for mask in row] for row in rows]


@pytest.mark.parametrize("change", FUNCTIONS)
def test_a_function_is_judged_by_what_it_allows(change):
    own = rules_of(KLONDIKE.variant("Own", **FUNCTIONS[change]).deal(1))
    assert tables(own) != tables(tried_rules(own)) == tables(rules_of(KLONDIKE.deal(1)))


def test_a_function_that_fails_on_a_table_that_play_never_reaches_does_no_harm():
    def needs_a_whole_pack(offer):
        assert sum(map(len, offer.board.values())) == 52
        return one_lower(offer)

    state = pr.get_game("freecell").variant("Own", tableau={"build": needs_a_whole_pack}).deal(1)
    assert hint(state) in state.legal_moves()
    assert plain_rules(rules_of(state)) is rules_of(state)


@pytest.mark.parametrize("change", UNUSUAL)
def test_the_solver_wins_what_it_wins_quickly_in_the_plain_game(change):
    game = KLONDIKE.variant("Own", **UNUSUAL[change])
    numbers = [n for n in range(1, 7) if solve(KLONDIKE.deal(n), nodes=500).moves]
    assert len(numbers) >= 3
    for state in map(game.deal, numbers):
        assert follow(state, solve(state, nodes=1800).moves).is_won


def test_a_specialist_wins_for_a_game_with_a_function():
    def neighbour(offer):
        return None if (offer.cards[0].rank - offer.onto[-1].rank) % 13 in (1, 12) else "no"

    plain = pr.get_game("black-hole")
    own = plain.variant("Own", foundations={"build": neighbour})
    lines = {number: solve(plain.deal(number), nodes=3000).moves for number in range(1, 9)}
    assert any(lines.values())
    for number in filter(lines.get, lines):
        assert solve(own.deal(number), nodes=6000).moves == lines[number]


def test_the_hints_win_about_as_often_as_in_the_plain_game():
    def wins(game):
        return sum(play_out(game.deal(number), Budget()).is_won for number in range(9001, 9021))

    changed = [KLONDIKE.variant("Own", **UNUSUAL[change]) for change in ("build", "event", "win")]
    assert min(map(wins, changed)) >= wins(KLONDIKE) - 1 >= 4


def test_a_hint_takes_a_win_that_the_plain_game_lacks():
    game = KLONDIKE.variant("Own", win=lambda board: not board["t1"] and not board["w"])
    deals = map(game.deal, range(1, 25))
    near = [s for s in deals if any(s.play(move).is_won for move in s.legal_moves())]
    assert plain_rules(rules_of(near[0])) is not rules_of(near[0])
    assert all(state.play(hint(state)).is_won for state in near)


def test_a_move_that_the_trials_miss_still_wins():
    def late(offer):
        return None if len(offer.board["t1"]) == 3 else "not yet"

    piles = [pr.Foundations(suits="S"), pr.Tableau(), pr.Tableau(build=late)]
    deck = pr.french_deck(suits="S", ranks=range(1, 5))
    game = pr.Game("Late", deck=deck, piles=piles, setup=pr.deal_out())
    state = game.from_piles({"t1": "2S AS 3S", "t2": "4S"})
    assert not any(tried_rules(rules_of(state)).masks.on[2][:4])
    assert str(solve(state).moves[0]) == "t1-t2"
    assert play_out(state, Budget()).is_won


def test_a_move_that_only_the_trials_allow_is_never_given():
    def once(offer):
        return None if len(offer.onto) == 1 else "too many"

    piles = [pr.Foundations(suits="S"), pr.Tableau(2, build=once)]
    deck = pr.french_deck(suits="S", ranks=range(1, 5))
    game = pr.Game("Once", deck=deck, piles=piles, setup=pr.deal_out())
    state = game.from_piles({"t1": "AS 2S", "t2": "4S 3S"})
    assert solve(state).verdict == "unwinnable"
    assert hint(state) is None


def test_conditions_that_shape_the_play_are_kept():
    rules = rules_of(pr.get_game("osmosis").deal(1))
    assert bare_rules(rules) is not rules
    assert plain_rules(rules) is rules


@pytest.mark.parametrize("family", ["customs", "declared", "locks"])
def test_searches_of_a_plainer_game_give_only_true_wins(family):
    found = []
    for seed in range(60):
        if not (graph := small_graph(small_game(family, seed), seed, 400)):
            continue
        start = next(iter(graph))
        if (plain := plain_rules(rules_of(start))) is rules_of(start) or start.is_won:
            continue
        space = SearchGraph(plain, Weights())
        _, moves = BestFirstSearch(PlainGraph(space), start).run(Budget())
        for line in (moves, Dives(PlainGraph(space), start, ()).run(Budget(), 200)):
            assert follow(start, line).is_won == bool(line), (start, start.game)
        found += [bool(moves)] if start in winnable(graph) else []
    assert sum(found) > len(found) / 2
