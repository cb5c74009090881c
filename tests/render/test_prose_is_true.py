"""The text of the rules is held to the moves that the engine allows."""

import itertools
import random
import re
from contextlib import suppress

import attrs
import pytest

import patience_rules as pr
from support.positions import lay, suit
from support.small_games import games_with, small_game
from support.vocabulary import use_id, uses

SUITS = {
    "regardless of suit": lambda a, b: True,
    "in suit": lambda a, b: a.suit == b.suit,
    "in the same colour": lambda a, b: a.colour == b.colour,
    "in alternating colours": lambda a, b: a.colour != b.colour,
    "in any other suit": lambda a, b: a.suit != b.suit,
}
STEPS = {"up": {1}, "down": {-1}, "up or down": {1, -1}}
BUILDING = re.compile(
    rf"Build the columns (up or down|up|down) ({'|'.join(SUITS)})(, turning the corner)?\."
)


def text_of(game):
    return " ".join(game.describe().split())


def as_read(text):
    """What a reader takes the columns' build rule to be."""
    way, suits, wraps = BUILDING.search(text).groups()
    steps = STEPS[way] | {-12 * step for step in STEPS[way] if wraps}
    return lambda card, top: card.rank - top.rank in steps and SUITS[suits](card, top)


def test_columns_are_built_as_the_text_says():
    cards = [pr.Card(rank + suit) for rank in "A26QK" for suit in "CSH"]
    read = set()
    for game in map(pr.get_game, pr.list_games()):
        groups = [group for group in game.piles if group.role == pr.TABLEAU]
        if game.deck.alphabet or not BUILDING.search(text := text_of(game)):
            continue
        if (rule := (groups[0].build, BUILDING.search(text).group())) in read:
            continue
        read.add(rule)
        pair = [pr.Tableau(2, build=groups[0].build), pr.Reserve()]
        table, allows = (
            pr.Game("Two", piles=pair, win=pr.all_empty("r1"), setup=pr.deal_out(to="r1")),
            as_read(text),
        )
        for card, top in itertools.permutations(cards, 2):
            state = lay(table, {"t1": card.text, "t2": top.text}, rest="r1")
            assert (not state.why_not("t1-t2")) == allows(card, top), (game.slug, card, top)
    assert len(read) >= 10


def play_differs(game, other):
    """Whether random play from one deal finds a difference in the moves or the win."""
    for number in (1, 2, 3):
        chance, states = random.Random(number), (game.deal(number), other.deal(number))
        for _ in range(40):
            if states[0].to_piles() != states[1].to_piles():
                break
            seen = [(set(state.legal_moves()), state.is_won) for state in states]
            if seen[0] != seen[1]:
                return True
            if not (moves := list(states[0].legal_moves())):
                break
            move = chance.choice(moves)
            states = [state.play(move) for state in states]
            if states[0].to_piles() != states[1].to_piles():
                return True
    return False


def with_one_pile_changed(game, chance, **options):
    """A game in which one column, somewhere along the row, has other rules."""
    piles = list(game.piles)
    place = next(n for n, group in enumerate(piles) if group.role == pr.TABLEAU)
    group = piles[place]
    before = chance.randrange(group.count)
    counts = [(before, {}), (1, options), (group.count - before - 1, {})]
    piles[place : place + 1] = [attrs.evolve(group, count=n, **o) for n, o in counts if n]
    return attrs.evolve(game, piles=piles)


