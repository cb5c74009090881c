"""The rules in plain English."""

import dataclasses

import pytest

import patience_rules as pr
from patience_rules.render.prose import sections
from support.games import CORE


def section(game, heading):
    game = pr.get_game(game) if isinstance(game, str) else game
    return " ".join(
        p for title, found in sections(game) if title.startswith(heading) for p in found
    )


@pytest.mark.parametrize("slug", CORE)
def test_the_text_is_the_sections_wrapped(slug):
    game = pr.get_game(slug)
    parts = [game.title, *(part for title, found in sections(game) for part in (title, *found))]
    assert game.describe().split() == " ".join(parts).split()
    assert max(map(len, game.describe().splitlines())) < 80
    assert all(paragraph.endswith(".") for _, found in sections(game) for paragraph in found)


def test_the_rules_are_wrapped_to_any_width_or_not_at_all():
    game = pr.get_game("klondike")
    narrow, whole = game.describe(30), game.describe(None)
    assert narrow.split() == whole.split() == game.describe().split()
    assert max(map(len, narrow.splitlines())) <= 30
    assert all(line.endswith(".") for line in whole.splitlines() if line.startswith(" "))


def test_no_two_games_read_alike():
    games = [pr.get_game(slug) for slug in CORE]
    assert len({str(sections(game)) for game in games}) == len(games)


@pytest.mark.parametrize(
    ("slug", "heading", "words"),
    [
        ("zerline", "Goal", "all 104 cards are on the foundations"),
        ("zerline", "Deal", "five cards to each of the columns, face up. The other 64 cards form"),
        ("zerline", "Foundations", "only a King, in its own suit"),
        ("zerline", "Foundations", "King and Ace are neighbours"),
        ("zerline", "Foundations", "may be taken back"),
        ("zerline", "Tableau", "do not wrap round. An empty column takes only a Queen"),
        ("zerline", "Reserve", "at most four cards. Cards may come from a column."),
        ("zerline", "Stock", "no redeal"),
        ("zerline-queen-high", "Tableau", "run King, Ace, 2, 3, 4, 5, 6, 7, 8, 9, 10, Jack, Queen"),
        ("forty-thieves", "Foundations", "clubs on f1 and f2; spades on f3 and f4"),
        ("rows-of-four", "Stock", "draws nothing in that move. You may redeal twice"),
        ("congress", "Tableau", "top card of the waste, or failing that the stock"),
        ("der-kleine-napoleon", "Foundations", "settles the direction for all of them"),
        ("der-kleine-napoleon", "Cells", "only while at least one of the reserves is empty"),
        ("napoleon", "Cells (c1 and c2)", "only while r2 is empty"),
        ("citadel", "Deal", "fits a foundation goes there instead"),
        ("klondike", "Deal", "seven columns of one to seven cards, face down but for the top card"),
        ("klondike", "Stock", "no limit on redeals"),
        ("yukon", "Tableau", "all the cards on it, in order or not"),
        ("scorpion", "Deal", "with the first three cards of t1 to t4 face down"),
        ("spider", "Foundations", "only a complete run of 13 cards, built down in the same suit"),
        ("spider", "Tableau", "however long, that goes down in the same suit"),
        ("spider", "Stock", "not be dealt while a column is empty"),
        ("spider-2-suits", "Cards", "104 cards: Ace to King of clubs and hearts, four times over"),
        ("eight-off", "Deal", "one card to each of c1, c3, c5 and c7"),
        (
            "canfield",
            "Deal",
            "13 cards face down to the reserve. Deal one card to each of the columns",
        ),
        ("canfield", "Tableau", "or all the face-up cards together, but no other part"),
        ("golf", "Goal", "the columns are all empty, whatever is left"),
        ("golf", "Stock", "onto the foundation. A card dealt need not fit"),
        ("bakers-dozen", "Deal", "swap each King with the deepest card of another rank"),
        ("bakers-dozen", "Tableau", "No card may be played to an empty column"),
        ("la-belle-lucie", "Stock", "shuffles them. Deal across t1 to t18, three cards at a time"),
        ("zolitaire", "Goal", "all 118 letters are locked in words. Wilds left over do not"),
        ("zolitaire", "Tableau", "the start of a word of five letters or more"),
        ("zolitaire", "Tableau", "the stock's next card, unseen, onto an empty column"),
        ("zolitaire", "Stock", "fewer than three cards, 'deal' first turns the waste over beneath"),
        ("zolitaire-low-stress", "Goal", "own piles (the columns, the stock and the waste)"),
        ("zolitaire-low-stress", "Wilds", "starts with two wilds"),
        ("zolitaire-high-stress", "Players", "They share the columns. There are no turns"),
        ("zolitaire-high-stress", "Deal", "The other 55 cards"),
        ("zolitaire-high-stress", "Lock", "Only the player who last added"),
    ],
)
def test_what_the_bundled_games_say(slug, heading, words):
    assert words in section(slug, heading)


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
REDEALS = [pr.TOP_UP, pr.gather("waste"), pr.gather("waste", shuffle=True), pr.gather("t1", "w")]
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
        {"foundations": {"suits": None}},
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
def test_every_word_of_a_declaration_changes_the_description(slug):
    game = pr.get_game(slug)
    seen = {str(sections(game)): "no change"}
    for change in CHANGES[slug]:
        assert seen.setdefault(str(sections(game.variant(**change))), change) is change


