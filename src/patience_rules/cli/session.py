"""A game at the terminal."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final, NamedTuple

import attrs

from patience_rules.cli import terminal
from patience_rules.cli.loading import Opening, dealt, resumed
from patience_rules.cli.standard_moves import StandardMoves
from patience_rules.cli.terminal import tell
from patience_rules.cli.typed import (
    best_moves,
    hint_text,
    meant,
    offered,
    pile_alone,
    read_moves,
    said,
)
from patience_rules.decoding import plain
from patience_rules.engine.snapshot import structure_of
from patience_rules.errors import (
    IllegalMoveError,
    NotationError,
    PatienceError,
    SaveError,
    quote,
    suggest,
)
from patience_rules.game import State
from patience_rules.language import Language
from patience_rules.model.move import Move
from patience_rules.play.history import History, reopen
from patience_rules.play.saves.declared import opens_anywhere
from patience_rules.play.standard_notation import is_covered
from patience_rules.text.message import Text, phrase, say, say_count, sentence

_MOST_WORDS: Final = 40
_COMPUTER: Final = 2
_WORDS_FOR_EACH: Final = 5
_SHORT: Final = {"u": "undo", "q": "quit", "exit": "quit", "?": "help", "h": "help"}


class Session:
    """Reads moves and commands until the input ends.

    At a terminal a mistake is explained and play goes on. Piped input stops at the first, since
    the moves after it would mean something else.
    """

    def __init__(
        self,
        opening: Opening,
        *,
        autoplay: bool,
        file: str | None,
        opponent: bool,
        language: Language,
        spoken: bool,
    ) -> None:
        self.language, self.spoken = language, spoken
        self.history, self.deal = opening
        if opponent and self.state.game.players == 1:
            raise PatienceError(f"--opponent: {self.state.game.title} is a game for one player")
        self.opponent = opponent
        self.autoplays = autoplay
        self.file = file
        self.typing = terminal.is_terminal(sys.stdin)
        self.standard = StandardMoves(piped=not self.typing)
        self.shown: tuple[State, int | None] | None = None  # With the points.
        self.has_told_step = self.over = False

    @property
    def state(self) -> State:
        """The current position."""
        return self.history.state

    def _said(self, template: str | Text, **values: object) -> str:
        text = template if isinstance(template, Text) else say(template, **values)
        return self.language.say(text)  # type: ignore[arg-type]

    def _complaint(self, error: PatienceError) -> str:
        if isinstance(error, IllegalMoveError):
            reason = self.language.say(error)
            return self._said(
                phrase("cannot play {move}: {reason}"), move=error.move, reason=reason
            )
        return terminal.reason(error)

    def run(self) -> None:
        """Play until the player leaves."""
        self._announce_deal()
        if self.opponent:
            tell(self._said(phrase("You are player 1, and the computer is player 2.")))
            self._answer(owed=False)
        self._draw()
        if self.typing:
            tell(self._said(phrase("Type a move, such as t1-t2, or 'help'.")))
            self._converse()
            return
        for number, line in enumerate(terminal.piped_lines(), 1):
            try:
                self.obey(line)
            except PatienceError as error:
                raise PatienceError(f"line {number}: {self._complaint(error)}") from error
            if self.over:
                break
        self._draw()

    def _converse(self) -> None:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 - importing it gives input() editing and recall
        while not self.over:
            try:
                line = input(f"p{self.state.turn}> " if self.state.turn else "> ")
            except EOFError:
                print()
                return
            except KeyboardInterrupt:
                print()
                raise
            try:
                self.obey(line)
            except PatienceError as error:
                tell(self._complaint(error))
            self._draw()

    def obey(self, line: str) -> None:
        """Carry out one line."""
        line = re.sub(r"^#.*|\s#(?![0-9]).*", "", plain(line).strip()).strip()
        if not line:
            return
        first, *rest = line.split(maxsplit=1)
        name = _SHORT.get(first.lower(), first.lower())
        unsigned = self._has_opponent() and not re.match("(?i)p[0-9]", line)
        if command := COMMANDS.get(name):
            if rest and not command.argument:
                raise NotationError(f"'{name}' takes nothing after it")
            command.run(self, *rest)
        elif self.standard.claims(self.state, line):
            for history in self.standard.play(self.history, line, autoplay=self.autoplays):
                self._advance(history)
        elif pile := pile_alone(self.state, f"p1.{line}" if unsigned else line):
            self.standard.in_use = False
            self._move(best_moves(self.state, *pile))
        elif line.isalpha() and name not in ("deal", "pass", "d"):
            hint = suggest(name, [*COMMANDS, "deal"])
            hint = hint if hint.endswith("?") else "write a move like t1-f3, or type 'help'"
            raise NotationError(f"cannot read {quote(line)}; {hint}")
        else:
            for move in read_moves(line):
                self.standard.in_use = False
                own = attrs.evolve(move, player=move.player or 1) if self._has_opponent() else move
                self._move(meant(self.state, own, guess_count=self.typing))

    def _has_opponent(self) -> bool:
        return self.opponent and self.state.game.players > 1

    def _move(self, moves: Sequence[Move]) -> None:
        """Make the player's moves as one step, and let the computer answer."""
        if self._has_opponent() and moves[0].player == _COMPUTER:
            raise PatienceError("the computer moves for player 2; you are player 1")
        self._advance(self.history.play(moves, autoplay=self.autoplays))
        self._answer(owed=True)

    def _answer(self, *, owed: bool) -> None:
        """The computer makes a move for each of the player's, and plays on while they cannot."""
        while self._has_opponent() and (
            owed or self.state.turn == _COMPUTER or 1 in self.state.passed
        ):
            from patience_rules.analysis import hint

            if not (move := hint(self.history, player=_COMPUTER)):
                break
            self._advance(self.history.play(move))
            owed = False

    def _advance(self, history: History) -> None:
        """Go on by one step, and read its moves back."""
        state, calls = history.undo().state, []
        for move in history.last_step:
            calls.append(said(state, move))
            state = state.play(move)
        self.history = history
        tell(", ".join(calls))
        if self.spoken:
            tell(self.language.last_step(history))
            self.has_told_step = True

    def _announce_deal(self) -> None:
        if self.deal:
            print(f"Deal {self.deal}")

    def _draw(self) -> None:
        """Show the position and its prospects, if it has changed."""
        if self.shown == (self.state, self.history.points):
            return
        self.shown = self.state, self.history.points
        if not self.spoken:
            print(f"\n{terminal.board(self.state)}\n", flush=True)
        elif not self.has_told_step:  # To hear the whole table after every move would be tiring.
            print(self.language.position(self.state), flush=True)
        self.has_told_step = False
        if scoring := self.state.game.scoring:
            players = range(1, self.state.game.players + 1)
            first, *other = (self.history.points_by(scoring, player) for player in players)
            points = phrase("Points: {first} to {second}") if other else phrase("Points: {first}")
            tell(self._said(points, first=first, second=other and other[0]))
        if notice := self._notice():
            tell(notice)

    def _notice(self) -> str:
        from patience_rules.analysis import is_stuck

        state = self.state
        if state.unnamed:
            asking = phrase("Which card has turned up on {pile}? Type it as in 'card {pile} 7H'.")
            return self._said(asking, pile=state.unnamed[0])
        if state.outcome:
            won = say_count(
                "You won in one move.", "You won in {count} moves.", len(self.history.moves)
            )
            notice = (
                self._said(won) if state.game.players == 1 else self.language.say(state.outcome)
            )
            advice = phrase("Type 'new' or 'quit'.")
        elif state.game.players == 1 and is_stuck(self.history):
            notice = self._said(phrase("You are stuck: no moves lead anywhere."))
            advice = phrase("Type 'undo', 'restart', 'review', 'new' or 'quit'.")
        elif self.typing and self.history.can_finish:
            return self._said(phrase("The game is as good as won: type 'finish'."))
        else:
            return ""
        return f"{notice} {self._said(advice)}" if self.typing else notice

    def moves(self) -> None:
        """List the legal moves."""
        tell(
            " ".join(offered(self.state, m) for m in self.state.legal_moves())
            or self._said(phrase("No legal move."))
        )

    def hint(self, how: str = "") -> None:
        """Suggest a move; with 'peek', one that knows the hidden cards."""
        from patience_rules.analysis.hints.advice import advise, is_known_lost

        words = how.lower().split()
        players = [int(word[1]) for word in words if word in ("p1", "p2")]
        if len(players) > 1 or len(players) + ("peek" in words) != len(words):
            raise NotationError("type 'hint' or 'hint peek'; in a game for two, 'hint p2' too")
        player = players[0] if players else self.state.turn or 1
        if advice := advise(self.history, peek="peek" in words, player=player):
            tell(self._said(phrase("Hint: {move}"), move=hint_text(self.state, advice.move)))
            reason = sentence(self.language.say(advice))
            promise = self._said(phrase("It leads to a win."))
            tell(f"{reason} {promise}" if advice.proved else reason)
        elif self.state.outcome:
            tell(self._said(phrase("No hint: the game is over.")))
        elif is_known_lost(self.history, peek="peek" in words):
            tell(self._said(phrase("No hint: the game can no longer be won.")))
        else:
            tell(self._said(phrase("No hint: no move seems to help.")))

    def words(self, name: str = "") -> None:
        """List the words that a column, or each column, could become."""
        specs = [spec for spec in structure_of(self.state).specs if spec.speller]
        if not specs:
            raise PatienceError(f"{self.state.game.title} is not a word game")
        chosen = [spec for spec in specs if name.lower() in ("", spec.name, spec.local)]
        if not chosen:
            columns = [spec.name for spec in specs]
            raise PatienceError(f"no word is built on {quote(name)}; {suggest(name, columns)}")
        most = _MOST_WORDS if name else _WORDS_FOR_EACH
        for spec in chosen:
            words = self.state.completions(spec.name)
            more = f" and {len(words) - most:,} more" if len(words) > most else ""
            tell(f"{spec.name}: {' '.join(words[:most]) or 'no word in the list'}{more}", "    ")

    def undo(self) -> None:
        """Take back the last move."""
        while True:
            step, self.history = self.history.last_step, self.history.undo()
            tell(
                f"Took back {' '.join(map(str, step))}"
                if step
                else self._said(phrase("There is nothing to undo."))
            )
            if not (self.opponent and step and step[0].player == _COMPUTER):
                break

    def redo(self) -> None:
        """Make the last undone move again."""
        self._try(self.history.redo(), self._said(phrase("There is nothing to redo.")))
        while self.opponent and (later := self.history.redo()) is not self.history:
            if later.last_step[0].player != _COMPUTER:
                break
            self._advance(later)

    def restart(self) -> None:
        """Go back to the start of this deal."""
        self.history = self.history.restart()
        tell(self._said(phrase("Back at the start; 'redo' replays your moves.")))

    def new(self, deal: str | None = None) -> None:
        """Start another deal."""
        self.history, self.deal = dealt(self.state.game, deal)
        self.file = None  # A bare 'save' must not replace the last game's file.
        self._announce_deal()

    def autoplay(self, switch: str = "") -> None:
        """Send safe cards home now, or after every move."""
        if switch.lower() not in ("", "on", "off"):
            raise NotationError("type 'autoplay', 'autoplay on' or 'autoplay off'")
        if switch:
            self.autoplays = switch.lower() == "on"
            tell(f"Autoplay is {switch.lower()}.")
        if not switch or self.autoplays:
            self._try(
                self.history.autoplay(),
                "" if switch else self._said(phrase("No card is safe to send home.")),
            )

    def finish(self) -> None:
        """Play out a game that is as good as won."""
        why = (
            self._said(phrase("The game is over."))
            if self.state.outcome
            else self._said(phrase("The game is not yet as good as won."))
        )
        self._try(self.history.finish(), why)

    def _try(self, history: History, otherwise: str) -> None:
        if history is not self.history:
            self._advance(history)
        elif otherwise:
            tell(otherwise)

    def played(self) -> None:
        """List the moves so far."""
        tell(" ".join(map(str, self.history.moves)) or self._said(phrase("No move yet.")))

    def save(self, name: str = "") -> None:
        """Save the game."""
        path = self._path("save", name)
        if _is_other_file(path):
            raise SaveError(
                f"{quote(path, 200)} is not a saved game, so it stays; use another name"
            )
        self.history.save(path)
        self.file = path
        tell(f"Saved to {path}")
        if not opens_anywhere(self.state.game):
            tell(
                "A save cannot hold this game. To go on later, name it as you did now, with --load."
            )

    def load(self, name: str = "") -> None:
        """Go on with a saved game."""
        path = self._path("load", name)
        self.history = reopen(path, self.state.game)
        self.file, self.deal = path, resumed(self.history).deal
        tell(f"Loaded {path}")
        self._answer(owed=False)

    def _path(self, command: str, name: str) -> str:
        if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"":
            name = name[1:-1]
        if not (path := name or self.file):
            raise NotationError(f"name the file, as in '{command} game.json'")
        with contextlib.suppress(RuntimeError, ValueError):  # There is no such home.
            path = str(Path(path).expanduser())
        return path

    def board(self) -> None:
        """Show the position again."""
        self.shown = None
        self._announce_deal()
        self._draw()

    def card(self, named: str = "") -> None:
        """Say what an unknown card is."""
        pile, _, cards = named.partition(" ")
        if not cards:
            raise NotationError("name the pile and the card, as in 'card t3 7H'")
        self.history = self.history.name_cards(pile, cards)

    def look(self, name: str = "") -> None:
        """Tell the table, or one pile, in sentences."""
        language, state = self.language, self.state
        print(language.pile(state, name) if name else language.position(state), flush=True)

    def review(self) -> None:
        """Find where the game went wrong."""
        from patience_rules.analysis import review

        tell(self.language.say(review(self.history)))

    def rules(self) -> None:
        """Explain the rules."""
        print(self.language.rules(self.state.game, terminal.width() - 1), flush=True)

    def help(self) -> None:
        """Show this."""
        structure = structure_of(self.state)
        spells = any(spec.speller for spec in structure.specs)
        rows = [("t1-t2", "Move a card; 't1 t2' will do too.")]
        rows.append(("t1", "Play a pile's card to the best place."))
        rows.append(("t1-t2:3", "Move three cards, in several moves if the rules need that."))
        if any(spec.role == "foundations" for spec in structure.specs):
            rows.append(("t1-f", "Move to the first foundation that takes it; c is any cell."))
        if is_covered(self.state):
            rows.append(("12, 1a, 1h", "Standard notation: columns by number, cells by letter."))
        if structure.sides[0].deal:
            rows.append(("deal, d", "Draw from the stock, or redeal."))
        if spells:
            rows.append(("w-t3=THANKFUL", "Call your own word for a move."))
        if structure.sides[0].lock:
            rows.append(("t3-lock", "Lock a finished word."))
        if structure.players > 1:
            rows.append(("p1.t1-t2, p2.pass", "Start a move with its player."))
        for name, command in COMMANDS.items():
            if spells or name != "words":
                rows.append((f"{name} {command.argument}", command.run.__doc__ or ""))
        for typed, meaning in rows:
            tell(f"{typed:<19}{meaning}", " " * 19)

    def quit(self) -> None:
        """Leave."""
        self.over = True


