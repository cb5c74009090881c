"""Open stocks, uneven deals, redeals that keep their order, and jokers."""

import warnings

import pytest

import patience_rules as pr
from patience_rules.testing import check_game
from support.positions import code, lay, moves, play, shown, suit, table

EIGHT_SPADES = pr.french_deck(suits="S", ranks=range(1, 9))


def test_an_open_stock_shows_its_top_card_after_every_kind_of_move():
    stock = pr.Stock(turn_up=True, redeals=1)
    game = table(pr.Cells(), stock, deck=pr.Deck("AS 2S 3S"))
    state = game.from_piles({"s": "3S 2S AS"})
    assert shown(state, "s") == ["<3S> <2S> AS"]
    assert shown(play(state, "s-c1"), "s c1") == ["<3S> 2S", "AS"]
    assert shown(play(state, "deal"), "s w") == ["<3S> 2S", "AS"]
    assert play(state, "deal deal deal deal").to_piles() == state.to_piles()


def test_a_stock_that_never_draws_says_so():
    state = pr.get_game("strategy").deal(1)
    assert code(state, "deal") == "no-stock"
    assert "w" not in state.piles
    assert pr.moves_for_click(state, "s") == (pr.Move("s", "t1"),)


def test_the_boards_show_an_open_stocks_card():
    state = lay("strategy", {"s": "QH"})
    assert "QH" in str(state)
    assert "Queen of hearts" in state._repr_svg_()


def test_a_hidden_reserve_gives_only_its_last_card():
    state = lay("eagle-wing", {"f1": "7C", "t1": "8C", "t2": "9C", "r1": "<7H> <7S> <2D>"})
    assert code(state, "r1-t3") == "face-down"
    state = play(state, "t1-f1 t2-f1")
    assert shown(state, "t1 t2 r1") == ["2D", "7S", "7H"]
    assert code(state, "r1-f3") is None


@pytest.mark.parametrize(
    "first", [pr.pull(pr.ACE, 2, to=pr.FOUNDATIONS), pr.rounds(5, play_home=True)], ids=repr
)
def test_a_game_opens_again_though_a_card_was_thrown_out_from_beneath_a_foundation(first):
    game = pr.get_game("freecell").variant(setup=[first, pr.throw_out(pr.ACE), pr.deal_out()])
    start = game.deal(1)
    assert start.to_piles()["f1"] == "2C"
    assert game.from_piles(start.to_piles()) == start
    assert pr.History.from_json(pr.History(start).to_json(), game=game).state == start


def test_a_pull_to_a_column_before_cards_are_thrown_out_leaves_the_safe_moves():
    setup = [pr.pull(pr.ACE, to="t1"), pr.throw_out(pr.KING), pr.deal_out(to="t2..t8")]
    start = pr.get_game("freecell").variant(setup=setup).deal(1)
    assert not pr.History(start).autoplay().state.piles["t1"].cards


def test_cards_thrown_out_are_in_no_position():
    game = table(pr.Tableau(8), deck=EIGHT_SPADES, setup=[pr.rounds(1), pr.throw_out(pr.ACE, 8)])
    piles = game.deal(1).to_piles()
    assert [piles[f"t{n}"] for n in range(1, 9)] == ["2S", "", "5S", "", "7S", "4S", "6S", "3S"]
    check_game(game, deals=1, moves=5)
    with pytest.raises(pr.LayoutError, match="the deal throws out AS; leave"):
        game.from_piles(piles | {"t2": "AS"})


@pytest.mark.parametrize("number", [1, 2, 3, 32001])
def test_which_copy_is_pulled(number):
    def stock(deck, *steps):
        game = table(pr.Cells(), deck=deck, setup=steps)
        return [card.text for card in game.deal(number).piles["s"].cards][::-1]

    # The same shuffle, of a deck whose second Ace can be told from the first.
    marked = stock(pr.Deck("AS 2S 3S AH 2S 3S"))
    twins, order = pr.Deck("AS 2S 3S", packs=2), [c.replace("AH", "AS") for c in marked]
    aces = [n for n, card in enumerate(order) if card == "AS"]
    for which, place in [("first", aces[0]), ("last", aces[1]), ("first pack", marked.index("AS"))]:
        left = stock(twins, pr.pull("AS", to="c1", count=1, which=which))
        assert left == order[:place] + order[place + 1 :]


