"""Rules said by joining the general ideas, each tried on a few cards."""

import pytest

import patience_rules as pr
from patience_rules.testing import check_game
from support.positions import lay


def position(*groups, stock=None, also=(), **piles):
    """A few cards under some rules, with the rest of the pack in the stock."""
    groups = [*groups, stock or pr.Stock()]
    game = pr.Game("Example", piles=groups, also=also, win=pr.all_empty(pr.STOCK))
    assert pr.Game.from_toml(game.to_toml()) == game
    check_game(game, deals=1, moves=10)
    return lay(game, piles, rest="s")


def legal(state, moves):
    return " ".join(move for move in moves.split() if not state.why_not(move))


def shown(state):
    return {name: cards for name, cards in state.to_piles().items() if cards and name != "s"}


@pytest.mark.parametrize(
    ("match", "expected"),
    [
        (pr.adding_to(11) & pr.any_rank(pr.SAME_SUIT), "t1-t2"),
        (pr.same_rank() & ~pr.only(pr.ACE), "t2-t3"),
        (pr.same_rank() | pr.adding_to(11), "t1-t2 t1-t3 t2-t3 t4-t5"),
    ],
)
def test_pairs_by_joined_relations(match, expected):
    cards = {"t1": "5H", "t2": "6H", "t3": "6S", "t4": "AH", "t5": "AS"}
    state = position(pr.Discards(takes=pr.pairs(match)), pr.Tableau(5), **cards)
    assert legal(state, "t1-t2 t1-t3 t2-t3 t4-t5 t1-t4") == expected


def test_a_gap_is_filled_by_either_neighbour_in_its_own_row():
    either = pr.matching(pr.up(pr.SAME_SUIT), "left") | pr.matching(pr.down(pr.SAME_SUIT), "right")
    places = pr.Tableau(6, capacity=1, shape=pr.grid(3), fill=either)
    state = position(places, pr.Cells(3), t1="5H", t3="9S", t5="2C", c1="6H", c2="8S", c3="TS")
    assert legal(state, "c1-t2 c2-t2 c3-t2 c3-t4") == "c1-t2 c2-t2"


def test_a_card_matches_the_same_place_in_its_partner():
    twin = pr.matching(pr.same_rank(), "same.reserve", card="same place")
    groups = pr.Tableau(2, build=twin), pr.Reserve(2)
    state = position(*groups, r1="2C 7C", r2="3C 8C", t1="2H", t2="3H", w="7D")
    assert legal(state, "w-t1 w-t2") == "w-t1"


def test_a_move_captures_at_a_distance():
    steps = [pr.send("target", pr.FOUNDATIONS), pr.send("source", "target")]
    capture = pr.allow(pr.TABLEAU, "-2", pr.any_rank(pr.SAME_SUIT), then=steps)
    state = position(pr.Discards(), pr.Tableau(3), also=capture, t1="2H", t2="5H", t3="9H")
    assert legal(state, "t2-t1 t3-t1 t1-t3") == "t3-t1"
    assert shown(state.play("t3-t1")) == {"f1": "2H", "t1": "9H", "t2": "5H"}


def test_piles_cover_those_that_they_overlap():
    table = pr.Tableau(3, shape=pr.overlapping((0, 0), (2, 0), (0.5, 0.5)))
    state = position(table, pr.Cells(2), t1="2H", t2="5H", t3="9H")
    assert legal(state, "t1-c1 t2-c1 t3-c1") == "t2-c1 t3-c1"
    assert legal(state.play("t3-c2"), "t1-c1") == "t1-c1"


def test_a_total_over_several_piles_clears_them():
    clear = pr.when(pr.adding_to(15, piles=pr.CELLS), then=pr.send(pr.CELLS, pr.FOUNDATIONS))
    state = position(pr.Discards(), pr.Cells(3), also=clear, c1="9C", w="2H 4H").play("w-c2")
    assert "f1" not in shown(state)
    assert shown(state.play("w-c3")) == {"f1": "9C 4H 2H"}


