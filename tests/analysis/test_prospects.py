"""The closer look that the hints give their best lines."""

import pytest

import patience_rules as pr
from patience_rules.analysis import hint
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.search_graph import follow
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.look_ahead import LookAhead
from patience_rules.analysis.hints.prospects import Network, networks
from patience_rules.analysis.hints.run_prospects import RunProspects, deals_onto_runs
from patience_rules.analysis.hints.stock_prospects import StockProspects, endless_stock

BY_THREES = pr.get_game("klondike-by-threes")
SPIDER = pr.get_game("spider-2-suits")


def judge_of(world):
    cycle = endless_stock(world.state)
    return StockProspects(world, cycle) if cycle else RunProspects(world)


def with_stock_seen(state):
    world = Knowledge.at_first_sight(state)
    while endless_stock(state) and not world.knows_stock():
        world = world.after(pr.Move(kind="deal"))
    return world


def test_a_network_counts_gains_and_losses_only_where_they_are_positive():
    network = Network(plain=[1, 2], gains=[[0, 1], [0, -1]], losses=[[-4, 1], [1, 1]])
    assert network.log_odds([1, 3]) == (1 + 6) + (3 + 0) - (0 + 4)


@pytest.mark.parametrize(
    "name", ["klondike", "canfield", "double-klondike", "spider", "spiderette"]
)
def test_each_point_has_a_weight_and_none_tells_of_an_unseen_card(name):
    world = with_stock_seen(pr.get_game(name).deal(2))
    search = LookAhead(world, shortest_first=True)
    search.run(Budget(nodes=500), enough=10)
    assert len(search.news) > 1
    network, other = networks()[judge_of(world).network], world.stand_in(1)
    for line in search.news:
        points = judge_of(world).points(line)
        elsewhere = line._replace(end=follow(other.state, line.moves))
        assert elsewhere.end != line.end
        assert points == pytest.approx(judge_of(other).points(elsewhere))
        assert {*map(len, [network.plain, *network.gains, *network.losses])} == {len(points)}


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (SPIDER, True),
        (SPIDER.variant("Narrow", tableau={"count": 9}, setup=pr.rounds(3, face_down=True)), True),
        (SPIDER.variant("Open", setup=pr.rounds(5)), False),
        (SPIDER.variant("With cells", cells=pr.Cells(2)), False),
        *((pr.get_game(name), False) for name in ("scorpion", "gypsy", "zolitaire-low-stress")),
    ],
    ids=lambda value: getattr(value, "slug", ""),
)
def test_runs_are_judged_only_in_games_like_those_that_taught_the_network(game, expected):
    assert deals_onto_runs(game.deal(1)) == expected


def test_by_threes_the_stock_is_seen_before_a_card_is_taken_from_it():
    patient = 0
    for start in map(BY_THREES.deal, range(1, 13)):
        history = pr.History(start)
        while history.state.piles["s"].cards:
            history = history.play(hint(history))
        patient += len(history.state.piles["w"].cards) == 24
        for _ in range(20):
            history = history.play(move) if (move := hint(history)) else history
        states = list(history.states())
        assert len(set(states)) == len(states), start
    assert patient > 6


def test_a_bare_position_is_not_told_to_wait_for_cards_that_it_would_forget():
    state = BY_THREES.variant().deal(2).play("deal")
    assert hint(state).kind == "move"
