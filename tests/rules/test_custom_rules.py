"""Users' own rules, of all five kinds."""

import pickle
import random
from itertools import pairwise

import pytest

import patience_rules as pr
from patience_rules.analysis import solve
from patience_rules.testing import check_game
from support.positions import code, lay, moves, play, shown, table

KLONDIKE = pr.get_game("klondike")


class Within:
    __slots__ = ("gap",)

    def __init__(self, gap):
        self.gap = gap

    def refuse_build(self, offer):
        if abs(offer.cards[0].rank - offer.onto[-1].rank) > self.gap:
            return f"ranks may differ by {self.gap} at most"
        return None


class RedOnly:
    def refuse_fill(self, offer):
        return None if offer.cards[0].colour == "red" else "spaces are for red cards"


class OddCounts:
    def refuse_pick_up(self, offer):
        return None if len(offer.cards) % 2 else "lift an odd number of cards"


class SortFirstColumn:
    def set_up(self, dealer):
        name = dealer.names(pr.TABLEAU)[0]
        dealer.deal(name, pr.Card("KS"), face_down=True)
        for _ in range(2):
            dealer.deal(name)
        dealer.arrange(name, sorted(dealer.pile(name), key=lambda card: card.rank))


class AnyAceHome:
    def is_won(self, board):
        return any(board[f"f{n}"] for n in range(1, 5))


class Step:
    def __init__(self, action):
        self.set_up = action


class Spy:
    """Allows everything, and keeps what it is shown."""

    def __init__(self):
        self.offers = []

    def refuse_build(self, offer):
        self.offers.append(offer)


OWN = {
    "build": KLONDIKE.variant(tableau={"build": Within(2), "pick_up": pr.ANY_GROUP}),
    "fill": KLONDIKE.variant(tableau={"fill": RedOnly()}),
    "pick_up": KLONDIKE.variant(tableau={"pick_up": OddCounts()}),
    "setup": KLONDIKE.variant(setup=[SortFirstColumn(), pr.rounds(1, to="t2..t7")]),
    "win": KLONDIKE.variant(win=AnyAceHome()),
}


@pytest.mark.parametrize("kind", OWN)
def test_a_game_with_an_own_rule_conforms(kind):
    check_game(OWN[kind], deals=1, moves=24)


@pytest.mark.parametrize("kind", OWN)
def test_the_upper_layers_work_with_an_own_rule(kind):
    game = OWN[kind]
    history = pr.History(game.deal(1)).play("deal")
    assert pr.History.from_json(history.to_json(), game).state == history.state
    assert game.title in game.describe()
    assert "t7" in str(history.state)


def test_the_solver_plays_by_own_rules():
    game = table(pr.Tableau(2, fill=RedOnly()), pr.Foundations(4), pr.Waste(), win=AnyAceHome())
    red, black = (lay(game, {"t1": f"AC {card}", "w": "KS"}, rest="w") for card in ("5H", "5S"))
    assert play(red, " ".join(map(str, solve(red, nodes=1000).moves))).is_won
    assert solve(black, nodes=1000).verdict == "unwinnable"


@pytest.mark.parametrize(
    ("kind", "piles", "allowed", "refused", "reason"),
    [
        ("build", {"t1": "5H", "t2": "7H", "t3": "8C"}, "t2-t1", "t3-t1", "ranks may differ by 2"),
        ("fill", {"t1": "5H", "t2": "KC"}, "t1-t3", "t2-t3", "spaces are for red cards"),
        ("pick_up", {"t1": "KC KH 2D"}, "t1-t3:3", "t1-t3:2", "lift an odd number of cards"),
    ],
)
def test_an_own_rule_refuses_in_its_own_words(kind, piles, allowed, refused, reason):
    state = lay(OWN[kind], piles)
    assert (code(state, allowed), code(state, refused)) == (None, "custom")
    with pytest.raises(pr.IllegalMoveError, match=reason):
        state.play(refused)


def test_an_own_step_deals_and_arranges():
    assert shown(OWN["setup"].deal(1), "t1 t2") == ["<2D> JD KS", "9H"]


def test_an_own_win_rule_decides():
    state = lay(OWN["win"], {"t1": "AC"})
    assert (state.is_won, state.play("t1-f1").is_won) == (False, True)


