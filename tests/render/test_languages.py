"""Rules, refusals, hints and positions in each language."""

import io
import pickle
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages import Catalog

import patience_rules as pr
from patience_rules.analysis import advise
from patience_rules.cli import main
from support.hosting import begin, walk, with_hidden_cards_shuffled
from support.positions import lay

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "translations.py"))
GERMAN, FRENCH, ENGLISH = map(pr.Language, ("de", "fr", "en"))
ENGLISH_WORDS = re.compile(r"\b(the|of|cards?|and|is|with|from|may)\b|[{}\[\]|]")
KINDS = [
    "klondike",
    "spider",
    "pyramid",
    "montana",
    "golf",
    "clock",
    "accordion",
    "sly-fox",
    "zolitaire-high-stress",
]


@pytest.fixture(scope="module")
def template():
    return SCRIPT["template"]()


def forms(value):
    return [value] if isinstance(value, str) else list(value)


@pytest.mark.parametrize("code", ["de", "fr"])
def test_a_bundled_catalogue_is_whole_and_compiled(code, template):
    catalogue = SCRIPT["read"](SCRIPT["SOURCES"] / f"{code}.po")
    assert {m.id for m in catalogue} == {m.id for m in template}, "run scripts/translations.py"
    assert SCRIPT["compiled"](catalogue) == (SCRIPT["COMPILED"] / f"{code}.mo").read_bytes()
    cases = {"", *catalogue["(the names of the cases)"].string.split()}
    for message in (m for m in catalogue if m.id and not m.auto_comments):
        assert not message.fuzzy
        for english, translated in zip(forms(message.id), forms(message.string), strict=True):
            used = re.findall(r"\{(\w+):?(\w*)\}", translated)
            assert translated, english
            assert {name for name, _ in used} == set(re.findall(r"\{(\w+)\}", english)), english
            assert {case for _, case in used} <= cases, english


def test_no_english_is_left_in_the_rules_of_any_game():
    for game in map(pr.get_game, pr.list_games()):
        assert ENGLISH.rules(game) == game.describe()
        for language in (GERMAN, FRENCH):
            text = language.rules(game, None).partition("\n")[2]
            assert not ENGLISH_WORDS.search(text), (game.slug, text)
        assert not re.search(r"\b(de|à) les? |\b(de|que) une?\b", text), (game.slug, text)


@pytest.mark.parametrize("slug", KINDS)
def test_no_english_is_left_in_play(slug):
    chance = random.Random(1)
    for history in walk(begin(slug), 12):
        state, player = history.state, "p1." * (history.state.game.players > 1)
        keys = [key.removeprefix("p1.") for key in state.piles if not key.startswith("p2.")]
        tries = [player + "-".join(chance.sample(keys, 2)) for _ in range(5)]
        things = [*filter(None, map(state.why_not, tries)), advise(history, player=1, seconds=0.01)]
        for language in (GERMAN, FRENCH):
            said = [language.say(thing) for thing in things if thing]
            said += [language.position(state), language.last_step(history)]
            assert not ENGLISH_WORDS.search(" ".join(said)), said


def test_articles_agree_with_case_and_gender():
    state = pr.get_game("freecell").deal(1)
    refusal = state.why_not("t1-t2")
    assert GERMAN.say(refusal).startswith("die Pik-6 passt nicht auf die Kreuz-9: Auf einer Spalte")
    history = begin("klondike").play("deal")
    assert "vom Talon auf den Ablagestapel" in GERMAN.last_step(history)
    assert "de la pioche à la défausse" in FRENCH.last_step(history)
    assert "chacune des colonnes" in FRENCH.rules(pr.get_game("golf"), None)


def test_names_and_outcomes():
    assert [x.say(pr.Card("JH")) for x in (ENGLISH, GERMAN, FRENCH)] == [
        "Jack of hearts",
        "Herz-Bube",
        "valet de cœur",
    ]
    assert (GERMAN.say(pr.get_game("clock")), GERMAN.say(pr.get_game("yukon"))) == (
        "Die Uhr",
        "Yukon",
    )
    two = pr.get_game("zolitaire-high-stress").deal(1)
    assert GERMAN.pile_name(two, "p2.s") == "der Talon von Spieler 2"
    assert FRENCH.say(two.play("p1.pass").play("p2.pass").outcome) == "Partie nulle, 0 à 0."


@pytest.mark.parametrize("slug", KINDS)
def test_a_position_is_told_alike_wherever_the_hidden_cards_lie(slug):
    for state in walk(pr.get_game(slug).deal(2), 10):
        other = with_hidden_cards_shuffled(state, random.Random(1))
        assert ENGLISH.position(state) == ENGLISH.position(other)
        assert all(ENGLISH.pile(state, key) == ENGLISH.pile(other, key) for key in state.piles)


@pytest.mark.parametrize("slug", KINDS[:-1])
def test_a_step_names_only_cards_that_showed(slug):
    for history in walk(begin(slug), 40):
        shown = {
            card
            for state in (history.undo().state, history.state)
            for pile in state.piles.values()
            for card, is_up in zip(pile.cards, pile.face_up, strict=True)
            if is_up
        }
        named = set(
            re.findall(r"\w+ of (?:clubs|spades|hearts|diamonds)", ENGLISH.last_step(history))
        )
        assert named <= set(map(ENGLISH.say, shown))
        assert bool(ENGLISH.last_step(history)) == history.can_undo