def test_the_draw_shrinks_with_each_pass():
    piles = [pr.Foundations(suits="S"), pr.Stock(draw=[3, 2, 1], redeals=2)]
    state, sizes = pr.Game("Few", deck=pr.Deck("AS 2S 3S"), piles=piles).deal(1), []
    while not state.why_not("deal"):
        state = state.play("deal")
        sizes.append(len(state.piles["w"].cards))
    assert sizes == [3, 0, 2, 3, 0, 1, 2, 3]


def test_a_tally_limits_the_draws_and_is_kept_in_a_layout():
    steps = [pr.send(pr.STOCK, pr.WASTE), pr.tally("draws", add=-1, start=2)]
    stock = pr.Stock(draw=steps, locked_until=~pr.tallied("draws", 0))
    state = position(stock=stock).play("deal")
    state = state.game.from_text(state.to_text())
    assert (legal(state, "deal"), legal(state.play("deal"), "deal")) == ("deal", "")


def test_a_deal_chooses_its_targets_once():
    draw = pr.send(pr.STOCK, pr.TABLEAU, count=2, where=pr.holding(at_most=0))
    state = position(pr.Tableau(2), stock=pr.Stock(draw=draw), t1="5H").play("deal")
    assert [len(state.piles[key].cards) for key in ("t1", "t2")] == [1, 2]


@pytest.mark.parametrize(
    ("turn_up", "stock"), [(True, "<2S> <3S> 4S"), ("last card", "<2S> <3S> <4S>")]
)
def test_cards_that_are_sent_to_an_open_stock_cover_its_card(turn_up, stock):
    piles = [pr.Foundations(suits="S"), pr.Cells(2), pr.Stock(turn_up=turn_up)]
    back = pr.when(move_to=pr.FOUNDATIONS, then=pr.send(pr.CELLS, pr.STOCK))
    game = pr.Game("Example", deck=pr.Deck("AS 2S 3S 4S"), piles=piles, also=back)
    state = game.from_piles({"s": "2S", "w": "AS", "c1": "3S", "c2": "4S"}).play("w-f1")
    assert state.to_piles()["s"] == stock
    assert game.from_text(state.to_text()) == state


def test_a_step_does_not_turn_up_a_card_of_a_closed_stock():
    peep = pr.when(move_from=pr.STOCK, then=pr.turn_up("source"))
    assert not any(position(also=peep).play("deal").piles["s"].face_up)


def test_dealt_if_works_with_new_pile_at():
    piles = [
        pr.Tableau(3, dealt_if=pr.holding(at_least=1)),
        pr.Stock(to=pr.TABLEAU, draw=3, new_pile_at=3),
    ]
    game = pr.Game("Few", deck=pr.Deck("AS 2S 3S 4S 5S"), piles=piles, win=pr.all_empty(pr.STOCK))
    state = game.from_piles({"t1": "AS", "t3": "2S", "s": "5S 3S 4S"}).play("deal")
    assert shown(state) == {"t1": "AS", "t3": "2S 4S 3S 5S"}


def waste_is_red(board):
    return bool(board["w"]) and board["w"][-1].colour == "red"


def is_picture(offer):
    return None if offer.cards[0].rank > 10 else "only pictures"


def same_colour(card, other):
    return card.colour == other.colour


def reverse_waste(table):
    while table.pile("w"):
        table.move("w", "s", card=0)


def own(*groups, **piles):
    game = pr.Game("Own", piles=[*groups, pr.Stock()], win=pr.all_empty(pr.STOCK))
    check_game(game, deals=1, moves=10)
    return lay(game, piles, rest="s")


def test_a_function_is_a_condition():
    cell = pr.Cells(closed_until=waste_is_red | pr.holding("w", at_least=2))
    answers = [legal(own(cell, w=cards), "w-c1") for cards in ("5H", "5S", "4S 5S")]
    assert answers == ["w-c1", "", "w-c1"]


def test_a_function_is_a_discard_rule_or_a_relation():
    discards = pr.Discards(takes=[is_picture, pr.pairs(same_colour)])
    state = own(discards, pr.Tableau(3), t1="KH", t2="2D", t3="2S")
    assert legal(state, "t1-f1 t2-f1 t1-t2 t2-t3") == "t1-f1 t1-t2"


