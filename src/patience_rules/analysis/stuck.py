"""A "no more moves" that can be trusted."""

from __future__ import annotations

from typing import Final

from patience_rules.analysis.budget import Budget, sole_state
from patience_rules.analysis.search import Search, is_won
from patience_rules.analysis.solver import exhaustive_space
from patience_rules.engine.codec import DOWN
from patience_rules.engine.state import State
from patience_rules.play.safety import has_own_rules
from patience_rules.rules.stock import UNLIMITED

_MOST_POSITIONS: Final = 3000
_MOST_WITH_OWN_RULES: Final = 400  # Each costs far more.


def is_stuck(state: State) -> bool:
    """Whether no sequence of moves can get anywhere.

    True only when a short exhaustive search shows that nothing wins, turns up a card on the
    table, draws on a stock that will not come round again, or gets more cards home than now.
    It looks through a stock that cycles, so a dead one counts. When unsure it is false.

    Raises:
        PatienceError: If the game has two players.

    Example:
        >>> from patience_rules import get_game
        >>> is_stuck(get_game("klondike").deal(1))
        False
    """
    layout = sole_state(state)._referee.layout
    home, standing = _cards_home(state), _standing(state)

    def progresses(reached: State) -> bool:
        return _cards_home(reached) > home or _standing(reached) != standing or is_won(reached)

    most = _MOST_WITH_OWN_RULES if has_own_rules(layout) else _MOST_POSITIONS
    search = Search(exhaustive_space(state), state, settles=False)
    return search.run(Budget(), progresses, most_seen=most)[0] == "unwinnable"


def _cards_home(state: State) -> int:
    return sum(len(state._position[s.index]) for s in state._referee.layout.spots if s.home)


def _standing(state: State) -> object:
    """What changes when a card is turned up, or a stock that cannot last is drawn on."""
    layout, position = state._referee.layout, state._position
    stock = layout.seats[0].stock
    table = b"".join(
        [position[index] for index in layout.away if not stock or index != stock.index]
    )
    hidden = 0 if table.isascii() else sum(code >= DOWN for code in table)
    if not (stock and layout.dealing) or layout.dealing.redeals is UNLIMITED:
        return hidden
    return hidden, len(position[stock.index]), state._notes.redeals
