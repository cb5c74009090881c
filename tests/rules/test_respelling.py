"""One rule spelt two ways is one game: the same text, the same search, and the same saves."""

import random
from contextlib import suppress

import attrs
import pytest

import patience_rules as pr
from patience_rules.analysis import solve
from patience_rules.engine.compiled import CompiledGame
from patience_rules.engine.snapshot import position_of, structure_of, variables_of
from patience_rules.game import state_at
from patience_rules.model.effective import effective_rules
from support.composer import Composer
from support.hosting import wander
from support.small_games import small_game

CONDITIONS = ("locked_until", "closed_until", "dealt_if", "refill_when")


def is_formula(value):
    return hasattr(value, "__invert__") and not isinstance(value, int)


def keys_of(game, role):
    return [key for key, pile in game.deal(1).piles.items() if pile.role == role]


def with_group(game, chance, change):
    """The game with one of its groups replaced by those that ``change`` makes of it."""
    piles = list(game.piles)
    place = chance.choice([n for n, group in enumerate(piles) if group.role != pr.STOCK])
    piles[place : place + 1] = change(piles[place])
    return attrs.evolve(game, piles=piles)


def padded_logic(game, chance):
    def pad(group):
        way = chance.choice([lambda r: ~~r, lambda r: r & r, lambda r: r | r & pr.NO_CARD])
        changes = {
            name: (way if name in ("build", "fill") else pr.all_of)(rule)
            for name in ("build", "fill", *CONDITIONS)
            if is_formula(rule := getattr(group, name)) and "one_way" not in repr(rule)
        }
        return [attrs.evolve(group, **changes)]

    game = with_group(game, chance, pad)
    return attrs.evolve(game, win=~~game.win) if is_formula(game.win) else game


def ranges_for_roles(game, chance):
    def spell_out(group):
        if not group.accepts_from:
            return [group]
        names = [key for name in group.accepts_from for key in keys_of(game, name) or [name]]
        return [attrs.evolve(group, accepts_from=chance.sample(names, len(names)))]

    return with_group(game, chance, spell_out)


def split_group(game, chance):
    def split(group):
        is_whole = group.shape or group.name or group.close_up or "one_way" in repr(group)
        if group.role != pr.TABLEAU or group.count < 2 or is_whole or "after" in repr(group):
            return [group]
        first = chance.randrange(1, group.count)
        return [attrs.evolve(group, count=count) for count in (first, group.count - first)]

    return with_group(game, chance, split)


def every_rank_for_any_card(game, chance):
    def spell_out(group):
        has_jokers = any(card.is_joker for card in game.deck.cards)
        if group.fill != pr.ANY_CARD or has_jokers or group.accepts_from == ():
            return [group]
        return [attrs.evolve(group, fill=pr.only(*{card.rank for card in game.deck.cards}))]

    return with_group(game, chance, spell_out)


def defaults_written_out(game, chance):
    def spell_out(group):
        if group.fill_from is None and group.accepts_from and pr.STOCK not in group.accepts_from:
            return [attrs.evolve(group, fill_from=group.accepts_from)]
        return [group]

    return with_group(game, chance, spell_out)


def emptying_for_all_home(game, chance):
    if game.win != pr.ALL_HOME:
        return game
    others = [key for key, pile in game.deal(1).piles.items() if pile.role != pr.FOUNDATIONS]
    win = chance.choice([pr.all_empty(*others), pr.holding(*others, at_most=0)])
    return attrs.evolve(game, win=win)


RESPELLINGS = [
    padded_logic,
    ranges_for_roles,
    split_group,
    every_rank_for_any_card,
    defaults_written_out,
    emptying_for_all_home,
]


def assert_saves_interchange(game, other):
    for writer, reader in ((game, other), (other, game)):
        played = wander(pr.History(writer.deal(2)), 10)
        opened = pr.History.from_json(played.to_json(), reader)
        assert opened.state.to_text() == played.state.to_text()


def assert_one_game(game, other):
    assert other.describe() == game.describe()
    first, second = (solve(each.deal(3), nodes=300) for each in (game, other))
    assert (first.verdict, first.moves, first.nodes) == (second.verdict, second.moves, second.nodes)
    assert_saves_interchange(game, other)


def respelt(game, seed):
    chance = random.Random(seed)
    for respell in chance.choices(RESPELLINGS, k=6):
        game = respell(game, chance)
    return game


@pytest.mark.parametrize("family", ["builders", "klondikes", "spiders", "golfs", "locks", "stocks"])
def test_random_games_respelt_at_random(family):
    games = [small_game(family, seed) for seed in range(12)]
    pairs = [(game, respelt(game, seed)) for seed, game in enumerate(games)]
    assert sum(repr(game) != repr(other) for game, other in pairs) >= 6
    for game, other in pairs:
        assert_one_game(game, other)


@pytest.mark.parametrize(
    "slug", ["klondike", "freecell", "spider", "golf", "pyramid", "canfield", "montana", "aces-up"]
)
def test_bundled_games_respelt_at_random(slug):
    game = pr.get_game(slug)
    for seed in range(2):
        assert_one_game(game, respelt(game, seed))


@pytest.mark.parametrize(
    ("short", "long"),
    [
        (pr.down(pr.SAME_SUIT), pr.down() & pr.any_rank(pr.SAME_SUIT)),
        (pr.up_or_down(), pr.up() | pr.down()),
        (pr.down(), pr.matching(pr.down(), "here")),
        (pr.down(pr.ALTERNATE_COLOURS), pr.down() & ~pr.any_rank(pr.SAME_COLOUR)),
        (pr.down(wrap=True), pr.down() | pr.only(pr.KING) & pr.onto(pr.only(pr.ACE))),
    ],
)
def test_a_relation_is_known_by_what_it_allows(short, long):
    freecell = pr.get_game("freecell")
    assert_one_game(*(freecell.variant("Mine", tableau={"build": rule}) for rule in (short, long)))


