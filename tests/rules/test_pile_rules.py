"""The words of the DSL that govern play, one by one."""

import pytest

import patience_rules as pr
from patience_rules import ANY_CARD, BASE, KING, SAME_SUIT, TABLEAU, Cells, Reserve, Tableau
from support.positions import code, lay, moves, play, shown, suit, table

PACK = [card.text for card in pr.french_deck().cards]
TWO_PACKS = pr.french_deck(2)


def accepted(game, pile, **extras):
    """The cards of the deck that may go from the waste to t1."""
    cards = dict.fromkeys(card.text for card in game.deck.cards)
    states = {card: lay(game, {"t1": pile, "w": card}, **extras) for card in cards}
    return " ".join(card for card, state in states.items() if code(state, "w-t1") is None)


@pytest.mark.parametrize(
    ("build", "top", "cards"),
    [
        (pr.up(SAME_SUIT), "7H", "8H"),
        (pr.down(SAME_SUIT), "7H", "6H"),
        (pr.up_or_down(SAME_SUIT), "7H", "6H 8H"),
        (pr.one_way(SAME_SUIT), "7H", "6H 8H"),
        (pr.any_rank(pr.SAME_SUIT), "7H", "AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"),
        (pr.same_rank(), "7H", "7C 7S 7H 7D"),
        (pr.same_rank(pr.OTHER_SUIT), "7H", "7C 7S 7D"),
        (pr.down(pr.ANY_SUIT), "7H", "6C 6S 6H 6D"),
        (pr.down(pr.SAME_COLOUR), "7H", "6H 6D"),
        (pr.down(pr.ALTERNATE_COLOURS), "7H", "6C 6S"),
        (pr.down(pr.OTHER_SUIT), "7H", "6C 6S 6D"),
        (pr.up(SAME_SUIT), "KH", ""),
        (pr.down(SAME_SUIT), "AH", ""),
        (pr.up(SAME_SUIT, wrap=True), "KH", "AH"),
        (pr.up_or_down(SAME_SUIT, wrap=True), "AH", "2H KH"),
        (pr.down(SAME_SUIT, lowest=KING), "AH", "KH"),
        (pr.down(SAME_SUIT, lowest=KING), "KH", ""),
        (pr.up(SAME_SUIT, by=3), "7H", "TH"),
        (pr.up(SAME_SUIT, by=3), "QH", ""),
        (pr.up(SAME_SUIT, by=3, wrap=True), "QH", "2H"),
        (pr.NO_CARD, "7H", ""),
        (ANY_CARD, "7H", " ".join(PACK)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_build_rule_accepts_just_its_cards(build, top, cards):
    assert accepted(table(Tableau(build=build), deck=TWO_PACKS), top) == cards


@pytest.mark.parametrize(
    ("options", "cards"),
    [
        ({"fill": ANY_CARD}, " ".join(PACK)),
        ({"fill": pr.NO_CARD}, ""),
        ({"fill": pr.only(KING)}, "KC KS KH KD"),
        ({"fill": pr.only(2, KING), "suits": "H"}, "2H KH"),
        ({"suits": "S"}, suit("S")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_space_accepts_just_the_cards_of_its_fill_rule(options, cards):
    assert accepted(table(Tableau(**options)), "") == cards


@pytest.mark.parametrize(("rank", "card"), [(BASE, "AH"), (BASE + 2, "3H"), (BASE - 1, "KH")])
def test_a_fill_counted_from_the_base_wraps(rank, card):
    game = table(Tableau(fill=pr.only(rank), suits="H"), setup=pr.set_base())
    assert accepted(game, "", base=pr.ACE) == card


def test_the_order_of_ranks_may_start_at_the_base():
    game = table(
        Tableau(build=pr.down(SAME_SUIT, lowest=BASE)), deck=TWO_PACKS, setup=pr.set_base()
    )
    assert [accepted(game, top, base=5) for top in ("5H", "6H", "AH")] == ["", "5H", "KH"]


def test_a_short_pack_steps_over_the_missing_ranks():
    piquet = pr.french_deck(2, ranks=[1, *range(7, 14)])
    assert accepted(table(Tableau(build=pr.up(SAME_SUIT)), deck=piquet), "AH") == "7H"


@pytest.mark.parametrize(("first", "way", "then"), [("c1-t1", "up", "c3"), ("c2-t1", "down", "c4")])
def test_the_first_card_built_settles_the_direction_of_a_group(first, way, then):
    game = table(Tableau(2, build=pr.one_way(SAME_SUIT)), Cells(4))
    state = lay(game, {"t1": "7H", "t2": "7S", "c1": "8H", "c2": "6H", "c3": "8S", "c4": "6S"})
    assert state.piles["t2"].direction is None
    state = state.play(first)
    assert state.piles["t2"].direction == way
    assert {move for move in moves(state) if move.endswith("t2")} == {f"{then}-t2"}


def test_each_group_settles_its_own_direction():
    game = table(Tableau(build=pr.one_way()), Tableau(build=pr.one_way()), Cells(2))
    state = play(lay(game, {"t1": "7H", "t2": "7S", "c1": "8H", "c2": "6H"}), "c1-t1 c2-t2")
    assert [state.piles[name].direction for name in ("t1", "t2")] == ["up", "down"]
    assert game.from_text(state.to_text()) == state


@pytest.mark.parametrize(
    "fill", [pr.only(BASE, suits="S"), pr.only(BASE, suits="SH") & ~pr.only(suits="H")]
)
def test_the_card_that_sets_the_base_must_still_be_of_the_suit_named(fill):
    homes = pr.Foundations(2, build=pr.up(wrap=True), fill=fill, suits=None)
    state = lay(table(homes, Cells(2)), {"c1": "9C", "c2": "9S"})
    assert [code(state, move) for move in ("c1-f1", "c2-f1")] == ["cannot-fill", None]


def test_the_card_that_sets_the_base_must_be_of_one_of_the_suits_named():
    homes = pr.Foundations(2, build=pr.up(wrap=True), fill=pr.only(BASE, suits="HD"), suits=None)
    game = table(homes, Cells(2))
    state = lay(game, {"c1": "9C", "c2": "9D"})
    assert [code(state, move) for move in ("c1-f1", "c2-f1")] == ["cannot-fill", None]
    assert "a red card that is also a card of the base rank" in " ".join(game.describe().split())


def test_the_first_card_played_home_may_set_the_base():
    homes = pr.Foundations(4, build=pr.up(SAME_SUIT, wrap=True), fill=pr.only(BASE))
    game = table(homes, Cells(3), Tableau(fill=pr.only(BASE - 1)))
    state = lay(game, {"c1": "9C", "c2": "9S", "c3": "8S"})
    assert (state.base, code(state, "c3-f2"), code(state, "c3-t1")) == (None, None, "cannot-fill")
    state = state.play("c1-f1")
    assert state.base == 9
    assert [code(state, move) for move in ("c2-f2", "c3-f2", "c3-t1")] == [
        None,
        "cannot-fill",
        None,
    ]


@pytest.mark.parametrize(
    ("suits", "homes"), [("CSHD", "f3"), ("CCSH", "f4"), ("HC", "f1 f3"), (None, "f1 f2 f3 f4")]
)
def test_foundations_are_bound_to_suits_or_free(suits, homes):
    state = lay(table(pr.Foundations(4, suits=suits)), {"w": "AH"})
    assert moves(state, "w-") == {f"w-{name}" for name in homes.split()}


@pytest.mark.parametrize(
    ("pick_up", "counts"),
    [
        (pr.TOP_CARD, [1]),
        (pr.runs(), [1, 2, 3]),
        (pr.runs(pr.down(SAME_SUIT)), [1, 2]),
        (pr.ANY_GROUP, [1, 2, 3, 4]),
        (pr.TOP_OR_WHOLE, [1, 4]),
    ],
    ids=repr,
)
@pytest.mark.parametrize(("preset", "pile"), [(Tableau, "t2"), (Reserve, "r1"), (pr.Waste, "w")])
def test_pick_up_works_on_any_pile(preset, pile, pick_up, counts):
    game = table(Tableau(), preset(build=pr.down(), accepts_from=TABLEAU, pick_up=pick_up))
    state = lay(game, {pile: "<KD> 2C 9S 8H 7H"})
    assert sorted(move.count for move in state.legal_moves() if move.source) == counts


def test_a_group_keeps_its_order_and_uncovers_the_card_beneath():
    state = lay("yukon", {"t1": "<2C> <3C> 9S 4H KD", "t2": "TH"}, rest="t7")
    assert shown(state.play("t1-t2:3"), "t1 t2") == ["<2C> 3C", "TH 9S 4H KD"]


def test_capacity_counts_the_whole_group():
    game = table(Tableau(2, build=ANY_CARD, pick_up=pr.ANY_GROUP, capacity=3))
    state = lay(game, {"t1": "2C 3C 4C", "t2": "KH"})
    assert moves(state, "t") == {"t1-t2", "t1-t2:2"}
    assert code(state, "t1-t2:3") == code(state, "t2-t1") == "full"


@pytest.mark.parametrize(
    ("takes", "column", "legal"),
    [
        ("single cards", "AH 2H 3H", set()),
        ("single cards", "2H AH", {"t1-f1"}),
        ("groups", "AH 2H", {"t1-f1:2"}),
        ("groups", "AH 2S", set()),
        ("complete runs", "AH 2H", set()),
        ("complete runs", "AH 2S 3H", set()),
        ("complete runs", "KC AH 2H 3H", {"t1-f1:3"}),
    ],
)
def test_what_a_foundation_takes_at_once(takes, column, legal):
    home = pr.Foundations(suits="H", capacity=3, takes=takes)
    assert moves(lay(table(home, Tableau(pick_up=pr.ANY_GROUP)), {"t1": column}), "t1") == legal


@pytest.mark.parametrize(
    ("sources", "givers"),
    [
        (None, "t1 t2 t3 w"),
        (TABLEAU, "t1 t2 t3"),
        ("odd", "t3"),
        ("t1..t2", "t1 t2"),
        (["T2", pr.WASTE], "t2 w"),
        ("t1, w", "t1 w"),
    ],
)
def test_sources_are_named_by_role_group_pile_or_range(sources, givers):
    game = table(Tableau(2), Tableau(name="odd"), Cells(accepts_from=sources))
    state = lay(game, {"t1": "2C", "t2": "3C", "t3": "4C", "w": "5C"})
    assert moves(state) - {"deal"} == {f"{name}-c1" for name in givers.split()}


def test_a_space_may_have_other_sources_than_a_card():
    game = table(Tableau(2, build=ANY_CARD, accepts_from=pr.CELLS, fill_from=pr.WASTE), Cells())
    state = lay(game, {"t1": "2C", "c1": "3C", "w": "4C"})
    assert moves(state) == {"c1-t1", "w-t2", "deal"}


@pytest.mark.parametrize(("take_back", "legal"), [(False, set()), (True, {"f1-c1"})])
def test_take_back_never_goes_from_one_foundation_to_another(take_back, legal):
    game = table(pr.Foundations(2, suits=None, take_back=take_back), Cells())
    assert moves(lay(game, {"f1": "AH"}), "f1") == legal


@pytest.mark.parametrize(
    ("condition", "opens"), [(pr.any_empty, [0, 1, 1]), (pr.all_empty, [0, 0, 1])]
)
def test_a_locked_pile_takes_cards_but_keeps_them(condition, opens):
    game = table(Reserve(2), Cells(2, locked_until=condition(pr.RESERVE)))
    for reserves, is_open in zip([{"r1": "2C", "r2": "3C"}, {"r2": "3C"}, {}], opens, strict=True):
        state = lay(game, {"w": "4C", **reserves}).play("w-c1")
        assert code(state, "c1-c2") == (None if is_open else "locked")


@pytest.mark.parametrize(
    ("piles", "after"),
    [
        ({"w": "2C 3C", "s": "4C 5C"}, ["3C", "2C", "<4C> <5C>"]),
        ({"s": "4C 5C"}, ["5C", "", "<4C>"]),
        ({}, ["", "", ""]),
    ],
)
def test_a_space_is_refilled_from_the_first_pile_that_has_a_card(piles, after):
    state = lay("congress", {"t1": "AC", **piles}, rest="t8")
    assert shown(state.play("t1-f1"), "t1 w s") == after


def test_a_refill_uncovers_or_refills_its_source():
    game = table(Tableau(refill_from="r1"), Reserve(refill_from="r2"), Reserve(), Cells())
    state = lay(game, {"t1": "2C", "r1": "3C", "r2": "<4C> 5C"}).play("t1-c1")
    assert shown(state, "t1 r1 r2") == ["3C", "5C", "4C"]


def stocked(stock, piles, **extras):
    return lay(table(Tableau(3, capacity=3), Reserve(), stock), piles, rest="r1", **extras)


def test_a_draw_turns_cards_one_by_one_and_fewer_at_the_end():
    state = stocked(pr.Stock(draw=3), {"s": "5C 4C 3C 2C"}).play("deal")
    assert shown(state, "s w") == ["<5C>", "2C 3C 4C"]
    assert shown(state.play("deal"), "s w") == ["", "2C 3C 4C 5C"]


def test_a_stock_may_deal_to_a_foundation_whatever_fits():
    assert shown(lay("golf", {"t1": "2C", "f1": "KH", "s": "7S"}).play("deal"), "f1") == ["KH 7S"]


def test_a_round_passes_over_full_piles_and_may_run_short():
    state = stocked(pr.Stock(to=TABLEAU), {"t2": "JH QH KH", "s": "4C 3C 2C"})
    assert shown(play(state, "deal deal"), "t1 t2 t3") == ["2C 4C", "JH QH KH", "3C"]
    full = {f"t{n}": suit(letter, "JQK") for n, letter in enumerate("HSD", 1)}
    assert code(stocked(pr.Stock(to=TABLEAU), {**full, "s": "2C"}), "deal") == "full"


@pytest.mark.parametrize(("barred", "refusal"), [(True, "gap"), (False, None)])
def test_a_gap_may_bar_a_round(barred, refusal):
    state = stocked(pr.Stock(to=TABLEAU, barred_by_gap=barred), {"t1": "KH", "s": "2C"})
    assert code(state, "deal") == refusal


def test_a_stock_may_deal_to_several_wastes():
    state = lay(table(pr.Stock(draw=2), pr.Waste(2)), {"s": "5C 4C 3C 2C"}).play("deal")
    assert shown(state, "w1 w2") == ["2C 4C", "3C 5C"]


def test_a_stock_may_be_locked():
    state = stocked(pr.Stock(locked_until=pr.all_empty(pr.WASTE)), {"s": "3C 2C"}).play("deal")
    assert (code(state, "deal"), code(state.play("w-t1"), "deal")) == ("locked", None)


def test_redeals_are_counted():
    state = stocked(pr.Stock(redeals=2), {"w": "2C"})
    assert shown(state.play("deal"), "s w") == ["<2C>", ""]
    assert [play(state, "deal " * n).redeals_left() for n in range(5)] == [2, 1, 1, 0, 0]
    assert code(play(state, "deal " * 4), "deal") == "no-redeals"


def test_an_empty_waste_cannot_be_redealt():
    state = stocked(pr.Stock(redeals=pr.UNLIMITED), {})
    assert (state.redeals_left(), code(state, "deal")) == (None, "stock-empty")


def test_a_top_up_counts_as_a_redeal():
    state = stocked(pr.Stock(draw=2, redeals=1, redeal=pr.TOP_UP), {"s": "2C", "w": "3C 4C"})
    assert shown(state.play("deal"), "s w") == ["<4C>", "2C 3C"]
    assert code(play(state, "deal deal"), "deal") == "no-redeals"


def test_gathering_without_a_shuffle_keeps_the_order_named():
    redeal = pr.gather("t3..t1", pr.WASTE, then=pr.rounds(1))
    piles = {"t1": "2C 3C", "t3": "<4C> 5C", "w": "6C"}
    state = stocked(pr.Stock(redeals=1, redeal=redeal), piles).play("deal")
    assert shown(state, "t1 t2 t3 s w") == ["4C", "5C", "2C", "<6C> <3C>", ""]


def test_a_game_is_won_when_every_card_is_home():
    homes = {"f1": suit("C"), "f2": suit("S"), "f3": suit("H"), "f4": suit("D")[:-3]}
    state = lay("freecell", homes, rest="t1")
    assert (state.is_won, state.outcome, state.score()) == (False, None, 51)
    assert state.play("t1-f4").outcome == pr.Outcome(1, (52,), "won")
    assert not play(state, "t1-f4 f4-c1").is_won


@pytest.mark.parametrize(("win", "won"), [(pr.any_empty, [0, 1, 1]), (pr.all_empty, [0, 0, 1])])
def test_a_game_may_be_won_by_emptying_piles(win, won):
    state = table(Reserve(2), Cells(2), setup=pr.rounds(1, to="r1 r2"), win=win("r1", "r2")).deal(1)
    assert [play(state, line).is_won for line in ("", "r1-c1", "r1-c1 r2-c2")] == won
