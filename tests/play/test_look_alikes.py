"""Every call that a player's screen can depend on answers alike for positions that look alike."""

import random

import pytest

import patience_rules as pr
from patience_rules.analysis import advise, is_stuck
from support.hosting import wander
from support.look_alikes import in_copy, look_alike

GAMES = [
    game
    for game in map(pr.get_game, pr.list_games())
    if game.deal(1).seed is not None or "<" in game.deal(1).to_text()
]
# These are documented to tell what is hidden, or make a new position and tell nothing themselves.
NOT_FOR_A_SCREEN = {
    *["piles", "seed", "to_piles", "to_text", "game", "play"],
    *["deal_number", "to_json", "from_json", "save", "load", "changes_since"],
    *["start", "state", "states", "undo", "redo", "restart"],
}


def answer(call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except pr.PatienceError as error:
        return str(error)


def of_state(state, chance):
    """What each member of State says, and each function that takes one."""
    names = list(state.piles)
    players = range(1, state.game.players + 1)
    player = chance.choice(players) if len(players) > 1 else None
    every = pr.all_moves(state.game)
    moves = [*state.legal_moves(), *chance.sample(every, min(40, len(every)))]
    sources = [
        (name, count) for name in chance.sample(names, min(5, len(names))) for count in (1, 2)
    ]
    pointer = {"supermoves": True, "player": player}
    return {
        "legal_moves": state.legal_moves(),
        "why_not": [(why and why.code, str(why)) for why in map(state.why_not, moves)],
        "word_for": [answer(state.word_for, move) for move in moves],
        "completions": [state.completions(name)[:3] for name, _ in sources],
        **{
            n: getattr(state, n)
            for n in ("is_won", "outcome", "base", "turn", "passed", "progress", "unnamed")
        },
        **{
            n: [*map(getattr(state, n), players)] for n in ("score", "redeals_left", "locked_words")
        },
        "tallies": state.tallies,
        "board": str(state),
        "to_svg": pr.to_svg(state),
        "player_view": pr.player_view(state, player),
        "observe": pr.observe(state),
        "targets": [answer(pr.targets, state, *source, **pointer) for source in sources],
        "click": [answer(pr.moves_for_click, state, *source, **pointer) for source in sources],
        "drag": [
            answer(pr.moves_for_drag, state, name, chance.choice(names), count, **pointer)
            for name, count in sources
        ],
        "supermove": [answer(pr.supermove, state, n, chance.choice(names), c) for n, c in sources],
        "is_stuck": answer(is_stuck, state),
    }


def of_history(history, copy=None):
    """The same for History. Autoplay may turn a card up, so only its first move is foreseen."""
    plain = (
        "can_finish",
        "can_redo",
        "can_undo",
        "card_ids",
        "last_step",
        "moves",
        "points",
        "steps",
    )
    return {
        **{name: getattr(history, name) for name in plain},
        "name_cards": answer(history.name_cards, next(iter(history.state.piles)), "AS"),
        "points_by": history.points_by(pr.KLONDIKE_POINTS),
        "autoplay": history.autoplay().moves[: len(history.moves) + 1],
        "finish": history.finish().state.is_won,
        "player_view": pr.player_view(history),
        "is_stuck": answer(is_stuck, history),
        "advise": advise(in_copy(history, copy) if copy else history, seconds=0, player=1),
    }


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)
def test_unseen_cards_change_no_answer(game):
    differed, copy = False, game.variant()
    for length in (0, 15):
        history = wander(pr.History(game.deal(length + 1)), length)
        other = look_alike(history, random.Random(length))
        assert of_history(pr.History(history.start).play(history.moves)) == of_history(other, copy)
        # A lone position has no past, so every face-down card in it counts as unseen.
        state = look_alike(pr.History(history.state), random.Random(length)).state
        assert of_state(history.state, random.Random(1)) == of_state(state, random.Random(1))
        differed |= state != history.state
    assert differed


def test_no_public_member_is_left_out():
    history = pr.History(pr.get_game("klondike").deal(1))
    tested = {*of_state(history.state, random.Random(1)), *of_history(history), *NOT_FOR_A_SCREEN}
    assert {name for name in dir(pr.State) + dir(pr.History) if name[0] != "_"} <= tested