def test_a_rule_is_asked_about_its_own_piles_only_and_sees_no_hidden_card():
    spy = Spy()
    game = table(pr.Tableau(2, build=pr.down()), pr.Reserve(build=spy, accepts_from="t1"))
    state = lay(game, {"t1": "<2C> 5H", "t2": "6S", "r1": "<3C> 9D"})
    assert moves(state) == {"t1-t2", "t1-r1", "deal"}
    (offer,) = spy.offers
    assert (offer.source, offer.target) == ("t1", "r1")
    assert (offer.cards, offer.onto) == ((pr.Card("5H"),), (pr.Card("9D"),))
    assert offer.board["t1"] == (None, pr.Card("5H"))
    assert offer.board["s"] == (None,) * 47


def test_own_rules_are_obeyed_during_the_deal():
    home = pr.Foundations(build=Within(3), fill=RedOnly(), suits=None)
    game = table(home, pr.Tableau(), setup=[pr.pull(4, count=1), pr.rounds(5, play_home=True)])
    assert shown(game.deal(1), "f1 t1") == ["4H 2D 5D", "JD 9H JC"]


def test_a_step_may_look_ahead_and_set_the_base():
    def start(dealer):
        last = dealer.cards[-1]
        dealer.set_base(last.rank)
        (home,) = (name for name in dealer.names(pr.FOUNDATIONS) if dealer.fits(last, name))
        dealer.deal(home, last)

    state = table(pr.Foundations(4, fill=pr.only(pr.BASE)), setup=Step(start)).deal(1)
    assert (state.base, shown(state, "f3")) == (6, ["6H"])


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda dealer: dealer.deal("f1"), "f1 cannot take JD"),
        (lambda dealer: dealer.deal("tableau"), "name one pile"),
        (lambda dealer: dealer.deal("t9"), "no pile 't9'"),
        (lambda dealer: dealer.deal("t1", "AS"), "give the dealer a Card"),
        (lambda dealer: [dealer.deal("t1", pr.Card("AS")) for _ in "12"], "dealt already"),
        (lambda dealer: [dealer.deal("t1") for _ in range(53)], "no card is left"),
        (lambda dealer: dealer.arrange("t1", [pr.Card("AS")]), "exactly the cards of t1"),
        (lambda dealer: dealer.set_base(14), "not a rank"),
    ],
)
def test_a_step_cannot_make_a_wrong_deal(action, message):
    with pytest.raises(pr.DefinitionError, match=message):
        KLONDIKE.variant(setup=Step(action))


@pytest.mark.parametrize("answer", [True, False, ""])
def test_a_rule_that_answers_yes_or_no_is_told_how_to_answer(answer):
    class Terse:
        def refuse_fill(self, offer):
            return answer

    state = lay(KLONDIKE.variant(tableau={"fill": Terse()}), {"t1": "KC"})
    with pytest.raises(pr.DefinitionError, match=r"Terse answered .* None to allow"):
        state.legal_moves()


def test_a_class_is_not_taken_for_a_rule():
    with pytest.raises(pr.DefinitionError, match="with the method refuse_fill"):
        pr.Tableau(fill=RedOnly)


def test_plain_rules_compare_by_what_they_hold():
    def game(gap):
        rule = Spy()
        rule.offers += [Within(gap), rule]
        return table(pr.Tableau(build=rule))

    assert game(1) == game(1) != game(2)
    assert [pickle.loads(pickle.dumps(game(gap))) for gap in (1, 2)] == [game(1), game(2)]


def red_only(offer):
    """Spaces are for red cards."""
    return None if offer.cards[0].colour == "red" else "spaces are for red cards"


def an_ace_is_home(board):
    return bool(board["f1"])


def deal_the_black_ace(dealer):
    dealer.deal("t1", pr.Card("AC"))


@pr.looks_at(spaces=[pr.CELLS, pr.TABLEAU])
def as_far_as_space_allows(offer):
    for below, above in pairwise(offer.cards):
        if below.rank != above.rank + 1 or below.colour == above.colour:
            return "only a run moves"
    spaces = offer.spaces(pr.TABLEAU) - (not offer.onto)
    return None if len(offer.cards) <= (offer.spaces(pr.CELLS) + 1) << max(spaces, 0) else "no room"


def test_a_plain_function_serves_as_a_rule():
    game = KLONDIKE.variant(
        tableau={"fill": red_only}, setup=deal_the_black_ace, win=an_ace_is_home
    )
    assert game.deal(1).play("t1-f1").is_won
    assert str(game.deal(1).why_not("t1-t2")) == "spaces are for red cards"
    assert "Spaces are for red cards." in " ".join(game.describe().split())
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_rule_that_says_what_it_looks_at_is_asked_once_about_each_case():
    offers = []

    @pr.looks_at("t1")
    def spy(offer):
        offers.append(offer)

    state = lay(table(pr.Tableau(3, build=spy, fill=pr.NO_CARD)), {"t1": "5H", "t2": "6S"})
    assert moves(state) == moves(state.play("deal"), "t") | {"deal"} == {"t1-t2", "t2-t1", "deal"}
    assert [(o.source, o.target, list(o.board)) for o in offers[:2]] == [
        ("t1", "", ["t1"]),
        ("", "t1", ["t1"]),
    ]
    assert len(offers) == 4  # And the waste's card on each of the two.