def test_a_stock_whose_size_depends_on_the_shuffle_is_not_counted():
    game = pr.get_game("klondike").variant(setup=[pr.rounds(3), pr.pull(pr.ACE)])
    assert "Any cards left form the stock" in section(game, "Deal")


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
    for heading, change in [
        *(("Tableau", {"tableau": {key: rule}}) for key in ("build", "fill", "pick_up")),
        ("Deal", {"setup": [pr.deal_out(), rule]}),
        ("Goal", {"win": rule}),
    ]:
        said = section(freecell.variant(**change), heading)
        assert said.count(words) == 1
        assert "programmers" not in said


def test_a_rule_that_says_nothing_is_named():
    said = section(pr.get_game("freecell").variant(tableau={"fill": Silent()}), "Tableau")
    assert "own rule Silent applies" in said
    assert "size" not in said


def test_a_game_of_runs_does_not_suggest_that_any_group_moves():
    assert "only the first of them has to fit" not in section("whitehead", "Tableau")
    assert "only the first of them has to fit" in section("yukon", "Tableau")


def test_like_piles_are_described_once():
    assert section("british-constitution", "Tableau").count("Build down") == 1
    assert section("calculation", "Foundations").count("may come from another foundation") == 1
    bisley = section("bisley", "Foundations")
    assert (bisley.count("The suits are"), bisley.count("Build up")) == (1, 1)
    assert "For f1, f3, f5 and f7: an empty foundation takes only an Ace" in bisley


@pytest.mark.parametrize(
    ("slug", "heading", "words"),
    [
        (
            "amazons",
            "Foundations",
            "For f1: a foundation takes no card from a column other than t1",
        ),
        ("amazons", "Foundations", "Likewise for f2 to f4, with t2 to t4 in turn in place of t1."),
        ("zodiac", "Foundations", "with f1, f4, f3, f6, f5, f8 and f7 in turn in place of f2."),
        ("heads-and-tails", "Heads", "; for t8, with r8, r7, r6, r5, r4, r3, r2 and r1."),
    ],
)
def test_piles_that_differ_only_in_their_partners_are_described_once(slug, heading, words):
    said = section(slug, heading)
    assert words in said
    assert said.count("Likewise") == 1


def test_a_group_that_leaves_out_one_of_its_own_piles_names_it():
    game = pr.get_game("freecell").variant(tableau={"accepts_from": "t1..t7"})
    assert "may come from a column other than t8." in " ".join(game.describe().split())


def test_a_plural_name_gives_a_singular_noun():
    assert "An empty head pile takes" in section("heads-and-tails", "Heads")
    assert "The joker pile holds" in section("joke-klon", "Jokers")


def test_a_given_name_is_used_in_prose_and_refusals():
    assert "only while the coccyx is empty" in section("backbone", "Backbone")
    refusal = pr.get_game("backbone").deal(1).why_not("r1-t1")
    assert str(refusal) == "backbone pile r1 is locked until the coccyx is empty"


def test_prose_is_silent_on_what_never_happens():
    clock, elevens = (" ".join(pr.get_game(n).describe().split()) for n in ("clock", "elevens"))
    assert "is turned up as soon as" not in clock
    assert "You cannot deal from the stock." in elevens