@pytest.mark.parametrize(
    "options",
    [
        {"build": pr.up(pr.SAME_SUIT) | pr.same_rank()},
        {"fill": pr.only(2)},
        {"pick_up": pr.ANY_GROUP},
        {"accepts_from": "t1"},
        {"take_back": False, "pick_up": pr.TOP_CARD},
        {"locked_until": pr.holding("f1", at_least=1)},
        {"closed_until": pr.holding("f1", at_least=1)},
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_rule_that_differs_along_a_row_shows_in_the_text(options):
    differing = 0
    for seed in range(15):
        game = small_game("klondikes", seed)
        try:
            other = with_one_pile_changed(game, random.Random(seed), **options)
        except pr.DefinitionError:
            continue
        if play_differs(game, other):
            differing += 1
            assert text_of(game) != text_of(other), other
    assert differing


@pytest.mark.parametrize(("sample", "option"), uses(), ids=use_id)
def test_a_term_that_changes_the_play_changes_the_text(sample, option):
    for game in games_with(sample, option, 4):
        text = text_of(game)
        assert not re.search(r"[{}\[\]]|\b([a-z]+) \1\b| [.,]", text), text
        for other in without_option(game, option):
            assert text_of(other) != text or not play_differs(game, other), game


def without_option(game, option):
    """The games that come of leaving an option to its default."""
    if option in ("win", "also"):
        with suppress(pr.DefinitionError):
            yield attrs.evolve(game, **{option: pr.ALL_HOME if option == "win" else ()})
    for place, group in enumerate(game.piles):
        plain, piles = getattr(type(group)(), option, None), list(game.piles)
        if getattr(group, option, None) != plain:
            with suppress(pr.DefinitionError):
                piles[place] = attrs.evolve(group, **{option: plain})
                yield attrs.evolve(game, piles=piles)


def emptying(**options):
    return {"also": pr.when(then=pr.send("t1", "t2", count="all", **options), move_from="t3")}


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        (
            {"foundations": {"accepts_from": pr.CELLS}},
            {"foundations": {"accepts_from": pr.CELLS, "fill_from": [pr.CELLS, pr.TABLEAU]}},
            "An empty foundation may also take a card from a column.",
        ),
        ({}, {"foundations": {"fill_from": ()}}, "An empty foundation stays empty."),
        (emptying(), emptying(card=1), "card 2 from the bottom of column 1 to column 2, as often"),
        (
            {"tableau": {"build": pr.matching(pr.same_rank(), "c1")}},
            {"tableau": {"build": pr.matching(pr.same_rank(), "c1", card=-2)}},
            "the second card from the top of cell 1",
        ),
    ],
)
def test_rules_that_are_nearly_alike_are_told_apart(one, other, words):
    freecell = pr.get_game("freecell").variant(win=pr.all_empty("t8"))
    one, other = freecell.variant(**one), freecell.variant(**other)
    assert play_differs(one, other)
    assert words in text_of(other)
    assert words not in text_of(one)


def test_a_foundation_that_may_go_round_twice_is_said_to_have_no_limit():
    game = pr.get_game("deuces").variant(foundations={"capacity": None})
    state = lay(game, {"f1": suit("C", "23456789TJQKA"), "t1": "2C"})
    assert not state.why_not("t1-f1")
    assert "There is no limit to the cards on a foundation." in text_of(game)


@pytest.mark.parametrize("capacity", [3, 4])
def test_a_list_of_ranks_is_said_to_go_round_only_if_it_can(capacity):
    rules = {"build": pr.by_ranks(1, 3, 5), "suits": None, "capacity": capacity}
    game = pr.get_game("freecell").variant(foundations=rules, win=pr.all_empty("t8"))
    goes_round = not lay(game, {"f1": "AC 3C 5C", "t1": "AH"}, rest="t8").why_not("t1-f1")
    assert goes_round == (capacity == 4)
    assert ("Ace, 3, 5, and round again" in text_of(game)) == goes_round


def test_an_unshuffled_redeal_says_from_which_end_it_pulls_a_card():
    def pulling(which):
        steps = [pr.pull(pr.KING, to="t1", count=1, which=which), pr.deal_out()]
        stock = pr.Stock(draw=0, redeals=1, redeal=pr.gather(pr.TABLEAU, then=steps))
        return pr.get_game("freecell").variant(stock=stock)

    first, last = pulling("first"), pulling("last")
    assert first.deal(1).play("deal").to_piles() != last.deal(1).play("deal").to_piles()
    assert "a King (sought from the far end" in text_of(last)
    assert "far end" not in text_of(first)


def test_a_space_that_only_its_own_pile_could_fill_stays_empty():
    game = pr.get_game("freecell").variant(tableau={"fill_from": "t1"})
    assert lay(game, {"t2": "KS"}, rest="t8").why_not("t2-t1")
    assert "A space in column 1 stays empty." in text_of(game)


def test_a_step_that_follows_a_choice_is_said_to_be_taken_either_way():
    steps = [pr.when(pr.all_empty("c1"), then=pr.send("t2", "c1")), pr.send("t3", "t4")]
    game = pr.get_game("freecell").variant(also=pr.when(then=steps, move_from="t1"))
    before = game.deal(1)
    assert before.play("t1-c1").piles["t4"].top == before.piles["t3"].top
    assert (
        "After each move from column 1, do as follows. If cell 1 is empty, move the top card of "
        "column 2 to cell 1. In any case, move the top card of column 3 to column 4."
    ) in text_of(game)


