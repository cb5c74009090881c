"""The script that fits the weights tries the ones that it is given, and writes what it keeps."""

import json
from argparse import Namespace
from importlib import import_module
from unittest.mock import patch

import pytest

from patience_rules.analysis.general.fitted import fitted
from patience_rules.analysis.general.weights import Weights
from support import ROOT

STORED = ROOT / "src/patience_rules/analysis/general/fitted.json"
KEEPS_CARDS_FROM_HOME = Weights(card=-1000)


@pytest.fixture
def fit(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return import_module("fit")


@pytest.fixture
def written(fit, tmp_path):
    """The file that the script writes, in place of the library's own."""
    sets, examples = fitted()
    with patch.object(fit, "PATH", tmp_path / "sets.json"), patch.dict(sets), patch.dict(examples):
        yield fit.PATH


def test_each_deal_is_played_with_the_weights_on_trial(fit):
    held = fitted().sets[fit.example("calculation").player]

    def progress(weights, number):
        return fit.play_with(weights, "calculation", number, 0.02).states[-1].progress

    for number in (1, 2, 3):
        assert progress(KEEPS_CARDS_FROM_HOME, number) < progress(held, number)
    assert "on trial" not in fitted().sets


def test_a_set_gains_nothing_over_itself_and_a_bad_one_loses(fit):
    args = Namespace(role="player", loss=fit.player_loss, seconds=0.01)
    held = fitted().sets[fit.example("calculation").player]
    deals = [("calculation", number) for number in (1, 2, 3)]
    no_clock = patch.object(fit, "THOUGHT", 0)
    with patch.object(fit, "deals_of_a_round", return_value=deals), no_clock:
        assert fit.try_against_held(args, held, []) == [0, 0, 0]
        assert max(fit.try_against_held(args, KEEPS_CARDS_FROM_HOME, [])) < 0


def test_writing_the_file_with_no_change_gives_the_same_file(fit, written):
    fit.keep([], "solver", "runs")
    assert written.read_text() == STORED.read_text()


def test_a_kept_set_goes_to_one_role_of_one_game(fit, written):
    before = {profile: list(labels) for profile, labels in fitted().examples.items()}
    profile, player = fit.profile("golf"), fit.example("golf").player
    fit.keep(["golf"], "solver", "stores")
    assert json.loads(written.read_text())["examples"] == before | {profile: ["stores", player]}