def test_the_last_card_may_set_the_base():
    homes = pr.Foundations(4, build=pr.up(pr.SAME_SUIT, wrap=True), fill=pr.only(pr.BASE))
    setup = [pr.rounds(3), pr.set_base(), pr.pull(pr.BASE, count=1)]
    with warnings.catch_warnings(action="error"):
        game = pr.Game("Fans", piles=[homes, pr.Tableau(17)], setup=setup)
    for number in range(1, 20):
        state = game.deal(number)
        assert [c.rank for n in "1234" for c in state.piles[f"f{n}"].cards] == [state.base]


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ([pr.rounds(1), pr.pull(pr.ACE)], "an earlier step"),
        ([pr.rounds(1), pr.pull(pr.ACE, count=2)], "an earlier step"),
        ([pr.pull(pr.ACE, count=1), pr.pull("AS", to="t1", count=1)], "an earlier step"),
        ([pr.pull(pr.ACE, count=5)], "the deck has only 4"),
    ],
)
def test_a_pull_that_may_find_too_few_warns(setup, cause):
    with pytest.warns(UserWarning, match=f"Test: pull.* may find too few cards, since {cause}"):
        table(pr.Foundations(4), pr.Tableau(3), setup=setup).deal(1)


def test_a_pull_that_is_sure_of_its_cards_does_not_warn():
    with warnings.catch_warnings(action="error"):
        game = table(pr.Foundations(4), pr.Tableau(3), setup=[pr.rounds(1), pr.pull(1, count=1)])
    assert sum(len(game.deal(1).piles[f"f{n}"].cards) for n in "1234") == 1


def test_no_bundled_game_warns():
    with warnings.catch_warnings(record=True, action="always") as caught:
        for name in pr.list_games():
            pr.get_game(name).variant()
    assert [str(warning.message) for warning in caught] == []


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("gather(then=deal_out())", "name the piles to collect first, as in gather(TABLEAU,"),
        (
            "golf(setup=rounds(1, to=CELLS))",
            "setup: in rounds(1, to='cells'), to: this game has no",
        ),
        ("golf(setup=sink(KING, piles='r1'))", "setup: in sink(KING, piles='r1'), piles: this"),
        ("golf(stock={'redeals': 1, 'redeal': gather('t1', then=deal_out(to='t9'))})", "then: in"),
        ("golf(stock={'redeals': 1, 'redeal': gather('t1', then=throw_out(2))})", "opening deal"),
        ("golf(tableau={'dealt_if': all_empty('t1')})", "the stock deals no round to t1"),
        ("golf(foundations={'turn_up': False})", "always lie face up"),
        ("golf(deck={'pack': 'XB XR'})", "jokers need some French cards"),
        ("get_game('canfield').variant(deck=french_deck(jokers=1))", "do not go with BASE"),
        ("Stock(draw=0, redeals=1)", "no waste to turn; use gather()"),
        ("Stock(draw=0, to=TABLEAU)", "with 0 no card is dealt"),
        ("Tableau(refill_count=2)", "say where the cards come from"),
        ("Reserve(turn_up='last')", "give True, False or 'last card'"),
        ("pull(ACE, which='lats')", "did you mean 'last'"),
        ("rounds(1, replace=True)", "give play_home= too"),
        ("throw_out(BASE)", "not BASE"),
        ("jokers_wild(3)", "jokers_wild()"),
        ("french_deck(jokers=3)", "from 0 to 2"),
    ],
)
def test_a_mistake_is_named(source, message):
    names = {name: getattr(pr, name) for name in pr.__all__}
    with pytest.raises(pr.DefinitionError) as caught:
        eval(source, names | {"golf": pr.get_game("golf").variant})
    assert message in str(caught.value)


def test_sending_aces_home_is_not_sending_every_card():
    assert pr.rounds(1, play_home=pr.ACE) != pr.rounds(1, play_home=True)


