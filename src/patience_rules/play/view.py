"""A position as a player may know it, in plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from patience_rules.engine.execution import Cause
from patience_rules.engine.pile import Pile
from patience_rules.engine.sides import Reason
from patience_rules.errors import PatienceError, quote
from patience_rules.game import State
from patience_rules.model.names import Role
from patience_rules.play.history import History
from patience_rules.play.secrecy import is_blind, paired_off, public_ids
from patience_rules.render.table.place import Fan, Place, checked_places, table_size


class CardView(TypedDict):
    """A face-up card in a :class:`PlayerView`.

    Attributes:
        card: Its text, such as ``"TH"``.
        id: Its identity, as in :attr:`History.card_ids`; ``None`` in the view of a lone state.
            A redeal that mixes hidden cards shares out their identities afresh, since the true
            ones would tell where the cards had been.
    """

    card: str
    id: int | None


class PlaceView(TypedDict):
    """Where a pile and its cards lie in a :class:`PlayerView`, in the units of :class:`Place`.

    Attributes:
        x: As for :class:`Place`.
        y: As for :class:`Place`.
        fan: As for :class:`Place`.
        box: As for :class:`Place`.
        outline: As for :class:`Place`.
        layer: Its turn to be drawn, from 0. A pile that overlaps another has a higher one.
        cards: The ``[x, y]`` of each card's top left corner, bottom to top.
    """

    x: float
    y: float
    fan: Fan
    box: list[float]
    outline: bool
    layer: int
    cards: list[list[float]]


class HopView(TypedDict):
    """A :class:`Hop` in a :class:`ChangeView`.

    Attributes:
        card: The card, if it lands face up and stays so up to this view; otherwise ``None``.
        source: As for :class:`Hop`.
        source_index: As for :class:`Hop`.
        target: As for :class:`Hop`.
        target_index: As for :class:`Hop`.
        face_up: As for :class:`Hop`.
    """

    card: CardView | None
    source: str
    source_index: int
    target: str
    target_index: int
    face_up: bool


class ChangeView(TypedDict):
    """A :class:`Change` in a :class:`PlayerView`.

    Attributes:
        cause: As for :class:`Change`.
        move: The move that brought it about, as text.
        hops: The cards. Those of a redeal that mixes hidden cards tell only which places were
            emptied and which were filled.
        undone: As for :class:`Change`.
    """

    cause: Cause
    move: str
    hops: list[HopView]
    undone: bool


class PileView(TypedDict):
    """A :class:`Pile` in a :class:`PlayerView`.

    Attributes:
        name: As for :class:`Pile`.
        role: As for :class:`Pile`.
        cards: Its cards, bottom to top, with ``None`` for each that is face down.
        owner: As for :class:`Pile`.
        suit: As for :class:`Pile`.
        capacity: As for :class:`Pile`.
        direction: As for :class:`Pile`.
        words: As for :class:`Pile`.
        place: Where it lies, if ``places`` was given.
    """

    name: str
    role: Role
    cards: list[CardView | None]
    owner: int | None
    suit: str | None
    capacity: int | None
    direction: Literal["up", "down"] | None
    words: list[str]
    place: NotRequired[PlaceView]


class PlayerView(TypedDict):
    """What :func:`player_view` returns.

    Attributes:
        game: The game's slug.
        player: Whose view it is, if that was given.
        piles: Every pile, in the order declared.
        legal_moves: That player's moves, as text.
        base: As for :class:`State`.
        tallies: As for :class:`State`.
        turn: As for :class:`State`.
        passed: As for :class:`State`.
        redeals_left: For each player; ``None`` if unlimited.
        scores: For each player.
        points: That player's :attr:`History.points`; ``None`` in the view of a lone state.
        progress: As for :class:`State`.
        unnamed: As for :class:`State`.
        ended: The reason of the :class:`Outcome`, or ``None`` while the game goes on.
        winner: Who has won, if anyone.
        size: How many cards wide and high the table is, if ``places`` was given.
        changes: What has moved and turned over, in order, if ``since`` was given.
    """

    game: str
    player: int | None
    piles: list[PileView]
    legal_moves: list[str]
    base: int | None
    tallies: dict[str, int]
    turn: int | None
    passed: list[int]
    redeals_left: list[int | None]
    scores: list[int]
    points: int | None
    progress: float
    unnamed: list[str]
    ended: Reason | None
    winner: int | None
    size: NotRequired[list[float]]
    changes: NotRequired[list[ChangeView]]


def player_view(
    position: History | State,
    player: int | None = None,
    *,
    since: History | None = None,
    places: Mapping[str, Place] | None = None,
) -> PlayerView:
    """All that a player may see, ready for ``json.dumps``.

    It holds no face-down card, nor the identity of one, nor a seed or a deal number. Positions
    that differ only in those have equal views.

    Args:
        position: A history, whose face-up cards then carry their identities, or a state.
        player: In a two-player game, list only this player's moves.
        since: The history that the client last saw. The view then has the changes from there, as
            :meth:`History.changes_since` lists them, but naming only cards that it shows.
        places: :attr:`Game.places`, or those of :meth:`Game.places_for`. The view then says where
            each pile and card lies.

    Raises:
        PatienceError: If the game has no such player, ``since`` has another opening position, or
            ``places`` are another game's.

    Example:
        >>> from patience_rules import get_game
        >>> view = player_view(History(get_game("klondike").deal(1)))
        >>> view["piles"][5]["name"], view["piles"][5]["cards"]
        ('t2', [None, {'card': '...', 'id': 2}])
    """
    if not isinstance(position, History | State):
        raise PatienceError(f"give a History or a State, not {quote(position)}")
    state, ids = (
        (position, {}) if isinstance(position, State) else (position.state, public_ids(position))
    )
    players, outcome = range(1, state.game.players + 1), state.outcome
    view: PlayerView = {
        "game": state.game.slug,
        "player": player,
        "piles": [_pile_view(pile, ids.get(name)) for name, pile in state.piles.items()],
        "legal_moves": [str(move) for move in state.legal_moves(player)],
        "base": state.base,
        "tallies": state.tallies,
        "turn": state.turn,
        "passed": list(state.passed),
        "redeals_left": [state.redeals_left(each) for each in players],
        "scores": [state.score(each) for each in players],
        "points": _points(position, player or 1),
        "progress": state.progress,
        "unnamed": list(state.unnamed),
        "ended": outcome.reason if outcome else None,
        "winner": outcome.winner if outcome else None,
    }
    if places is not None:
        view["size"] = [*table_size(checked_places(places, state.piles))]
        layers = {name: layer for layer, name in enumerate(places)}
        for pile in view["piles"]:
            name = pile["name"]
            pile["place"] = _place_view(places[name], layers[name], state.piles[name].face_up)
    if since is not None:
        if isinstance(position, State):
            raise PatienceError("since: changes need a History, not a lone State")
        view["changes"] = _change_views(position, since, view["piles"])
    return view


def _points(position: History | State, player: int) -> int | None:
    if isinstance(position, State) or not (scoring := position.state.game.scoring):
        return None
    return position.points_by(scoring, player)


def _pile_view(pile: Pile, ids: tuple[int, ...] | None) -> PileView:
    return {
        "name": pile.name,
        "role": pile.role,
        "cards": [
            {"card": card.text, "id": ids[place] if ids else None} if pile.face_up[place] else None
            for place, card in enumerate(pile.cards)
        ],
        "owner": pile.owner,
        "suit": pile.suit,
        "capacity": pile.capacity,
        "direction": pile.direction,
        "words": list(pile.words),
    }


def _place_view(place: Place, layer: int, face_up: Sequence[bool]) -> PlaceView:
    return {
        "x": place.x,
        "y": place.y,
        "fan": place.fan,
        "box": [*place.box],
        "outline": place.outline,
        "layer": layer,
        "cards": [[x, y] for x, y in place.spread(face_up)],
    }


def _change_views(history: History, since: History, piles: list[PileView]) -> list[ChangeView]:
    """The changes, with their cards traced backwards from the view, so that they name no other."""
    table = {pile["name"]: [*pile["cards"]] for pile in piles}
    views: list[ChangeView] = []
    for change in reversed(history.changes_since(since)):
        blind = is_blind(change, history)
        ways = paired_off(change) if blind else [(hop, hop) for hop in change.hops]
        hops: list[HopView] = [
            {
                "card": table[end.target][end.target_index],
                "source": start.source,
                "source_index": start.source_index,
                "target": end.target,
                "target_index": end.target_index,
                "face_up": end.face_up,
            }
            for start, end in ways
        ]
        views.append(
            {"cause": change.cause, "move": str(change.move), "hops": hops, "undone": change.undone}
        )
        # Take the change back.
        by_target = sorted(change.hops, key=lambda hop: hop.target_index, reverse=True)
        lifted = {hop.id: table[hop.target].pop(hop.target_index) for hop in by_target}
        for hop in sorted(change.hops, key=lambda hop: hop.source_index):
            card = lifted[hop.id] if hop.was_face_up and not blind else None
            table[hop.source].insert(hop.source_index, card)
    return views[::-1]
