"""The pygame example, played offscreen through pygame's own event queue."""

import ast
import importlib.util
import random

import pytest

import patience_rules as pr
from patience_rules.analysis import advise
from support import ROOT
from support.games import CORE
from support.hosting import begin, odd_games, texts
from support.positions import lay, suit

pg = pytest.importorskip("pygame")
SOURCE = ROOT / "examples" / "pygame_patience.py"
spec = importlib.util.spec_from_file_location("pygame_patience", SOURCE)
example = importlib.util.module_from_spec(spec)
spec.loader.exec_module(example)


@pytest.fixture(autouse=True)
def _offscreen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    # Sound is left out, because its thread is slow to stop.
    pg.display.init()
    pg.font.init()
    yield
    pg.quit()


class Player:
    def __init__(self, state):
        self.screen = pg.display.set_mode(example.SIZE)
        self.table = example.Table(self.screen, pr.History(state))
        self.table.draw()

    @property
    def moves(self):
        return texts(self.table.history.moves)

    def send(self, kind, **details):
        pg.event.post(pg.event.Event(kind, details))
        for event in pg.event.get():
            self.table.handle(event)

    def point(self, name, count=1):
        """The corner of a card that stays in sight."""
        place = self.table.places[name]
        rects = self.table.rects(self.table.history.state.piles[name])
        rect = rects[-count] if rects else self.table.rect(place.x, place.y)
        if not (rects or place.outline):
            return rect.move(0, -2).midbottom
        return rect.move(-2, 1).topright if place.fan == "left" else rect.move(1, 1).topleft

    def lift(self, source, target, count=1):
        self.send(pg.MOUSEBUTTONDOWN, button=1, pos=self.point(source, count))
        self.send(pg.MOUSEMOTION, pos=self.point(target))

    def drag(self, source, target, count=1):
        self.lift(source, target, count)
        self.send(pg.MOUSEBUTTONUP, button=1, pos=self.point(target))

    def click(self, name):
        self.drag(name, name)

    def press(self, key):
        self.send(pg.KEYDOWN, key=key)

    def picture(self):
        """The table, once every card has landed."""
        while True:
            before = dict(self.table.shown), dict(self.table.waits)
            self.table.draw()
            if before == (self.table.shown, self.table.waits):
                return pg.image.tobytes(self.screen.subsurface(0, 0, 1200, 700), "RGB")

    def make(self, move):
        """Make any legal move with the mouse and keys alone."""
        piles = self.table.history.state.piles
        if move.player and move.player != self.table.player:
            self.press(pg.K_TAB)
        source, target = (
            name if name in piles else f"p{move.player}.{name}"
            for name in (move.source or "s", move.target)
        )
        if move.kind == "move":
            self.drag(source, target, move.count)
        elif move.kind == "deal":
            self.click(source)
        else:
            self.press(pg.K_p)


def play_by_hand(game, moves):
    player, chance = Player(game.deal(1)), random.Random(1)
    for _ in range(moves):
        history = player.table.history
        if legal := history.state.legal_moves():
            player.make(move := chance.choice(legal))
            assert player.table.history == history.play(move, autoplay=True)
    player.table.draw()
    slots = list(player.table.slots.values())
    assert all(player.screen.get_rect().contains(slot) for slot in slots)


@pytest.mark.parametrize("name", [*CORE, "pyramid", "three-peaks", "monte-carlo", "strategy"])
def test_every_game_can_be_played_with_the_mouse(name):
    play_by_hand(pr.get_game(name), 20)


def test_games_of_your_own_can_be_played_with_the_mouse():
    for game in odd_games()[:25]:
        play_by_hand(game, 8)


def test_lifting_a_card_lights_its_targets():
    player = Player(lay("klondike", {"t1": "9H", "t2": "TC", "t3": "TS", "t4": "TD"}))
    player.lift("t1", "t7")
    player.table.draw()
    edges = {name: slot.move(30, -2).topleft for name, slot in player.table.slots.items()}
    lit = {name for name, at in edges.items() if player.screen.get_at(at) == pg.Color(example.GOLD)}
    assert lit == {"t2", "t3"}


