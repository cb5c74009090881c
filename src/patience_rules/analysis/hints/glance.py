"""The hints' judgement of a few moves, without a search, so that a click can afford it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from patience_rules.analysis.general.fingerprints import COST
from patience_rules.analysis.general.search_graph import follow
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.look_ahead import playing_graph
from patience_rules.analysis.specialists.word_choice import next_words
from patience_rules.analysis.specialists.word_graph import word_rule
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import structure_of
from patience_rules.game import State


def best_first(state: State, options: Sequence[Moves]) -> list[int]:
    """The places of some ways to play one card, the best first. No hidden card plays a part."""
    world = Knowledge.at_first_sight(state).stand_in()
    structure, places = structure_of(state), range(len(options))
    if speller := word_rule(structure):
        plans = next_words(world.state, structure.sides[0], speller)
        planned = [(m.source, m.target) for plan in islice(plans, 3) for m in plan]
        routes = [(moves[-1].source, moves[-1].target) for moves in options]
        return sorted(places, key=lambda n: [*planned, routes[n]].index(routes[n]))
    graph = playing_graph(world)
    return sorted(places, key=lambda n: graph.value(follow(world.state, options[n])) & COST)
