"""The rules in plain English."""

import dataclasses
import statistics

import pytest

import patience_rules as pr
from support.games import CORE


def text_of(game):
    game = pr.get_game(game) if isinstance(game, str) else game
    return " ".join(game.describe().split()).removeprefix(game.title)


def test_the_median_game_takes_few_words():
    lengths = [len(text_of(slug).split()) for slug in pr.list_games()]
    assert statistics.median(lengths) <= 170


def test_the_rules_are_wrapped_to_any_width_or_not_at_all():
    game = pr.get_game("klondike")
    narrow, whole = game.describe(30), game.describe(None)
    assert narrow.split() == whole.split() == game.describe().split()
    assert max(map(len, narrow.splitlines())) <= 30
    assert all(line.endswith(".") for line in whole.splitlines() if line.startswith(" "))


def test_no_two_games_read_alike():
    games = [pr.get_game(slug) for slug in CORE]
    assert len({text_of(game) for game in games}) == len(games)


@pytest.mark.parametrize(
    ("slug", "words"),
    [
        ("zerline", "Deal five cards to each of the columns, face up. The other 64 cards form"),
        ("zerline", "up in suit, turning the corner, from King to Queen"),
        ("zerline", "Only a Queen may fill an empty column"),
        ("zerline", "The reserve holds at most four cards"),
        ("rows-of-four", "you may do so twice"),
        ("congress", "from the waste, or else the stock"),
        ("der-kleine-napoleon", "settles the direction"),
        ("citadel", "fits a foundation goes there"),
        ("klondike", "one card in the first and one more in each after it"),
        ("yukon", "all the cards on it, in order or not"),
        ("scorpion", "one card from the stock to each of columns 1 to 3"),
        ("spider", "You may not deal while a column is empty"),
        ("freecell", "by way of the cells"),
        ("canfield", "Deal one card to a foundation; its rank is the base rank"),
        ("golf", "onto the foundation. It need not fit"),
        ("aces-up", "only four cards are left"),
        ("pyramid", "a Jack 11, a Queen 12"),
        ("maze", "form a ring"),
        ("montana", "in each row only if it is one rank higher than the card in the pile before"),
        ("rouge-et-noir", "Foundations 1 to 4 are shared equally among the suits"),
        ("interregnum", "from a column, unless the receiving pile holds at most 11 cards"),
        ("grandfathers-clock", "shows its hour"),
        ("la-belle-lucie", "three cards to each of columns 1 to 17 and one card to column 18"),
        ("calculation", "may also take a card from another foundation"),
        ("napoleons-tomb", "in the order 6, 5, 4, 3, 2, Ace, and round again."),
        ("union-square", "5, 4, 3, 2, Ace. The foundations each hold at most 26 cards"),
        ("kings-audience", "it and the card there are a King and a Queen of the same suit"),
        ("salic-law", "You win when foundations 9 to 16 each hold at least 11 cards"),
        ("sly-fox", "Keep a tally “laid”, which starts at 0. Play"),
        ("three-shuffles-and-a-draw", "Keep a tally “draws”, which starts at 1."),
        ("fifteens", "the reserve shows a 10, a Jack, a Queen and a King, or whenever no"),
        ("zolitaire", "the start of a word of five or more letters"),
        ("zolitaire-high-stress", "They share the columns. There are no turns"),
    ],
)
def test_what_the_bundled_games_say(slug, words):
    assert text_of(slug).count(words) == 1


