"""What a refusal says of a pile, or of every pile of a kind, is held to the legal moves."""

import random
import re
from typing import NamedTuple

import pytest

import patience_rules as pr
from support.hosting import walk
from support.positions import lay
from support.small_games import games_with
from support.vocabulary import use_id, uses

BUILDING = "it is one rank lower than the card beneath and of the other colour"
NOUNS = {"foundation": "f", "column": "t", "place": "t", "pile": "t", "cell": "c", "reserve": "r"}
PILES = rf"(?:(?:an?|the|an empty) ({'|'.join(NOUNS)})|(?:a space in )?({'|'.join(NOUNS)}) (\d+))"


class Played(NamedTuple):
    """A legal move, and the height of the pile that it goes to, before and after."""

    source: str
    target: str
    count: int
    height: int
    after: int


def seen_in(game, deals=3, length=50):
    """The legal moves of some random play, and the refusals of other moves."""
    chance, played, refusals = random.Random(1), set(), {}
    for number in range(1, deals + 1):
        for state in walk(game.deal(number), length, seed=number):
            piles, between = state.piles, [move for move in state.legal_moves() if move.target]
            for m in chance.sample(between, min(4, len(between))):
                heights = (len(each[m.target].cards) for each in (piles, state.play(m).piles))
                played.add(Played(m.source, m.target, m.count, *heights))
            for _ in range(8):
                move = pr.Move(*chance.choices(list(piles), k=2), chance.choice([1, 1, 2]))
                if refusal := state.why_not(move):
                    refusals[str(refusal)] = refusal
    return played, refusals.values()


def meant(found, game):
    """The piles that a reader takes the subject of a sentence to be."""
    kind, one, number = found.groups()[:3]
    if one:
        return {NOUNS[one] + number}
    piles = game.deal(1).piles
    return {key for key in piles if re.fullmatch(NOUNS[kind] + r"\d+", key)}


def counterexamples(refusal, played, game):
    """The legal moves that a refusal says cannot be."""
    said = str(refusal)
    if found := re.fullmatch(f"no card may be played to {PILES}", said):
        spaces = "empty" in said or "space" in said
        piles = meant(found, game)
        return [m for m in played if m.target in piles and not (spaces and m.height)]
    if found := re.fullmatch(f"cards may not leave {PILES}", said):
        piles = meant(found, game)
        return [m for m in played if m.source in piles]
    if found := re.fullmatch(f"no card may be built on {PILES}", said):
        piles = meant(found, game)
        return [m for m in played if m.target in piles and m.after > m.height > 0]
    if found := re.fullmatch(f"{PILES} takes one card at a time", said):
        piles = meant(found, game)
        return [m for m in played if m.target in piles and m.count > 1]
    if found := re.fullmatch(f"{PILES} takes cards only from .*", said):
        piles, spaces = meant(found, game), "empty" in said or "space" in said
        sources = {*refusal.values["piles"], refusal.values["pile"]}
        arriving = (m for m in played if m.target in piles and not (spaces and m.height))
        return [m for m in arriving if m.source not in sources]
    if found := re.fullmatch(rf"{PILES} holds at most (\w+) cards?", said):
        piles, most = meant(found, game), refusal.values["count"]
        return [m for m in played if m.target in piles and m.after > max(most, m.height)]
    return []


def assert_true_refusals(game, **play):
    played, refusals = seen_in(game, **play)
    assert refusals
    for refusal in refusals:
        assert not counterexamples(refusal, played, game), (str(refusal), game)


@pytest.mark.parametrize(
    "slug",
    [
        *("accordion", "bear-river", "betsy-ross", "british-constitution", "captive-queens"),
        *("clock", "klondike", "tens", "three-shuffles-and-a-draw"),
    ],
)
def test_no_legal_move_contradicts_a_refusal(slug):
    assert_true_refusals(pr.get_game(slug))


@pytest.mark.parametrize(("sample", "option"), uses(), ids=use_id)
def test_nor_does_one_with_any_term(sample, option):
    for game in games_with(sample, option, 2):
        if game.players == 1:
            assert_true_refusals(game, deals=2, length=10)


def test_a_space_that_stays_empty_does_not_speak_for_one_that_may_be_filled():
    game = pr.get_game("freecell").variant(tableau={"fill": [pr.NO_CARD] + [pr.ANY_CARD] * 7})
    state = lay(game, {"t2": "7C"}, rest="t8")
    assert not state.why_not("t2-t6")
    assert str(state.why_not("t2-t1")) == "no card may be played to a space in column 1"


def test_piles_that_are_built_in_different_ways_are_not_spoken_of_as_one():
    state = lay(pr.get_game("bisley"), {"f1": "AC", "f2": "KC", "t1": "7C"}, rest="t2")
    assert str(state.why_not("t1-f1")).endswith("foundation 1 is built up in suit")
    assert str(state.why_not("t1-f2")).endswith("foundation 2 is built down in suit")


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("4S", ": a column is built down regardless of suit"),
        ("7D", ": a card may go there only if it is not a diamond"),
        ("7H", "a card may go to column 2 only if cell 1 is empty"),
    ],
)
def test_a_refusal_gives_the_part_of_a_rule_that_the_move_breaks(card, reason):
    rule = pr.down() & ~pr.only(suits="D") & pr.all_empty("c1") & pr.all_empty("c2")
    game = pr.get_game("freecell").variant(tableau={"build": rule})
    state = lay(game, {"t1": card, "t2": "8C", "c1": "KS"}, rest="t8")
    assert str(state.why_not("t1-t2")).endswith(reason)


@pytest.mark.parametrize(
    ("move", "rules"),
    [
        ("w-t1", {"it has the rank of the card beneath", "it is a heart", BUILDING}),
        ("w-t2", {"it is a King or a heart"}),
    ],
)
def test_a_card_that_misfits_a_special_move_and_the_plain_one_is_told_both_rules(move, rules):
    carry = pr.send("source", "target")
    ways = [pr.same_rank(), pr.only(suits="H")]
    also = [pr.allow(pr.WASTE, pr.TABLEAU, rule, then=carry) for rule in ways]
    state = lay(pr.get_game("klondike").variant(also=also), {"t1": "9H", "w": "2C"})
    said = str(state.why_not(move)).removeprefix("a card may go there only if ")
    assert set(said.split(", or if ")) == rules
