"""What a hint needs to know of the game so far."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from patience_rules.analysis.general.plain_rules import under
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import engine_of, position_of
from patience_rules.game import State
from patience_rules.model.move import Move

_MOST_AVOIDED: Final = 200  # Lines seldom go back so far, and a game may have thousands.


class Trail:
    """A game that grows move by move, so that a hint need not replay it from the start."""

    def __init__(self, start: State, *, peek: bool) -> None:
        self.now = Knowledge.at_first_sight(start, peek=peek)
        self.moves: list[Move] = []
        self.states = [start]
        self.known = [self.now]
        self.visited = {start}
        self.last_news = 0  # The place in ``states`` where something last came to light.
        self.last_surprise = 0  # The same, less cards that could be told from the others.
        self.promised: Moves = ()  # The rest of the line of a proved hint.
        self.may_owe = False  # Whether another process may have given a proved hint.
        self.hinted: Move | None = None  # The hint that was given here, if any.
        self.seconds = 0.0  # What hints have taken since the player last turned one down.

    def leads_to(self, moves: Sequence[Move]) -> bool:
        """Whether a game from the same start began as this one did."""
        return self.moves == list(moves[: len(self.moves)])

    def play(self, move: Move) -> None:
        """Add a legal move."""
        if self.hinted not in (None, move):
            self.seconds = 0
        self.may_owe = self.hinted is None
        self.promised = self.promised[1:] if self.promised[:1] == (move,) else ()
        self.hinted = None
        before, self.now = self.now, self.now.after(move)
        self.moves.append(move)
        self.states.append(self.now.state)
        self.known.append(self.now)
        self.visited.add(self.now.state)
        if self.now.is_news_since(before):
            self.last_news = len(self.moves)
            if not before.is_complete():
                self.last_surprise = self.last_news

    def recent(self) -> list[State]:
        """The positions since the last step that cannot recur: news, or one of a few deals."""
        start = self.last_news
        if self.now.state.redeals_left() is not None:
            deals = (n for n, move in enumerate(self.moves, 1) if move.kind == "deal")
            start = max([start, *deals])
        return self.states[start:]

    def left_behind(self, world: Knowledge) -> set[State]:
        """The earlier positions that a line might come back to, as they would be in a stand-in."""
        engine, latest = engine_of(world.state), self.known[self.last_news : -1][-_MOST_AVOIDED:]
        return {under(engine, known.stand_in().state) for known in latest} - {world.state}

    def has_dealt_round(self) -> bool:
        """Whether the last moves were all deals, and brought the cards back to where they were."""
        deals = sum(1 for _ in takewhile(lambda move: move.kind == "deal", reversed(self.moves)))
        return len({*map(position_of, self.states[-deals - 1 :])}) <= deals

    def has_repeated(self) -> bool:
        """Whether the player has been in some position twice."""
        return len(self.visited) < len(self.states)