RULES = [pr.up(), pr.up_or_down(), pr.one_way(), pr.same_rank(), pr.down(by=2), pr.down(wrap=True)]
RULES += [pr.any_rank(pr.SAME_SUIT)]
RULES += [pr.down(suits) for suits in (pr.ANY_SUIT, pr.SAME_SUIT, pr.SAME_COLOUR, pr.OTHER_SUIT)]
RULES += [pr.down(lowest=5)]
FILLS = [pr.ANY_CARD, pr.NO_CARD, pr.only(2, 3)]
GRIPS = [pr.TOP_CARD, pr.ANY_GROUP, pr.TOP_OR_WHOLE, *map(pr.runs, RULES[:2] + RULES[3:])]
STEPS = [
    # Dealing whole rounds from the right changes which card goes where, and no rule.
    *(pr.rounds(2, **{flag: True}) for flag in ("face_down", "play_home")),
    *(pr.rounds(2), pr.rounds(2, at_a_time=2), pr.rounds(2, face_down="t1"), pr.rounds(2, to="t1")),
    *(pr.triangle(), pr.triangle(2), pr.triangle(tallest="left"), pr.heights(1, 1, 1, 1, 0, 0, 2)),
    *(pr.deal_out(), pr.deal_out(at_a_time=2), pr.sink(2), pr.sink(2, piles="t1")),
    *(
        pr.pull(1),
        pr.pull(1, count=1),
        pr.pull(1, count=2),
        pr.pull("AS"),
        pr.pull(1, to="tableau"),
    ),
    *(pr.set_base(), pr.reverse_pack()),
]
REDEALS = [pr.TOP_UP, pr.gather("waste", shuffle=True), pr.gather("t1", "w")]
CHANGES = {
    "klondike": [
        *({"tableau": {"build": rule}} for rule in RULES),
        *({"tableau": {"build": rule, "pick_up": pr.TOP_CARD}} for rule in FILLS[:2]),
        *({"tableau": {"fill": rule}} for rule in FILLS),
        *({"tableau": {"pick_up": rule}} for rule in GRIPS),
        *({"tableau": {key: "waste"}} for key in ("accepts_from", "fill_from", "refill_from")),
        {"tableau": {"capacity": 20}},
        {"tableau": {"suits": "HS"}},
        {"tableau": {"takes": "single cards"}},
        *({"waste": {"locked_until": c("t1", "t2")}} for c in (pr.all_empty, pr.any_empty)),
        {"waste": {"capacity": 3}},
        {"waste": {"accepts_from": "stock"}},
        {"foundations": {"takes": "groups"}},
        {"foundations": {"takes": "complete runs"}},
        {"foundations": {"take_back": False}},
        {"foundations": {"fill": pr.only(pr.BASE), "build": {"wrap": True}}},
        {"foundations": {"fill": pr.only(pr.BASE + 1), "build": {"lowest": pr.BASE + 1}}},
        *({"stock": {"draw": draw, "to": to}} for draw in (2, 3) for to in ("waste", "tableau")),
        *({"stock": {"redeals": count}} for count in (0, 1, 5)),
        *({"stock": {"redeal": redeal}} for redeal in REDEALS),
        {"stock": {"redeal": pr.gather("waste", then=pr.rounds(1))}},
        {"stock": {"to": "tableau", "barred_by_gap": True}},
        {"stock": {"to": "tableau"}},
        {"stock": {"locked_until": pr.all_empty("t1")}},
        *({"setup": step} for step in STEPS),
        *({"win": goal("tableau")} for goal in (pr.all_empty, pr.any_empty)),
        {"deck": pr.french_deck(ranks=[1, *range(7, 14)])},
        {"deck": pr.Deck(pr.french_deck().pack[:-1])},
    ],
    "zolitaire-low-stress": [
        {"turns": True},
        {"win": pr.highest_score(play_on=True)},
        {"deck": {"wilds": 0}},
        {"wilds": {"owned": False}},
        {"wilds": {"locked_until": pr.all_empty("s")}},
        {"lock": {"accepts_from": "t1"}},
        {"tableau": {"build": pr.spelling(shortest=4)}},
        {"tableau": {"build": pr.spelling(honour=True)}},
        {"tableau": {"build": pr.spelling(pr.WordList(["thank"]))}},
    ],
}


@pytest.mark.parametrize("slug", CHANGES)
def test_every_term_of_a_declaration_changes_the_description(slug):
    game = pr.get_game(slug)
    seen = {text_of(game): "no change"}
    for change in CHANGES[slug]:
        assert seen.setdefault(text_of(game.variant(**change)), change) is change


def test_a_stock_whose_size_depends_on_the_shuffle_is_not_counted():
    game = pr.get_game("klondike").variant(setup=[pr.rounds(3), pr.pull(pr.ACE)])
    assert "The rest form the stock" in text_of(game)


class Documented:
    """Only even cards
    will do

    This paragraph is for programmers.
    """  # noqa: D205, D415 - as users write them

    def refuse_build(self, offer):
        return None

    refuse_fill = refuse_pick_up = set_up = refuse_build

    def is_won(self, board):
        return False


class Described(Documented):
    description = "only odd cards will do."


@dataclasses.dataclass
class Silent(pr.FillRule):
    size: int = 1

    def refuse_fill(self, offer):
        return None


@pytest.mark.parametrize(
    ("rule", "words"),
    [(Documented(), "Only even cards will do."), (Described(), "Only odd cards will do.")],
)
def test_rules_of_the_users_own_speak_for_themselves(rule, words):
    freecell = pr.get_game("freecell")
    changes = [{"tableau": {key: rule}} for key in ("build", "fill", "pick_up")]
    for change in [*changes, {"setup": [pr.deal_out(), rule]}, {"win": rule}]:
        said = text_of(freecell.variant(**change))
        assert said.count(words) == 1
        assert "programmers" not in said


