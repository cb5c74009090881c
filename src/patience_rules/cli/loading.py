"""From the command's arguments to a game and a position."""

from __future__ import annotations

import contextlib
import importlib
import os
import re
import sys
import time
import traceback
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Final, NamedTuple

from patience_rules.cli.terminal import complain
from patience_rules.cli.word_options import with_word_options, word_options
from patience_rules.engine.dealing.shuffle import (
    LAST_SHORT_DEAL,
    random_deal_number,
    read_deal_number,
)
from patience_rules.errors import (
    DefinitionError,
    NotationError,
    PatienceError,
    SaveError,
    UnknownGameError,
    quote,
)
from patience_rules.formats.layouts.formats import is_json, named_game
from patience_rules.formats.layouts.position_text import LAYOUT
from patience_rules.game import Game
from patience_rules.games.registry import get_game
from patience_rules.internal import names_of
from patience_rules.model.names import CELLS, TABLEAU
from patience_rules.naming import slugify
from patience_rules.play.history import History, reopen

_LAST_WINDOWS_DEAL: Final = 1_000_000
_FREECELL_COLUMNS: Final = [7, 7, 7, 7, 6, 6, 6, 6]
_FILE: Final = r"(.+\.py)(?::([^:/\\]*))?"
_MODULE: Final = r"([^\W\d]\w*(?:\.[^\W\d]\w*)*):([\w-]*)"


class Opening(NamedTuple):
    """Where a command starts, and the deal's number if it is a deal."""

    history: History
    deal: str | None = None


def chosen_game(options: Namespace, name: str | None = None) -> Game:
    """The game that the arguments name, with any word options. ``name`` comes from a file."""
    if options.game is None and not name:
        cause = "the layout has no 'game:' line, so " if getattr(options, "layout", None) else ""
        raise UnknownGameError(f"{cause}name a game; 'patience-rules list' shows them")
    # A name in a layout is only ever looked up: reading a file runs no code.
    game = get_game(name or "") if options.game is None else named_game_or_file(options.game)
    return with_word_options(game, options)


def chosen_opening(options: Namespace) -> Opening:
    """The position that the arguments name."""
    if options.difficulty and (options.deal, options.layout, options.load) != (None, None, None):
        raise PatienceError("--difficulty picks a deal, so leave out --deal, --layout and --load")
    if options.load is not None:
        return resumed(_saved(options))
    if options.layout is not None:
        text = _layout_text(options.layout)
        return Opening(History(chosen_game(options, named_game(text)).from_text(text)))
    game = chosen_game(options)
    seed = time.strftime("%Y-%m-%d") if options.today else options.seed
    if options.winnable or options.difficulty or seed is not None:
        from patience_rules.analysis import winnable_deal

        found = winnable_deal(game, seed=seed, difficulty=options.difficulty)
        return dealt(game, str(found.number))
    return dealt(game, options.deal)


def _saved(options: Namespace) -> History:
    """The save to load. It opens as the game that was played, unless word options change that."""
    if word_options(options):
        return History.load(options.load, chosen_game(options))
    if options.game is None:
        return History.load(options.load)
    game = chosen_game(options)
    history = reopen(options.load, game)
    if (slug := history.state.game.slug) not in names_of(game):
        raise SaveError(f"the save is of the game {slug!r}, not {game.slug!r}")
    return history


def resumed(history: History) -> Opening:
    """A saved game, with its deal's number if it has one."""
    return Opening(history, str(history.deal_number or "") or None)


def dealt(game: Game, deal: str | None) -> Opening:
    """A numbered deal, or one picked at random."""
    deal = str(random_deal_number()) if deal is None else deal
    prefix = "ms" if "ms" in deal.lower() else ""
    if not prefix:
        _note_windows_deal(game, read_deal_number(deal)[0])
    return Opening(History(game.deal(deal)), f"{prefix}{read_deal_number(deal)[0]}")


