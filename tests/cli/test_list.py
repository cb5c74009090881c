"""Searching the games with the command."""

import re

import pytest

import patience_rules as pr
from patience_rules.cli import main
from patience_rules.games import win_rates
from support import ROOT

COUNTS = {
    "golf": "450 550 0",
    "klondike": "80 10 10",
    "spider": "10 0 30",
    "fortress": "1 9 0",
    "penguin": "50 0 0",
    "yukon": "0 0 20",
}
RATES = [f"{slug} {counts} 2 0.3.0" for slug, counts in COUNTS.items()]
HINTED = {"golf": "5 100", "klondike": "60 100", "spider": "0 20", "penguin": "9 10"}
TABLES = {
    win_rates.SOLVER_FILE: RATES,
    win_rates.HINTS_FILE: [f"{slug} {counts} 99 0.5 1 2 0.3.0" for slug, counts in HINTED.items()],
}


@pytest.fixture
def run(capsys, monkeypatch, own_registry):
    """The cells of each line that the command prints, or its complaint."""
    monkeypatch.setattr(win_rates, "data_lines", TABLES.get)

    def run(arguments, status=0):
        assert main(["list", *arguments.split()]) == status
        out, err = capsys.readouterr()
        return err if status else [re.split("  +", line) for line in out.splitlines()]

    return run


@pytest.mark.parametrize(
    ("arguments", "slugs"),
    [
        ("HARP", "big-harp small-harp"),
        ("harp --packs 2", "big-harp"),
        ("pigtail", "braid"),
        ("Baker’s free cell", "bakers-game"),
        ("kleine napoléon", "der-kleine-napoleon"),
        ("--family zerl --packs 2", "zerline zerline-queen-high"),
        ("--min-wins 40", "golf klondike penguin"),
        ("--max-wins 50%", "fortress golf"),
        ("--min-wins 20 --max-wins 97", "golf klondike"),
        ("--min-wins 0 --sort wins", "penguin klondike golf spider yukon fortress"),
        ("--min-wins 0 --sort hints", "penguin klondike golf spider fortress yukon"),
        ("--min-wins 0 --sort family", "fortress penguin golf klondike yukon spider"),
    ],
)
def test_games_are_chosen_and_sorted(run, arguments, slugs):
    assert [row[0] for row in run(arguments)] == slugs.split()


def test_packs_and_wins_show_only_when_asked_for(run):
    assert {len(row) for row in run("")} == {3}
    rows = {row[0]: row[1:] for row in run("--long")}
    assert rows["golf"] == ["Golf", "Golf", "1 pack", "41-49%", "hints win 1-12%"]
    assert rows["spider"] == ["Spider", "Spider", "2 packs", "12-100%", "hints win 0-17%"]
    assert rows["zolitaire"] == ["Zolitaire", "Zolitaire", "letters", "not known"]
    assert rows["yukon"][-1] == "not known"
    assert [row[-1] for row in run("--sort wins")][5:7] == ["0-45%", "not known"]


def test_a_game_that_takes_a_bundled_name_does_not_take_its_win_rate(run):
    pr.register_game(pr.get_game("golf").variant("Penguin"))
    assert run("penguin --long") == [["penguin", "Penguin", "Golf", "1 pack", "not known"]]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("qqq", 1, "no game matches"),
        ("--family qqq", 1, "no family 'qqq'; choose from"),
        ("--min-wins 0.5", 2, "from 0 to 100"),
        ("--max-wins 101", 2, "from 0 to 100"),
        ("--packs two", 2, "whole number"),
    ],
)
def test_a_search_that_fails_says_why(run, arguments, status, words):
    assert words in run(arguments, status)


def test_the_manual_shows_what_it_prints(capsys):
    main(["list", "harp"])
    manual = (ROOT / "docs/reference/cli.md").read_text("utf-8")
    assert f"$ patience-rules list harp\n{capsys.readouterr().out}```" in manual