def test_a_deal_goes_to_the_first_column_when_all_are_empty():
    state = lay("grounds-for-a-divorce", {"s": "2H 3H"}).play("deal")
    assert shown(state, "t1 t2") == ["3H", ""]


def test_a_repack_gives_the_last_pile_what_is_left():
    stock = pr.Stock(draw=0, redeals=1, redeal=pr.repack(pr.TABLEAU, size=3))
    state = table(pr.Tableau(2), stock, deck=EIGHT_SPADES).from_piles(
        {"t1": "AS 2S", "t2": "<3S> 4S 5S 6S 7S 8S"}
    )
    assert shown(state.play("deal"), "t1 t2") == ["8S AS 2S", "3S 4S 5S 6S 7S"]


def test_a_repack_of_many_packs_reports_each_card():
    game = pr.get_game("cruel").variant(
        deck=pr.french_deck(6), foundations={"count": 24}, setup=pr.deal_out()
    )
    history = pr.History(game.deal(1))
    faces = {
        number: card
        for name, numbers in history.card_ids.items()
        for number, card in zip(numbers, history.state.piles[name].cards, strict=True)
    }
    after = history.play("deal")
    for name, numbers in after.card_ids.items():
        assert tuple(faces[number] for number in numbers) == after.state.piles[name].cards


def test_intelligence_sends_aces_home_in_refills_and_redeals():
    state = lay("intelligence", {"t1": "AC", "r1": "<5H> <4H> <AS> <3H>"}, rest="r1")
    assert shown(state.play("t1-f1"), "t1 f2") == ["3H 4H 5H", "AS"]
    for seed in range(5):
        piles = lay("intelligence", {}, rest="r1", seed=seed).play("deal").piles
        fans = [piles[f"t{n}"].cards for n in range(1, 19)]
        assert {len(fan) for fan in fans} == {3}
        assert all(card.rank != pr.ACE for fan in fans for card in fan)
        assert not any(piles["r1"].face_up)
        assert not piles["s"].cards


def test_sly_fox_opens_its_columns_after_every_twenty_cards():
    state = lay("sly-fox", {"f1": "AC", "t1": "2C"})
    for laid in range(41):
        assert (code(state, "t1-f1") is None) == (laid % 20 == 0)
        state = state.play("s-t2")
    assert state.game.from_text(state.to_text()) == state


def test_gate_lets_the_player_choose_a_reserve_and_then_the_waste():
    piles = {"t1": "5H", "r1": "9C", "r2": "9D", "w": "4S"}
    state = lay("gate", piles)
    assert {move for move in moves(state) if move.endswith("-t2")} == {"r1-t2", "r2-t2"}
    assert code(state, "w-t1") is None
    assert code(play(state, "r1-t2 r2-t3"), "w-t4") is None


def test_good_measure_sends_two_aces_home_and_sinks_the_kings():
    for number in range(1, 20):
        piles = pr.get_game("good-measure").deal(number).piles
        assert sum(len(piles[f"f{n}"].cards) for n in "1234") == 2
        for n in range(1, 11):
            kings = [card.rank == pr.KING for card in piles[f"t{n}"].cards]
            assert kings == sorted(kings, reverse=True)


@pytest.mark.parametrize(
    ("name", "heads", "runs"),
    [("salic-law", "K", ["Q", "A23456789TJ"]), ("intrigue", "Q", ["6789TJ", "5432AK"])],
)
def test_a_game_is_won_with_the_heads_of_its_columns_left(name, heads, runs):
    suits = "CSHD" * 2
    piles = {f"t{n}": heads + letter for n, letter in enumerate(suits, 1)}
    homes = [suit(letter, ranks) for ranks in runs for letter in suits]
    piles |= {f"f{n}": cards for n, cards in enumerate(homes, 1)}
    piles["f16"], last = piles["f16"].rsplit(" ", 1)
    piles["t1"] += f" {last}"
    state = pr.get_game(name).from_piles(piles)
    assert not state.is_won
    assert state.play("t1-f16").is_won