def _note_windows_deal(game: Game, number: int) -> None:
    """Warn one who may have the number from Windows, in a game that is dealt as FreeCell is."""
    if not LAST_SHORT_DEAL < number <= _LAST_WINDOWS_DEAL:
        return
    piles = game.deal(number).piles.values()
    columns = [len(pile.cards) for pile in piles if pile.role == TABLEAU]
    if columns == _FREECELL_COLUMNS and any(pile.role == CELLS for pile in piles):
        complain(f"deal {number} is numbered as in PySolFC; the Windows deal is ms{number}")


def named_game_or_file(name: str) -> Game:
    """A game by its name, from a game file, or as ``file.py:NAME`` or ``module:NAME``."""
    if _is_game_file(name):
        return Game.load(os.path.expanduser(name.strip()))  # noqa: PTH111 - it never raises
    if not (found := _module_named(name)):
        return get_game(name)
    source, module, wanted = found
    games = {key: value for key, value in vars(module).items() if isinstance(value, Game)}
    if wanted in games:
        return games[wanted]
    # Else a variable in any case, or else a name that the game has for itself.
    key = slugify(wanted or "")
    matches = {game for variable, game in games.items() if slugify(variable) == key}
    matches = matches or {game for game in games.values() if key in names_of(game)}
    if wanted and len(matches) == 1:
        return matches.pop()
    if not wanted and len(set(games.values())) == 1:
        return games.popitem()[1]
    problem = "has no game" if wanted and not matches else "has no single game"
    if wanted:
        problem += f" {quote(wanted)}"
    advice = f"choose from {', '.join(f'{source}:{key}' for key in games)}"
    raise UnknownGameError(f"{source} {problem}; {advice if games else 'give a Game a name in it'}")


@contextlib.contextmanager
def blaming(name: str | None) -> Iterator[None]:
    """Turn a crash in the code of a user's game into one line that says where it was."""
    try:
        yield
    except (PatienceError, BrokenPipeError):
        raise
    except Exception as error:
        if found := _module_named(name or ""):
            trace, file = "".join(traceback.format_exception(error)), found[1].__file__
            if lines := re.findall(f'File "{re.escape(str(file))}", line ([0-9]+)', trace):
                where = f"{found[0]}, line {lines[-1]}"
                raise DefinitionError(f"{where}: {type(error).__name__}: {error}") from error
        raise


def _is_game_file(name: str) -> bool:
    return name.strip().lower().endswith((".toml", ".json"))


def _module_named(name: str) -> tuple[str, ModuleType, str | None] | None:
    """The source, the module and the variable in ``file.py:NAME`` or ``module:NAME``."""
    file = re.fullmatch(_FILE, name.strip(), re.IGNORECASE | re.DOTALL)
    if match := file or re.fullmatch(_MODULE, name.strip()):
        return match[1], _run(match[1], is_file=bool(file)), match[2]
    return None


def _run(source: str, *, is_file: bool) -> ModuleType:
    from patience_rules.cli.user_files import import_file

    try:
        # What the file prints must not get into --json or a picture.
        with contextlib.redirect_stdout(sys.stderr):
            if is_file:
                return import_file(Path(source).expanduser())
            if (here := str(Path.cwd())) not in sys.path:
                sys.path.append(here)
            return importlib.import_module(source)
    except (Exception, SystemExit) as error:
        raise UnknownGameError(f"cannot load {source}: {_failure(error)}") from error


def _failure(error: BaseException) -> str:
    """What went wrong in a user's module, and on which of its lines."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((frame for frame in frames if frame.name == "<module>"), None)
    if frame is None and isinstance(error, OSError):
        return error.strerror or str(error)
    kind = "" if isinstance(error, PatienceError) else f"{type(error).__name__}: "
    return f"line {frame.lineno}: {kind}{error}" if frame else f"{kind}{error}"


def _layout_text(path: str) -> str:
    from patience_rules.play.saves.document import FORMAT

    if path == "-":
        text = LAYOUT.text(sys.stdin.buffer.read(LAYOUT.most + 1) if sys.stdin else b"")
    else:
        text = LAYOUT.read(path)
    if is_json(text) and f'"{FORMAT}"' in text:
        name = "standard input" if path == "-" else quote(path, 200)
        raise NotationError(f"{name} is a saved game, not a layout; give it as --load FILE")
    return text
