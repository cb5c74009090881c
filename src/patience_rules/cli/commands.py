"""The commands. Each docstring is its line in ``--help``."""

from __future__ import annotations

import atexit
import contextlib
import functools
import json
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from patience_rules.cli import listing, terminal
from patience_rules.cli.loading import chosen_game, chosen_opening
from patience_rules.cli.session import Session
from patience_rules.cli.standard_moves import writable_win
from patience_rules.cli.typed import hint_text
from patience_rules.engine.snapshot import unknown_of
from patience_rules.errors import PatienceError
from patience_rules.play.pictures import to_svg
from patience_rules.play.solver_board import to_fc_solve
from patience_rules.play.standard_notation import to_standard_notation
from patience_rules.text.message import counted

if TYPE_CHECKING:
    from patience_rules.analysis import WinRate
    from patience_rules.game import Game


def list_all(options: Namespace) -> int:
    """List or search the games, with their titles and families."""
    print(*listing.lines(options), sep="\n")
    return 0


def show(options: Namespace) -> int:
    """Draw a deal, a layout or a saved game."""
    history, deal = chosen_opening(options)
    if options.format == "svg":
        print(to_svg(history.state).encode("ascii", "xmlcharrefreplace").decode())
    elif options.format == "fc-solve":
        print(to_fc_solve(history.state), end="")
    elif options.format == "words":
        print(options.language.position(history.state))
    elif options.format == "layout":
        text = history.state.to_text()
        _print_file(f"# deal {deal}\n{text}" if deal else text)
    else:
        board = terminal.board(history.state)
        print(f"{board}\n\nDeal {deal}" if deal else board)
    return 0


def play(options: Namespace) -> int:
    """Play at the terminal, or from moves on standard input."""
    session = Session(
        chosen_opening(options),
        autoplay=options.autoplay,
        file=options.load,
        opponent=options.opponent,
        language=options.language,
        spoken=options.spoken,
    )
    session.run()
    return 0


def rules(options: Namespace) -> int:
    """Explain a game's rules."""
    print(options.language.rules(chosen_game(options), terminal.width() - 1))
    return 0


def export(options: Namespace) -> int:
    """Print a game's declaration, as a file to edit and play."""
    game = chosen_game(options)
    _print_file(game.to_json() if options.format == "json" else game.to_toml())
    return 0


def solve(options: Namespace) -> int:
    """Find a win with every card known, or prove that there is none."""
    from patience_rules import analysis

    history, deal = chosen_opening(options)
    if standard := options.notation == "standard":
        to_standard_notation(history.state, ())  # Refuse a game that it does not cover at once.
    with _cancelled_by_ctrl_c() as cancel:
        search = functools.partial(
            analysis.solve,
            seconds=options.seconds,
            nodes=options.nodes,
            cancel=cancel,
            shorten=options.shorten,
        )
        found = search(history.state)
        win = writable_win(history.state, found.moves, search) if standard else None
    written = to_standard_notation(history.state, win) if win else ""
    moves = written.split() or [str(move) for move in found.moves]
    if standard and moves and not written:
        terminal.complain("this win takes a card off a foundation, which standard notation cannot")
    if options.json:
        result = {"verdict": found.verdict, "moves": moves, "nodes": found.nodes}
        _print_json(history.state.game.slug, deal=deal, **result, seconds=round(found.seconds, 3))
    else:
        length = f" in {counted(len(moves), 'move')}" if found.verdict == "winnable" else ""
        # As a comment, so that the whole answer can be piped to 'play'.
        print(f"# {found.verdict}{length} ({found.nodes:,} positions, {found.seconds:.2f} s)")
        if written:
            print(written)
        elif moves:
            terminal.tell(" ".join(moves))
        elif unknown_of(history.state):
            print("# It cannot be known while the layout has ?? for some cards.")
        elif found.verdict == "unknown" and not cancel.is_set():
            print("# A larger --seconds or --nodes may settle it.")
    return terminal.INTERRUPTED if cancel.is_set() else 0


