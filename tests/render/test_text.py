"""The board of print(state)."""

import random
import re

import pytest

import patience_rules as pr
from patience_rules.render.text import columns_taken, to_board
from support.games import CORE
from support.hosting import HIDING, wander, with_hidden_cards_shuffled
from support.positions import lay, peak


def test_microsoft_deal_one_reads_as_it_does_everywhere():
    assert str(pr.get_game("freecell").deal(1)).splitlines()[:8] == [
        "FreeCell",
        "",
        "Foundations  f1 (C)  f2 (S)  f3 (H)  f4 (D)",
        "Cells        c1 --   c2 --   c3 --   c4 --",
        "",
        " t1    t2    t3    t4    t5    t6    t7    t8",
        " JD    2D    9H    JC    5D    7H    7C    5H",
        " KD    KC    9S    5S    AD    QC    KH    3H",
    ]


@pytest.mark.parametrize("slug", CORE)
def test_every_pile_and_top_card_shows_within_the_width(slug):
    opening = pr.get_game(slug).deal(3)
    for state in (opening, wander(opening, 40)):
        board = str(state)
        assert board.isascii()
        words = board.split()
        for name, pile in state.piles.items():
            assert name.rpartition(".")[2] in words
            if pile.top and pile.role not in ("stock", "lock"):
                assert re.sub("^T(.)", r"10\1", pile.top.text) in words
        for width in (80, 30):
            fancy = to_board(state, symbols=True, colour=True, width=width)
            assert max(map(columns_taken, fancy.splitlines())) <= width
            plain = re.sub("\x1b\\[[0-9]+m", "", fancy).translate(str.maketrans("♣♠♥♦", "CSHD"))
            assert plain == to_board(state, width=width)


@pytest.mark.parametrize("slug", HIDING)
def test_the_board_gives_no_face_down_card_away(slug):
    state = wander(pr.get_game(slug).deal(5), 3)
    other = with_hidden_cards_shuffled(state, random.Random(2))
    assert other.to_piles() != state.to_piles()
    assert str(other) == str(state)


def test_face_down_cards_can_be_counted():
    assert str(pr.get_game("klondike").deal(1)).count("##") == 21


def rows(state, **options):
    return [" ".join(line.split()) for line in to_board(state, **options).splitlines()]


def test_wings_spread_from_the_middle_or_hang_down_on_a_narrow_page():
    state = pr.get_game("beleaguered-castle").deal(1)
    t1, t5 = (state.to_piles()[name].replace("T", "10").split() for name in ("t1", "t5"))
    assert rows(state)[2:4] == ["t1 f1 t5", " ".join([*reversed(t1), "AC", *t5])]
    assert rows(state, width=30)[2:5] == ["t1 f1 t5", f"{t1[0]} AC {t5[0]}", f"{t1[1]} {t5[1]}"]


def test_a_pyramid_is_set_out_in_rows_and_keeps_its_secrets():
    lines = str(peak().deal(1)).splitlines()[-6:]
    assert lines == [
        "       t1",
        "       ##",
        "    t2    t3",
        "    ##    ##",
        " t4    t5    t6",
        " JC    5D    7H",
    ]


def test_an_open_stock_shows_its_top_card():
    state = peak().deal(1)
    assert f"s  {state.piles['s'].top} (46 cards)" in str(state)


def test_red_suits_are_red_and_black_ones_are_left_alone():
    board = to_board(pr.get_game("freecell").deal(1), symbols=True, colour=True)
    assert "\x1b[31mJ♦\x1b[0m" in board
    assert " J♣ " in board


def test_the_board_shows_base_direction_and_locks():
    state = pr.get_game("der-kleine-napoleon").deal(7)
    assert "base rank 3; foundations building up or down (not settled)" in str(state)
    settled = state.game.from_piles(state.to_piles(), direction="down").play("t1-c1")
    assert "foundations building down" in str(settled)
    assert "c1 locked" in str(settled)


def test_every_view_of_a_position_shows_its_tallies():
    state = pr.get_game("sly-fox").deal(1).play("s-t1").play("s-t2")
    assert state.tallies == pr.player_view(state)["tallies"] == {"laid": 2}
    assert str(state).startswith("Sly Fox - laid 2\n")
    assert "Laid 2" in pr.to_svg(state)
    assert "The tally “laid” is 2." in pr.Language("en").position(state)
    assert pr.get_game("zolitaire-high-stress").deal(1).tallies == {}


def test_piles_in_a_row_share_one_note():
    assert str(pr.get_game("sly-fox").deal(1).play("s-t1")).endswith("\nt1 to t20 locked")


def test_the_board_shows_the_redeals_left():
    state = pr.get_game("la-belle-lucie").deal(1)
    assert "2 redeals left" in str(state)
    assert "1 redeal left" in str(state.play("deal"))
    assert "no redeal left" in str(state.play("deal").play("deal"))


def test_the_waste_shows_the_last_draw_with_its_top_card_last():
    state = pr.get_game("canfield").deal(1).play("deal").play("deal")
    top_three = state.to_piles()["w"].replace("T", "10").split()[-3:]
    assert f"w  {' '.join(top_three)} (6 cards)" in str(state)


def test_words_read_across_and_wilds_are_marked():
    board = str(lay("zolitaire", {"t1": "THAN*", "t2": "FUL", "lock": "JEERS THANKFUl"}))
    assert "t1  T H A N * (a word)\nt2  F U L\nt3  --" in board
    assert "lock  JEERS THANKFUl" in board
    assert "wild  * *\n" in board


def test_the_board_shows_both_players():
    piles = {"t1": "THANK", "p2.lock": "JEERS", "p2.w": "Q"}
    state = lay("zolitaire-high-stress", piles, rest="p1.s", claims={"t1": 2}).play("p1.pass")
    assert re.findall("^(?:Player|Shared).*", str(state), re.MULTILINE) == [
        "Player 1: score 0, passed",
        "Shared",
        "Player 2: score 1",
    ]
    assert "T H A N K (p2's word)" in str(state)
    assert "player 2 wins, 1 to 0" in str(state.play("p2.pass"))
    assert "Player 1: score 0, to move" in str(state.game.variant(turns=True).deal(1))


def test_a_large_game_with_a_long_title_keeps_to_the_width():
    game = pr.Game(
        "漢" * 200,
        deck=pr.french_deck(packs=8),
        piles=[pr.Foundations(32), pr.Tableau(110), pr.Reserve(), pr.Cells(12)],
        setup=[pr.rounds(60, to=pr.RESERVE), pr.deal_out()],
    )
    board = str(game.deal(1))
    assert max(map(columns_taken, board.splitlines())) <= 80
    assert board.count("漢") == 200
    assert len(re.findall(r"\b(?:10|[2-9AJQK])[CSHD]\b", board)) == 8 * 52


def test_a_board_uses_the_names_that_a_game_gives_its_piles():
    game = pr.get_game("freecell").variant(
        cells={"name": "flipper"}, tableau=[pr.Tableau(4, name="left_wing"), pr.Tableau(4)]
    )
    board = str(game.deal(1))
    assert "Flipper      c1 --" in board
    assert "left wing: t1 to t4" in board
    assert "Left wing: t1 to t4; flipper: c1 to c4" in pr.to_svg(game.deal(1))