def test_totals_in_a_row_are_said_as_a_span():
    light = pr.adding_to(*range(1, 21), piles=pr.CELLS) | pr.all_empty(pr.CELLS)
    game = pr.get_game("freecell").variant(cells={"closed_until": light})
    assert "the face-up cards in the cells total 1 to 20" in text_of(game)


def test_a_group_used_twice_is_two_shapes():
    peak = pr.Tableau(6, shape=pr.pyramid(), capacity=1, accepts_from=())
    piles = [pr.Discards(takes=pr.pairs(total=13, alone=pr.KING)), peak, peak, pr.Stock()]
    text = text_of(pr.Game("Twins", piles=piles, setup=pr.rounds(1)))
    assert "places 1 to 6 in rows of 1, 2 and 3" in text
    assert "places 7 to 12 in rows of 1, 2 and 3" in text


def test_a_proviso_is_said_again_for_each_pile_that_has_it():
    # Foundations 2, 3 and 4 each wait for the one before, though their other rules differ.
    assert text_of(pr.get_game("moojub")).count("only if the pile before holds at least one") == 5


def test_deals_that_are_told_alike_leave_the_same_cards_face_up():
    steps = [
        pr.rounds(1),
        pr.rounds(1, face_down=True),
        pr.rounds(1, face_down="t1"),
        pr.rounds(1, play_home=True, replace=True),
        pr.rounds(1, to="t2", face_down=True, play_home=True, replace=True),
    ]
    told = {}
    for setup in itertools.product(steps, repeat=3):
        game = pr.Game("Two", piles=[pr.Foundations(4), pr.Tableau(2), pr.Stock()], setup=setup)
        facing = [game.deal(1).piles[key].face_up for key in ("t1", "t2")]
        assert told.setdefault(text_of(game), facing) == facing, setup


def test_a_deal_that_ends_face_down_says_that_the_top_cards_turn_up():
    game = pr.get_game("freecell").variant(setup=pr.deal_out(face_down=True))
    assert game.deal(1).piles["t1"].face_up[-2:] == (False, True)
    assert "face down. Turn up any face-down card on top of the columns." in text_of(game)


def test_a_pile_that_is_bound_to_a_suit_is_not_said_to_take_any_card():
    game = pr.get_game("freecell").variant(cells={"suits": "DHSC"})
    assert [str(move) for move in game.deal(1).legal_moves() if move.source == "t1"] == ["t1-c3"]
    assert "Cell 3 holds one card: a spade." in text_of(game)
    assert "any one card" not in text_of(game)


def test_a_condition_that_each_pile_must_meet_is_said_once():
    each = [pr.all_empty(f"t{n}") | pr.holding(f"t{n}", at_least=13) for n in range(1, 9)]
    text = text_of(pr.get_game("freecell").variant(win=pr.all_of(*each)))
    assert text.count("at least 13 cards") == 1
    assert "for each of the columns, that pile is empty, or" in text


def test_covered_cards_are_called_face_down_only_if_they_all_are():
    pyramid = pr.get_game("pyramid")
    every, one = (pyramid.variant(setup=pr.rounds(1, face_down=piles)) for piles in (True, "t1"))
    assert "face down where they are covered" in text_of(every)
    assert "the first card in place 1 face down" in text_of(one)


def test_a_group_that_may_not_mix_two_orders_is_told_from_one_that_may():
    ways = pr.up(pr.SAME_SUIT), pr.same_rank()
    games = [
        pr.get_game("freecell").variant(tableau={"pick_up": rule})
        for rule in (pr.runs(*ways), pr.runs(ways[0] | ways[1]))
    ]
    apart, mixed = (lay(game, {"t1": "5H 6H 6S"}, rest="t8").why_not("t1-t2:3") for game in games)
    assert "by equal rank throughout or up in suit throughout" in str(apart)
    assert mixed is None
    assert text_of(games[0]) != text_of(games[1])


def test_a_complete_run_that_turns_the_corner_is_told_where_to_start():
    game = pr.get_game("spider").variant(foundations={"build": pr.down(pr.SAME_SUIT, wrap=True)})
    assert "Start the foundations with a King." in text_of(game)