def hint(options: Namespace) -> int:
    """Suggest a move."""
    from patience_rules import analysis

    history, deal = chosen_opening(options)
    if history.state.game.players > 1 and not (options.player or history.state.turn):
        raise PatienceError(f"{history.state.game.title} has two players; give --player 1 or 2")
    advice = analysis.advise(
        history, peek=options.peek, player=options.player, seconds=options.seconds
    )
    move = advice.move if advice else None
    if options.json:
        word = history.state.word_for(move) if move else None
        why = {
            "reason": advice and options.language.say(advice),
            "proved": bool(advice and advice.proved),
            "purpose": advice and advice.purpose,
        }
        _print_json(history.state.game.slug, deal=deal, move=move and str(move), word=word, **why)
    else:
        print(hint_text(history.state, move))
    return 0


def review(options: Namespace) -> int:
    """Find the move that lost a saved game."""
    from patience_rules import analysis

    history, _ = chosen_opening(options)
    with _cancelled_by_ctrl_c() as cancel:
        found = analysis.review(history, seconds=options.seconds, cancel=cancel)
    if options.json:
        _print_json(
            history.state.game.slug,
            last_winnable=found.last_winnable,
            first_lost=found.first_lost,
            better=found.better and str(found.better),
            settled=found.settled,
            foreseeable=found.foreseeable,
        )
    else:
        terminal.tell(options.language.say(found))
    return terminal.INTERRUPTED if cancel.is_set() else 0


def win_rate(options: Namespace) -> int:
    """Measure how often a game is won."""
    from patience_rules import analysis
    from patience_rules.analysis.batch.interrupts import interrupted_once

    game, failure = chosen_game(options), None
    deals = range(options.first, options.first + options.deals)
    limits = {"seconds": options.seconds, "nodes": options.nodes}
    with interrupted_once(signal.SIGINT, signal.SIGTERM) as signals:
        try:
            with _progress_bar(options.deals) as bar:
                rate = analysis.win_rate(game, deals, fair=options.fair, progress=bar, **limits)
        except analysis.WinRateError as error:
            rate, failure = error.rate, error.reason
        _print_rate(game, rate, options, "stopped" if failure else "interrupted")
        if signals:  # Another Ctrl-C must not print a traceback while Python shuts down.
            atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)
    if failure:
        terminal.complain(failure)
        return terminal.FAILED
    if rate.complete:
        return 0
    return terminal.TERMINATED if signal.SIGTERM in signals else terminal.INTERRUPTED


def _print_rate(game: Game, rate: WinRate, options: Namespace, ending: str) -> None:
    from patience_rules.analysis.intervals import percent_range

    if options.json:
        counts = {"won": rate.won, "lost": rate.lost, "unknown": rate.unknown}
        settings = {"fair": options.fair, "first": options.first, "deals": rate.deals}
        _print_json(game.slug, **settings, **counts, interval=rate.interval, complete=rate.complete)
        return
    which = f"deals {options.first} to {options.first + options.deals - 1}"
    if not rate.complete:
        which = f"{ending} after {rate.deals} of {which}"
    how = "played by the fair hints" if options.fair else "every card known"
    terminal.tell(f"{game.title}, {which}, {how}")
    print(f"won {rate.won}, lost {rate.lost}, unknown {rate.unknown}")
    print(f"win rate {percent_range(*rate.interval)} (95% interval, allowing for the unknowns)")


def _print_file(text: str) -> None:
    """Print what is to be read again, so that no letter of it is replaced."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8")
    print(text, end="")


def _print_json(game: str, **result: object) -> None:
    print(json.dumps({"game": game, **result}))


@contextlib.contextmanager
def _cancelled_by_ctrl_c() -> Iterator[threading.Event]:
    cancel = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield cancel
        return

    def stop(*_: object) -> None:
        cancel.set()
        signal.signal(signal.SIGINT, before)  # A second Ctrl-C waits for nothing.

    before = signal.signal(signal.SIGINT, stop)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)


@contextlib.contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[WinRate], object] | None]:
    try:
        from tqdm import tqdm
    except ImportError:
        if terminal.is_terminal(sys.stderr):
            print("For a progress bar, install patience-rules[progress].", file=sys.stderr)
        yield None
        return
    tqdm.set_lock(threading.RLock())  # Its own is a semaphore, which a killed process leaks.
    shown = terminal.is_terminal(sys.stderr)
    with tqdm(total=total, unit="deal", leave=False, disable=not shown) as bar:

        def progress(rate: WinRate) -> None:
            bar.set_postfix(won=rate.won, lost=rate.lost, unknown=rate.unknown, refresh=False)
            bar.update(rate.deals - bar.n)

        yield progress