@pytest.mark.parametrize(
    ("peek", "error", "advice"),
    [
        (lambda offer: offer.board["t2"], KeyError, "add it to its looks_at"),
        (lambda offer: offer.spaces("tableau"), pr.DefinitionError, r"looks_at\(spaces="),
    ],
)
def test_a_rule_cannot_look_at_more_than_it_said(peek, error, advice):
    state = lay(table(pr.Tableau(2, fill=pr.looks_at("t1")(peek))), {"t1": "5H"})
    with pytest.raises(error, match=advice):
        state.legal_moves()


def test_the_solver_stays_strong_under_a_rule_that_says_what_it_looks_at():
    game = pr.get_game("freecell").variant(tableau={"pick_up": as_far_as_space_allows})
    check_game(game, deals=1, moves=20)
    assert {solve(game.deal(n), nodes=3000).verdict for n in range(1, 6)} == {"winnable"}


def test_a_kept_answer_does_not_let_a_card_onto_the_foundation_of_another_suit():
    aces = pr.looks_at()(lambda offer: None if offer.cards[0].rank == pr.ACE else "not an Ace")
    game = pr.get_game("freecell").variant(foundations={"fill": aces})
    state = lay(game, {"t1": "AC", "t2": "AH"}, rest="t8")
    assert moves(state, "t1-f") | moves(state, "t2-f") == {"t1-f1", "t2-f3"}


@pytest.mark.parametrize("option", ["build", "fill"])
@pytest.mark.parametrize("join", [lambda rule: rule, lambda rule: pr.only(2) | rule])
@pytest.mark.parametrize("more", [{}, {"capacity": 3}, {"fill_from": "t2"}])
def test_saying_what_a_rule_looks_at_changes_no_move(option, join, more):
    def fussy(offer):
        seen = [offer.cards[0].rank, len(offer.onto), offer.spaces(pr.TABLEAU)]
        seen += [len(offer.board["t1"]), offer.source == "t1", offer.target == "t1"]
        return None if sum(seen) % 3 else "not now"

    def game(rule):
        columns = pr.Tableau(5, pick_up=pr.ANY_GROUP, **{option: join(rule)}, **more)
        deck = pr.french_deck(2, suits="S", ranks=[1, 2, 3, 4])
        piles = [columns, pr.Foundations(2, suits="S")]
        return pr.Game("Fussy", deck=deck, piles=piles, setup=pr.deal_out())

    plain = game(lambda offer: fussy(offer))  # noqa: PLW0108 - looks_at() marks the function
    declared = game(pr.looks_at("t1", spaces=pr.TABLEAU)(fussy))
    choose = random.Random(1).choice
    for number in range(1, 9):
        one, other = plain.deal(number), declared.deal(number)
        for _ in range(40):
            legal = one.legal_moves()
            assert set(legal) == set(other.legal_moves())
            if legal:
                one, other = one.play(move := choose(legal)), other.play(move)


def test_an_own_fill_rule_on_foundations_lets_the_first_card_set_the_base():
    homes = pr.Foundations(4, build=pr.up(pr.SAME_SUIT, wrap=True), fill=red_only)
    state = lay(table(homes, pr.Tableau(2, fill=pr.only(pr.BASE - 1))), {"t1": "6C 7H"})
    assert (state.base, state.play("t1-f3").base) == (None, 7)
    assert code(state.play("t1-f3"), "t1-t2") is None


def test_a_base_that_varies_without_a_wrap_is_warned_of():
    with pytest.warns(UserWarning, match="wrap=True") as caught:
        pr.get_game("canfield").variant(foundations={"build": pr.up(pr.SAME_SUIT)})
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"tableau": {"build": pr.down}}, r"call down .* build=down\(\)"),
        ({"setup": pr.deal_out}, "call deal_out"),
        ({"stock": {"redeal": 2}}, "give redeals=2"),
        ({"foundations": {"fill": pr.only(pr.KING)}}, "wrap=True"),
    ],
)
def test_a_common_slip_is_told_its_cure(changes, advice):
    with pytest.raises(pr.DefinitionError, match=advice):
        KLONDIKE.variant(**changes)