def test_a_rule_that_says_nothing_is_named():
    said = text_of(pr.get_game("freecell").variant(tableau={"fill": Silent()}))
    assert "own rule Silent applies" in said
    assert "size" not in said


def test_like_piles_are_described_once():
    assert text_of("british-constitution").count("down") == 1
    assert "no card from any of the columns but its partner" in text_of("amazons")
    assert "only from a column or its partner among the reserves" in text_of("interregnum")
    assert text_of("salic-law").count("its partner among the columns") == 1  # f9 has t1.
    assert text_of("zodiac").count("takes cards only from the") == 2
    assert text_of("heads-and-tails").count("Refill") == 2


def test_reserves_asked_in_another_order_are_not_called_the_nearest():
    def game(order):
        suppliers = [[f"r{r}" for r in order(n)] for n in range(1, 5)]
        piles = [pr.Foundations(4), *(pr.Tableau(1, refill_from=keys) for keys in suppliers)]
        return pr.Game("Fed", piles=[*piles, pr.Reserve(4)], setup=pr.deal_out(to=pr.RESERVE))

    later_first = game(lambda n: sorted([4, 3, 2, 1], key=lambda r: abs(r - n)))
    earlier_first = game(lambda n: sorted([1, 2, 3, 4], key=lambda r: abs(r - n)))
    assert text_of(later_first).count("Refill") == 1
    assert "column 2 at once with one card from the first of reserves 2, 1, 3 and 4" in text_of(
        earlier_first
    )


def test_a_given_name_is_used_in_prose_and_refusals():
    assert "only while the coccyx pile is empty" in text_of("backbone")
    refusal = pr.get_game("backbone").deal(1).why_not("r1-t1")
    assert str(refusal) == "backbone pile 1 is locked until the coccyx pile is empty"


NOT_ACE = ~pr.only(pr.ACE)
RED = pr.only(suits="HD")


@pytest.mark.parametrize(
    ("takes", "words"),
    [
        (pr.pairs(pr.same_rank() & NOT_ACE), ": two cards of the same rank (none of them an Ace)."),
        # Only one of the two need be red, and only the higher a 7.
        (pr.pairs(pr.same_rank() & RED), ": a card and another, if it is a red card and it has"),
        (pr.pairs(pr.up() & pr.only(7)), "if it is a 7 and it is one rank higher than the other"),
        (pr.pairs(pr.only(pr.KING)), ": a King and any card."),
        (
            pr.pairs(pr.adding_to(11) & ~pr.any_rank(pr.SAME_COLOUR)),
            ": two cards of different colours that total 11.",
        ),
        (pr.sets(pr.same_rank() & RED, size=2), "of the same rank (each of them a red card)"),
        (pr.sets(~pr.same_rank(), size=3), "it differs in rank from the one before"),
        (pr.sets(pr.any_rank(pr.OTHER_SUIT), size=3), "it differs in suit from the one before"),
    ],
)
def test_joined_rules_for_discards_are_said_plainly(takes, words):
    assert words in text_of(pr.get_game("nestor").variant(foundations={"takes": takes}))


@pytest.mark.parametrize(
    ("option", "rule", "words"),
    [
        (
            "fill",
            NOT_ACE & ~pr.only(pr.KING, suits="S"),
            "but an Ace or the King of spades may",
        ),
        ("build", pr.down() & NOT_ACE, "only if it is not an Ace."),
        ("build", pr.down() & ~pr.onto(pr.only(5, 9)), "if the card beneath is not a 5 or a 9."),
        ("fill", pr.matching(pr.ANY_CARD, "t1"), "if the top card of column 1 is there, face up."),
        ("fill", pr.matching(RED, "t1"), "it is a red card and the top card of column 1 is there"),
        ("locked_until", ~pr.in_order(pr.TABLEAU), "while some card in a column does not lie"),
        (
            "locked_until",
            ~pr.in_order(cards=4),
            "other than a run of four cards, built down",
        ),
        ("locked_until", ~pr.adding_to(15, piles=pr.CELLS), "in the cells do not total 15."),
    ],
)
def test_joined_rules_for_columns_are_said_plainly(option, rule, words):
    assert words in text_of(pr.get_game("freecell").variant(tableau={option: rule}))


def test_a_rule_for_some_piles_of_a_kind_is_said_of_each():
    assert "Each of columns 1 to 8 takes cards only from" in text_of("british-constitution")