def test_rows_gaps_and_covering_are_told():
    pyramid = pr.get_game("pyramid").deal(1)
    covers = "It is covered by place 1 of row 2 and place 2 of row 2."
    assert ENGLISH.pile(pyramid, "t1").endswith(covers)
    assert ENGLISH.position(pyramid).count("Row ") == 7
    gaps = re.findall(r"two gaps|gap", ENGLISH.position(pr.get_game("montana").deal(1)))
    assert sorted(gaps) == ["gap", "gap", "two gaps"]
    rows = ENGLISH.position(lay("monte-carlo", {"t2": "2C", "t3": "3C"}))
    assert "Row 1: gap, 2 of clubs, 3 of clubs, two gaps." in rows


@pytest.mark.parametrize("shape", [pr.grid(2), None], ids=["two grids", "a grid and a line"])
def test_places_that_are_declared_apart_are_each_told_once(shape):
    grid, more = (pr.Tableau(4, capacity=1, shape=each) for each in (pr.grid(2), shape))
    piles = [pr.Foundations(4), grid, pr.Stock(), more]
    state = pr.Game("Apart", piles=piles, setup=pr.rounds(1)).deal(1)
    told = ENGLISH.position(state)
    assert [told.count(state.piles[f"t{n}"].top.name) for n in range(1, 9)] == [1] * 8


def test_a_direction_is_told_once_it_is_settled():
    state = pr.get_game("der-kleine-napoleon").deal(7)
    settled = state.game.from_piles(state.to_piles(), direction="down")
    assert "Build" not in ENGLISH.position(state)
    assert ENGLISH.position(settled).endswith("Build the foundations down.")


def test_cards_that_close_up_are_told_in_one_sentence():
    history = begin("accordion")
    move = history.state.legal_moves()[0]
    assert len(history.play(move).changes_since(history)[-1].hops) > 20
    told = ENGLISH.last_step(history.play(move))
    assert told.count(".") == 3
    assert told.endswith("The cards close up.")


def no_red(offer):
    """Spaces are for black cards."""
    return "no red cards" if offer.cards[0].colour == "red" else None


def catalogue_of(folder, messages):
    catalogue = Catalog(fuzzy=False)
    for english, translated in messages.items():
        catalogue.add(english, translated)
    (path := folder / "own.mo").write_bytes(SCRIPT["compiled"](catalogue))
    return path


def test_a_hosts_catalogue_comes_first_and_speaks_for_its_own_rules(tmp_path):
    words = {"no red cards": "keine roten Karten", "Spaces are for black cards.": "Nur Schwarz."}
    language = pr.Language("de", catalogue=catalogue_of(tmp_path, words | {"Play": "Verlauf"}))
    game = pr.get_game("freecell").variant(
        tableau={"count": 9, "fill": no_red}, setup=pr.deal_out(to="t1..t8")
    )
    assert language.say(game.deal(1).why_not("t3-t9")) == "keine roten Karten"
    assert all(part in language.rules(game) for part in ("Nur Schwarz.", "Verlauf", "Auslage"))
    assert pickle.loads(pickle.dumps(language)).rules(game) == language.rules(game)


def test_what_a_new_language_lacks_is_english(tmp_path):
    dutch = pr.Language("nl", catalogue=catalogue_of(tmp_path, {"the waste": "de aflegstapel"}))
    assert dutch.say(pr.get_game("klondike").deal(1).why_not("w-t1")) == "de aflegstapel is empty"


def test_codes_and_mistakes(tmp_path):
    assert [pr.Language(code).code for code in ("DE", "de-CH", "fr_CA.UTF-8")] == ["de", "de", "fr"]
    with pytest.raises(pr.PatienceError, match="choose from de, en, fr"):
        pr.Language("klingon")
    with pytest.raises(pr.PatienceError, match="cannot read the catalogue"):
        pr.Language("de", catalogue=tmp_path / "none.mo")
    with pytest.raises(pr.PatienceError, match="pybabel compile"):
        pr.Language("de", catalogue=SCRIPT["SOURCES"] / "de.po")
    with pytest.raises(pr.PatienceError, match="takes a refusal"):
        GERMAN.say(3)


def test_english_play_loads_no_catalogue():
    code = (
        "import sys, patience_rules as pr; game = pr.get_game('golf'); game.describe();"
        "str(game.deal(1).why_not('t1-t2')); print('patience_rules.text.catalogues' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


def test_the_command_speaks_a_language(capsys, monkeypatch):
    assert main(["rules", "golf", "--language", "fr"]) == 0
    assert "Mise en place" in capsys.readouterr().out
    monkeypatch.setattr("sys.stdin", io.StringIO("deal\nlook w\nw-s\n"))
    assert main(["play", "klondike", "--deal", "1", "--language", "de", "--spoken"]) == 1
    out, err = capsys.readouterr()
    assert out.count("Spalte 7: sechs verdeckte Karten") == 1
    assert "vom Talon auf den Ablagestapel" in out
    assert "w-s geht nicht" in err