def test_a_refused_drop_says_why_and_puts_the_card_back():
    player = Player(lay("klondike", {"t1": "9H", "t4": "TD"}))
    before = player.picture()
    player.lift("t1", "t4")
    assert player.picture() != before
    player.send(pg.MOUSEBUTTONUP, button=1, pos=player.point("t4"))
    reason = str(player.table.history.state.why_not("t1-t4"))
    assert player.table.notice.lower() == reason.lower() + "."
    assert (player.moves, player.picture()) == ("", before)


def test_a_dragged_run_is_a_supermove_and_one_undo():
    player = Player(lay("freecell", {"t1": "KD 9S 8H 7C", "t2": "TD"}, rest="t8"))
    before = player.picture()
    player.drag("t1", "t2", 3)
    assert player.table.history.state.to_piles()["t2"] == "TD 9S 8H 7C"
    after = player.picture()
    player.press(pg.K_u)
    assert player.picture() == before != after
    player.press(pg.K_r)
    assert player.picture() == after


def test_a_click_plays_a_letter_and_another_locks_the_word():
    player = Player(lay("zolitaire", {"t1": "T H A N", "w": "K"}))
    player.click("w")
    assert player.table.notice.startswith("Calling THANK")
    player.click("t1")
    assert player.moves == "w-t1 t1-lock=THANK"


def test_a_stock_that_cannot_deal_says_why():
    player = Player(lay("spider", {"t1": "KD"}))
    player.click("s")
    assert str(player.table.history.state.why_not("deal")) in player.table.notice.lower()


def test_a_hint_lights_a_legal_move():
    player = Player(lay("freecell", {"t1": "KD AC", "t8": "KS"}, rest="t8"))
    player.press(pg.K_h)
    advice = advise(player.table.history)
    assert player.table.notice == f"Hint: {advice}."
    assert player.table.lit == {advice.move.source, advice.move.target}


def test_being_stuck_and_winning_are_announced():
    player = Player(lay("golf", {"f1": "5C", "t1": "9D 6H"}, rest="f1"))
    assert player.table.notice == ""
    player.click("t1")
    assert "No useful move" in player.table.notice
    homes = {f"f{n}": suit(letter, top="Q") for n, letter in enumerate("CSHD", 1)}
    player = Player(lay("freecell", homes, rest="t1"))
    assert "press F" in player.table.notice
    player.press(pg.K_f)
    assert player.table.notice == "You have won!"


def test_two_players_get_hints_and_can_end_the_game():
    player = Player(begin("zolitaire-high-stress").state)
    player.press(pg.K_h)
    assert player.table.notice.startswith("Hint: ")
    assert player.table.lit
    for key in (pg.K_p, pg.K_TAB, pg.K_p):
        player.press(key)
    assert (player.moves, player.table.notice) == ("p1.pass p2.pass", "A draw.")


def test_the_computer_plays_its_own_side_and_waits_after_an_undo():
    player = Player(begin("zolitaire-low-stress").state)
    player.table.opponent = True
    for _ in range(3):
        player.table.let_the_computer_move()
    assert [move.player for move in player.table.history.moves] == [2, 2, 2]
    player.press(pg.K_u)
    player.table.let_the_computer_move()
    assert len(player.table.history.moves) == 2


def test_restart_and_new_deal():
    player = Player(start := begin("golf").state)
    player.click("s")
    player.press(pg.K_HOME)
    assert (player.table.history.state, player.table.history.can_redo) == (start, True)
    player.press(pg.K_n)
    assert player.table.history.start != start


def test_the_program_draws_until_it_is_closed(monkeypatch, capsys):
    monkeypatch.setattr(pg.display, "flip", lambda: pg.event.post(pg.event.Event(pg.QUIT)))
    example.main(["zerline", "7"])
    assert pg.display.get_surface().get_at((1, 1))[:3] == example.FELT
    with pytest.raises(SystemExit):
        example.main(["zerlin"])
    assert "did you mean 'zerline'" in capsys.readouterr().err


def test_the_example_uses_public_names_only():
    nodes = list(ast.walk(ast.parse(SOURCE.read_text())))
    assert not [n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr.startswith("_")]
    assert {n.module for n in nodes if isinstance(n, ast.ImportFrom)} == {"patience_rules.analysis"}