def test_a_function_is_a_redeal():
    piles = [pr.Foundations(suits="S"), pr.Stock(redeals=1, redeal=reverse_waste)]
    state = pr.Game("Few", deck=pr.Deck("AS 2S 3S"), piles=piles).from_piles({"w": "AS 2S 3S"})
    assert state.play("deal").to_piles()["s"] == "<AS> <2S> <3S>"


@pytest.mark.parametrize(
    "win",
    [
        pr.holding(pr.FOUNDATIONS, at_least=48),
        pr.all_empty("t1") & pr.holding("t1", at_least=1),
        pr.holding(pr.TABLEAU, at_least=7),
    ],
)
def test_a_win_that_can_never_hold_is_refused(win):
    with pytest.raises(pr.DefinitionError, match="win"):
        pr.get_game("freecell").variant(win=win)


def test_a_wrong_value_is_told_what_its_option_takes():
    with pytest.raises(pr.DefinitionError, match=r"takes.*pairs\(\)"):
        pr.Discards(takes=pr.down())


def nested_steps(depth, *, twice=False):
    step = plain = pr.send("t1", "t2")
    for level in range(depth):
        step = pr.when(
            pr.holding("t3", at_least=level + 1), then=step, otherwise=step if twice else plain
        )
    return pr.when(move_from=pr.WASTE, then=step)


@pytest.mark.parametrize(("depth", "twice"), [(400, False), (40, True)])
def test_steps_that_are_nested_too_far_are_refused(depth, twice):
    with pytest.raises(pr.DefinitionError, match=r"when\(\): a term may hold at most 5,000"):
        nested_steps(depth, twice=twice)


def test_steps_that_are_too_deep_for_a_file_play_but_are_not_written():
    game = pr.get_game("klondike").variant(also=nested_steps(100))
    check_game(game, deals=1, moves=5)
    with pytest.raises(pr.DefinitionError, match="also: a term may be nested at most 32 deep"):
        game.to_toml()


@pytest.mark.parametrize(
    "changes",
    [
        {"also": pr.allow("t1..t100", "t101..t200", then=pr.send("t1..t100", "t101..t200"))},
        {"also": pr.when(move_from="s", then=pr.send("t1..t20", "t1..t20", count=1000))},
        {"win": pr.in_order(pr.TABLEAU, rule=pr.in_order("earlier", rule=pr.in_order("later")))},
        {"win": pr.in_order("tableau", rule=pr.in_order("tableau", rule=pr.in_order("tableau")))},
    ],
)
def test_a_short_rule_of_huge_meaning_is_refused(changes):
    with pytest.raises(pr.DefinitionError, match="more than 100,000 times"):
        pr.Game("Wide", piles=[pr.Foundations(4), pr.Tableau(200), pr.Stock()], **changes)


def test_one_step_may_not_join_too_many_piles():
    wide = pr.when(move_from="s", then=pr.send("t1..t150", "t151..t300"))
    with pytest.raises(pr.DefinitionError, match="at most 20,000 pairs of piles"):
        pr.Game("Wide", piles=[pr.Foundations(4), pr.Tableau(300), pr.Stock()], also=wide)


def test_a_deeply_nested_condition_is_described():
    """Work that doubled at each level would never end."""
    condition = pr.holding("t1", at_least=1)
    for level in range(40):
        part = pr.holding(
            "t1", cards=pr.only(level % 13 + 1, suits="SHCD"[level // 13]), at_least=1
        )
        condition = condition & part if level % 2 else condition | part
    text = pr.get_game("freecell").variant(cells={"closed_until": condition}).describe()
    assert " ".join(text.split()).count("column 1 shows") == 40


def test_bundled_games_are_data_but_for_a_few():
    def is_data(game):
        try:
            return pr.Game.from_toml(game.to_toml()) == game
        except pr.DefinitionError:
            return False

    assert sum(not is_data(pr.get_game(slug)) for slug in pr.list_games()) <= 5