def _is_other_file(path: str) -> bool:
    """Whether saving would destroy something that is not a save."""
    from patience_rules.play.saves.document import FORMAT

    with contextlib.suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                start = file.read(1_000_000).replace(b"\0", b"")
            return bool(start) and f'"{FORMAT}"'.encode() not in start
    return False


class Command(NamedTuple):
    """A word that a player may type. Its method's docstring is its help."""

    run: Callable[..., None]
    argument: str = ""


COMMANDS: Final = {
    "moves": Command(Session.moves),
    "hint": Command(Session.hint, "[peek]"),
    "words": Command(Session.words, "[COLUMN]"),
    "undo": Command(Session.undo),
    "redo": Command(Session.redo),
    "restart": Command(Session.restart),
    "new": Command(Session.new, "[NUMBER]"),
    "autoplay": Command(Session.autoplay, "[on|off]"),
    "finish": Command(Session.finish),
    "history": Command(Session.played),
    "save": Command(Session.save, "FILE"),
    "load": Command(Session.load, "FILE"),
    "board": Command(Session.board),
    "card": Command(Session.card, "PILE CARD"),
    "look": Command(Session.look, "[PILE]"),
    "review": Command(Session.review),
    "rules": Command(Session.rules),
    "help": Command(Session.help),
    "quit": Command(Session.quit),
}