@pytest.mark.parametrize(
    ("slug", "stock"),
    [
        ("klondike-by-threes", {"draw": 1, "at_a_time": 3}),
        ("klondike-by-threes", {"draw": pr.send(pr.STOCK, pr.WASTE, count=3)}),
        ("klondike-by-threes", {"redeal": pr.send(pr.WASTE, pr.STOCK, count="all")}),
        ("canfield", {"redeal": pr.send("w", "s", count=52)}),
        ("spider", {"draw": pr.send(pr.STOCK, pr.TABLEAU)}),
        ("golf", pr.Stock(draw=pr.send(pr.STOCK, pr.FOUNDATIONS))),
    ],
)
def test_a_draw_is_known_by_what_it_deals(slug, stock):
    game = pr.get_game(slug)
    assert_one_game(game.variant("Mine"), game.variant("Mine", stock=stock))


@pytest.mark.parametrize(
    ("slug", "first"),
    [
        ("freecell", lambda suit: pr.only(pr.ACE, suits=suit)),
        ("canfield", lambda suit: pr.only(pr.BASE, suits=suit)),
        ("canfield", lambda suit: pr.only(pr.BASE) & pr.only(suits=suit)),
    ],
)
def test_a_fill_rule_of_one_suit_ties_the_pile_to_it(slug, first):
    game, homes = pr.get_game(slug), {"suits": None, "fill": [first(suit) for suit in "CSHD"]}
    assert_one_game(game.variant("Mine"), game.variant("Mine", foundations=homes))


@pytest.mark.parametrize(
    ("short", "long"),
    [
        (pr.all_empty("t1"), pr.in_order("t1", rule=pr.up() & pr.down())),
        (pr.all_empty("t1"), pr.all_empty("t1") | pr.holding("t2", cards=pr.NO_CARD, at_least=1)),
        (pr.only(pr.KING), pr.only(pr.KING) | pr.matching(pr.up() & pr.down(), "t1")),
    ],
)
def test_a_part_that_no_card_can_meet_drops_out(short, long):
    freecell = pr.get_game("freecell")
    assert_one_game(*(freecell.variant("Mine", cells={"fill": rule}) for rule in (short, long)))


def test_a_set_that_hangs_on_the_base_is_known_by_its_cards():
    game, below = pr.get_game("canfield"), pr.BASE - 1
    short = pr.only(pr.BASE, below, suits="HD")
    long = (pr.only(pr.BASE) | pr.only(below, suits="CSHD")) & ~pr.only(suits="CS")
    assert_one_game(*(game.variant("Mine", tableau={"fill": fill}) for fill in (short, long)))


@pytest.mark.parametrize(
    ("slug", "changes"),
    [
        ("freecell", {"cells": {"build": pr.NO_CARD}}),
        ("freecell", {"cells": {"takes": "groups"}}),
        ("freecell", {"tableau": {"capacity": 52}}),
        ("golf", {"foundations": {"accepts_from": [pr.TABLEAU, pr.FOUNDATIONS]}}),
        ("forty-thieves", {"tableau": {"takes": "single cards"}}),
        ("bakers-dozen", {"tableau": {"fill": pr.ANY_CARD, "fill_from": ()}}),
        ("canfield", {"reserve": {"build": pr.NO_CARD, "fill": pr.NO_CARD}}),
    ],
)
def test_a_rule_that_decides_no_move_does_not_bar_a_save(slug, changes):
    game = pr.get_game(slug)
    assert_saves_interchange(game.variant("Mine"), game.variant("Mine", **changes))


@pytest.mark.parametrize(
    ("slug", "changes"),
    [
        ("freecell", {"cells": {"fill": pr.only(pr.KING)}}),
        ("freecell", {"tableau": {"capacity": 51}}),
        ("freecell", {"tableau": {"accepts_from": pr.TABLEAU}}),
        ("freecell", {"foundations": {"suits": None}}),
        ("klondike", {"tableau": {"takes": "single cards"}}),
        ("klondike", {"stock": {"redeal": pr.send(pr.WASTE, pr.STOCK, count=23)}}),
    ],
)
def test_a_rule_that_decides_a_move_bars_a_save(slug, changes):
    game = pr.get_game(slug)
    saved = pr.History(game.variant("Mine").deal(1)).to_json()
    with pytest.raises(pr.SaveError, match="other rules"):
        pr.History.from_json(saved, game.variant("Mine", **changes))


def assert_effective_rules_play_alike(game, moves):
    state, chance = game.deal(1), random.Random(1)
    engine = CompiledGame(game, effective_rules(structure_of(state).ruleset))
    other = state_at(engine.rules(variables_of(state)), position_of(state), variables_of(state))
    for _ in range(moves):
        assert position_of(other) == position_of(state)
        assert (set(other.legal_moves()), other.is_won) == (set(state.legal_moves()), state.is_won)
        if not state.legal_moves():
            return
        move = chance.choice(state.legal_moves())
        state, other = state.play(move), other.play(move)


def test_the_rules_by_which_saves_are_compared_allow_the_same_moves():
    games = [pr.get_game(slug) for slug in pr.list_games()]
    for seed in range(300):
        with suppress(pr.DefinitionError):
            games.append(Composer(seed).game())
    assert len(games) > 300
    for game in games:
        assert_effective_rules_play_alike(game, 40)
