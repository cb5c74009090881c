"""The commands and their options."""

from __future__ import annotations

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, NoReturn

from patience_rules import __version__
from patience_rules.cli import commands
from patience_rules.cli.terminal import BAD_USAGE, PROGRAM, complain
from patience_rules.engine.dealing.shuffle import without_separators
from patience_rules.errors import PatienceError, quote
from patience_rules.language import Language

_GAME: Final = "a slug, title or alias; a .toml or .json game file; or file.py:NAME or module:NAME"
_MOST_DEALS: Final = 10**7


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation would change its meaning whenever an option was added.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see '{self.prog} --help')")
        raise SystemExit(BAD_USAGE)


def parser() -> argparse.ArgumentParser:
    """The parser. What it returns has the command's function as ``run``."""
    main = _Parser(prog=PROGRAM, description="Play, draw, explain and solve games of patience.")
    main.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    choices = main.add_subparsers(title="commands", metavar="COMMAND", required=True, prog=PROGRAM)

    def command(name: str, run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        summary = run.__doc__ or ""
        added = choices.add_parser(name, help=summary.rstrip("."), description=summary)
        added.set_defaults(run=run, winnable=False, today=False, seed=None, difficulty=None)
        if name in ("show", "play", "rules", "hint", "review"):
            added.add_argument(
                "--language",
                type=_language,
                default="en",
                metavar="CODE",
                help="en (the default), de, fr, or a .mo catalogue of your own",
            )
        return added

    _with_filters(command("list", commands.list_all))

    show = _with_position(command("show", commands.show), needed=False)
    show.add_argument(
        "--format",
        choices=("board", "words", "layout", "svg", "fc-solve"),
        default="board",
        help="a board to read (the default), sentences, a layout with every card, a picture, or "
        "a board for Freecell Solver",
    )

    play = _with_position(command("play", commands.play), needed=False)
    play.add_argument(
        "--autoplay", action="store_true", help="send safe cards home after each move"
    )
    play.add_argument("--opponent", action="store_true", help="let the computer be player 2")

    play.add_argument(
        "--spoken", action="store_true", help="tell the table in sentences, for a screen reader"
    )
    _with_game(command("rules", commands.rules), needed=True)

    export = _with_game(command("export", commands.export), needed=True)
    export.add_argument(
        "--format", type=str.lower, choices=("toml", "json"), default="toml", help="(default: toml)"
    )

    solve = _with_position(command("solve", commands.solve), needed=True)
    _with_budget(solve, "in all (default: 10, unless --nodes is given)")
    solve.add_argument(
        "--notation",
        choices=("piles", "standard"),
        default="piles",
        help="moves like t3-c1 (the default), or FreeCell's standard notation, like 3a",
    )

    solve.add_argument("--shorten", action="store_true", help="use the time left on a shorter win")
    hint = _with_position(command("hint", commands.hint), needed=True)
    hint.add_argument("--peek", action="store_true", help="look at the face-down cards too")
    hint.add_argument("--player", type=_whole(2), metavar="N", help="whom to advise, of two")
    hint.add_argument("--seconds", type=_seconds, metavar="S", help="time to think (default: 1)")

    review = _with_position(command("review", commands.review), needed=True)
    review.add_argument(
        "--seconds", type=_seconds, default=10, metavar="S", help="time to search (default: 10)"
    )
    rate = _with_game(command("win-rate", commands.win_rate), needed=True)
    rate.add_argument(
        "--deals",
        type=_whole(_MOST_DEALS),
        default=100,
        metavar="N",
        help="how many (default: 100)",
    )
    rate.add_argument(
        "--first", type=_whole(10**19), default=1, metavar="N", help="the first deal (default: 1)"
    )
    rate.add_argument("--fair", action="store_true", help="play by the hints, without peeking")
    _with_budget(rate, "for each deal (default: 2, unless --nodes or --fair is given)")

    for analysing in (solve, hint, review, rate):
        analysing.add_argument("--json", action="store_true", help="print one JSON object")
    return main


def _with_filters(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("text", metavar="TEXT", nargs="*", help="words in a game's names or family")
    add("--family", metavar="NAME", help="only this family, such as klondike")
    add("--packs", type=_whole(99), metavar="N", help="only games of so many packs")
    add("--min-wins", type=_percent, metavar="PERCENT", help="only games winnable so often or more")
    add("--max-wins", type=_percent, metavar="PERCENT", help="only games winnable so often or less")
    add(
        "--sort",
        choices=("slug", "family", "wins", "hints"),
        default="slug",
        help="(default: slug)",
    )
    add("--long", action="store_true", help="add the packs, and how often each game is won")


def _with_game(command: argparse.ArgumentParser, *, needed: bool) -> argparse.ArgumentParser:
    command.add_argument("game", metavar="GAME", nargs=None if needed else "?", help=_GAME)
    words = command.add_argument_group("word games")
    words.add_argument("--words", metavar="FILE", help="your own word list, one word to a line")
    words.add_argument("--encoding", metavar="NAME", help="the list's, if not UTF-8")
    words.add_argument(
        "--capitals",
        type=str.lower,
        choices=("auto", "keep", "skip"),
        help="keep the list's words that have a capital, or skip them as names (default: auto)",
    )
    words.add_argument("--family-safe", action="store_true", help="allow no coarse word")
    words.add_argument("--honour", action="store_true", help="let the players judge the words")
    return command


def _with_position(command: argparse.ArgumentParser, *, needed: bool) -> argparse.ArgumentParser:
    title = "position" if needed else "position (default: a deal picked at random)"
    group = command.add_argument_group(title)
    position = group.add_mutually_exclusive_group(required=needed)
    position.add_argument("--deal", metavar="N", help="a deal number, such as 7 or ms617000")
    position.add_argument(
        "--layout",
        metavar="FILE",
        help="lines like 't1: 4H AD', a Freecell Solver board or a Solvitaire deal; - for stdin",
    )
    position.add_argument("--load", metavar="FILE", help="a saved game")
    if not needed:
        position.add_argument("--winnable", action="store_true", help="a deal that can be won")
        position.add_argument("--today", action="store_true", help="the winnable deal of the day")
        position.add_argument(
            "--seed", metavar="TEXT", help="the winnable deal for any text, or a day: 2030-01-31"
        )
        group.add_argument(
            "--difficulty",
            type=str.lower,
            choices=("easy", "medium", "hard"),
            help="how hard a winnable deal to pick",
        )
    return _with_game(command, needed=False)


def _with_budget(command: argparse.ArgumentParser, scope: str) -> None:
    command.add_argument("--seconds", type=_seconds, metavar="S", help=f"time to search {scope}")
    command.add_argument(
        "--nodes",
        type=_whole(10**15),
        metavar="N",
        help="positions to search; unlike a time, this gives the same answer on every run",
    )


def _whole(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = without_separators(text)
        if digits.isdecimal() and len(digits) < 30 and 1 <= int(digits) <= most:
            return int(digits)
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}, not {quote(text)}")

    return read


def _language(text: str) -> Language:
    try:
        is_file = text.lower().endswith((".mo", ".po"))
        return Language(Path(text).stem, catalogue=text) if is_file else Language(text)
    except PatienceError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _percent(text: str) -> int:
    digits = text.strip().removesuffix("%")
    if digits.isdecimal() and len(digits) < 4 and int(digits) <= 100:
        return int(digits)
    raise argparse.ArgumentTypeError(f"give a whole percentage from 0 to 100, not {quote(text)}")


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"give a number of seconds above 0, not {quote(text)}")
    return seconds
