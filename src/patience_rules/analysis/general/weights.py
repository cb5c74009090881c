"""The terms by which a position is judged. ``fitted`` gives their values for a game."""

from typing import NamedTuple


class Weights(NamedTuple):
    """The cost of each fault in a position."""

    card: float = 10  # A card that is not home, or in a game of gaps not in its final place.
    uneven: float = 0  # A foundation, times the square of its height over 13.
    hidden: float = 0  # A face-down card outside the stock.
    hidden_depth: float = 0  # A pair of face-down cards in one pile.
    covers: float = 0  # A card that lies over one that goes home sooner.
    covers_suit: float = 0  # The same, within a suit.
    inversion: float = 0  # Each pair of one suit in a pile, of which the lower goes home sooner.
    buried: float = 0  # Each card over another, the more so the sooner that one goes home.
    disorder: float = 0  # A face-up card that could not have been built where it lies.
    hidden_disorder: float = 0  # The same, on a face-down card.
    rise: float = 0  # Such a card, if it goes home later than the one that it lies on.
    covers_parent: float = 0  # Such a card, if it could be built on one lower in its own pile.
    high_disorder: float = 0  # A face-up card in disorder, the more so the higher it is.
    low_top: float = 0  # A column's top card, the more so the less can be built on it.
    untidy: float = 0  # A column that is not one face-up run.
    tangle: float = 0  # Times the root of a column's breaks, splits and face-down cards.
    split: float = 0  # A card that is built, but would not move or go home with the one beneath.
    column: float = 0  # A pile in use that could otherwise be filled; or a gap that cannot be.
    footing: float = 0  # A bottom card on which little can be built, or that no space takes.
    parked: float = 0  # A card in a cell, or another pile of little room.
    parked_late: float = 0  # The same, the more so the later it goes home.
    overlap: float = 0  # A card in a pile, for each other pile that it holds back.
    stock: float = 0  # A card in the stock.
    waste: float = 0  # A card in a pile that cannot be played to.
    waste_covers: float = 0  # As ``covers``, in such a pile.
    waste_suit: float = 0  # As ``covers_suit``, in such a pile.
    waste_early: float = 0  # A card in such a pile, the more so the sooner it goes home.
    waste_first: float = 0  # The same, squared, so that it tells for the first few ranks.
    waste_twin: float = 0  # As ``waste_early``, for a card whose twin is in the pile too.
    waste_disorder: float = 0  # A card in such a pile that cannot be built on the one above it.
    unwinding: float = 0  # The strain of such a pile; see ``unwinding``.
    chance: float = 0  # A deal of cards that the fair player has not seen.
    redeal: float = 0  # A redeal used.
    strangers: float = 0  # A card, over the number of those in play that it can be matched with.
    # See ``timetable``.
    late: float = 0  # A card that has no turn to go home before the one that it lies on.
    lateness: float = 0  # Each turn by which it is late.
    overdue: float = 0  # Each turn by which a card comes after the soonest that is beneath it.
    cramped: float = 0  # A card still to come that would be late on the roomiest piles.
    # See ``outlook``.
    few_moves: float = 0  # Over the root of the number of legal moves.
    lifted: float = 0  # Times the root of the cards that a relaxed play-out must lift.
    # The next three penalties spread the search out. Each is multiplied by the square root of the
    # number of positions met so far that are similar in one way.
    crowding: float = 0  # They have the same foundations, stock and column bottoms.
    repeat: float = 0  # They came by the same move on the same piles, at the same stage.
    plateau: float = 0  # They have the same cost, at the same stage.
    inherit: float = 0  # The share of those penalties that later positions on the line pay too.
    step: float = 0  # Each step of the line so far.
    move: float = 0  # Each move of it. A step may be many.
    restarts: float = 0  # Nodes spent on fresh searches, for each node of the long one.
    dives: float = 0  # The same for dives.
    greed: float = 1  # Looks at the best position of all, for each look at another stage.
    beam: float = 0  # Looks at a stage on its first turn, and how many more on each turn after.
    looks: float = 200  # Positions that the fair player looks at before choosing a line.
