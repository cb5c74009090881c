"""The quick ways to deal, list and play give what the plain ways do."""

import contextlib

import attrs
import pytest

import patience_rules as pr
from patience_rules.engine.snapshot import matrix_of, position_of, rules_of
from patience_rules.internal import compiled_game
from patience_rules.testing import check_game
from support.composer import Composer
from support.playouts import positions


def assert_deals_alike(game):
    """A trial deal carries out every step card by card."""
    dealer = compiled_game(game).dealer
    for number in (1, 2, 3, 40_000):
        try:
            plain = dealer.deal(number, number < 32_000, is_trial=True)
        except pr.DefinitionError:  # Only a trial minds a pull that finds no place.
            continue
        assert dealer.deal(number, number < 32_000, is_trial=False) == plain, game.slug


def test_every_bundled_game_deals_as_its_steps_say():
    for name in pr.list_games():
        assert_deals_alike(pr.get_game(name))


def test_random_games_deal_as_their_steps_say():
    games = []
    for seed in range(150):
        with contextlib.suppress(pr.DefinitionError):
            games.append(Composer(seed).game())
    assert len(games) > 15
    for game in games:
        assert_deals_alike(game)


def test_one_card_is_dealt_to_one_pile():
    game = pr.Game(
        "One card",
        deck=pr.Deck([pr.Card("AS")]),
        piles=[pr.Tableau(1), pr.Cells(1)],
        setup=pr.deal_out(),
        win=pr.all_empty("t1"),
    )
    assert game.deal(2).to_piles() == {"t1": "AS", "c1": ""}


@pytest.mark.parametrize("pick_up", [pr.TOP_CARD, pr.runs()], ids=["top cards", "runs"])
@pytest.mark.parametrize("targets", [8, 9, 16, 17, 32, 33, 64, 65])
def test_moves_are_listed_at_every_width_of_a_row(targets, pick_up):
    game = pr.Game(
        "Wide",
        piles=[pr.Foundations(4), pr.Tableau(targets - 4, build=pr.down(), pick_up=pick_up)],
        setup=pr.deal_out(),
    )
    assert len(rules_of(game.deal(1)).acceptance.columns) == targets
    *_, state = filter(pr.State.legal_moves, positions(game, deals=(1, 2, 3), moves=6))
    tried = (
        pr.Move(name, target, count)
        for name, pile in state.piles.items()
        for target in state.piles
        for count in range(1, len(pile.cards) + 1)
    )
    assert set(state.legal_moves()) == {move for move in tried if not state.why_not(move)}


@pytest.mark.parametrize(
    "name", ["british-constitution", "fortunes-favor", "spider", "golf", "cruel", "terrace"]
)
def test_an_updated_matrix_is_that_of_the_position(name):
    for state in positions(pr.get_game(name), deals=(1, 2), moves=80):
        assert matrix_of(state) == rules_of(state).matrix(position_of(state))


def test_a_state_is_frozen_however_it_was_made():
    dealt = pr.get_game("freecell").deal(1)
    for state in (dealt, dealt.play("t1-c1")):
        assert type(state) is pr.State
        for name in ("piles", "game", "base", "anything"):
            with pytest.raises(AttributeError):
                setattr(state, name, None)


def gaps(*piles, **others):
    row = pr.Tableau(
        10, fill=pr.after(pr.up(pr.ANY_SUIT), first=pr.ACE), capacity=1, shape=pr.grid(5)
    )
    return pr.Game(
        "Small Gaps",
        deck=pr.french_deck(ranks=[1, 2]),
        piles=[attrs.evolve(row, **others.pop("row", {})), *piles],
        setup=others.pop("setup", pr.rounds(1, to="t2..t9")),
        win=pr.all_empty("t5 t10"),
        **others,
    )


@pytest.mark.parametrize(
    "game",
    [
        gaps,
        lambda: gaps(pr.Foundations(4), row={"accepts_from": "tableau"}),
        lambda: gaps(also=pr.when(then=pr.tally("moves", add=1), move_from="tableau")),
        lambda: gaps(also=pr.when(pr.holding("t1", at_least=1), then=pr.send("t1", "t10"))),
        lambda: gaps(
            pr.Stock(draw=0), row={"refill_from": "stock"}, setup=pr.rounds(1, to="t2 t5")
        ),
    ],
    ids=["plain", "foundations", "after a move", "whenever", "refills"],
)
def test_filling_a_gap_has_all_its_consequences(game):
    check_game(game(), deals=4, moves=20)


@pytest.mark.parametrize(("cell", "moves"), [("", ["t1-t2", "t2-t1"]), ("2C", [])])
def test_a_move_of_the_games_own_is_listed_only_if_its_first_step_can_be_taken(cell, moves):
    game = pr.Game(
        "Capture",
        deck=pr.Deck([pr.Card("AS"), pr.Card("AH"), pr.Card("2C")]),
        piles=[pr.Tableau(3, accepts_from=()), pr.Cells(1, accepts_from=(), take_back=False)],
        setup=pr.deal_out(),
        also=pr.allow("tableau", "tableau", pr.same_rank(), then=pr.send("target", "c1")),
        win=pr.all_empty("t1"),
    )
    state = game.from_piles({"t1": "AS", "t2": "AH", "t3": "" if cell else "2C", "c1": cell})
    assert [str(move) for move in state.legal_moves()] == moves
