"""A game and its positions. Each gives the other, so they are declared together."""

from __future__ import annotations

import os
import sys
import weakref
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Final, TypeAlias

import attrs
from typing_extensions import Unpack

from patience_rules.cards import Card, Deck, french_deck
from patience_rules.dsl.conditions import ALL_HOME, HighestScore
from patience_rules.dsl.dealing import GivenStep, deal_steps
from patience_rules.dsl.functions import is_own
from patience_rules.dsl.normal_form import ruleset_of
from patience_rules.dsl.piles import Piles
from patience_rules.dsl.playing import Allowed, Doing
from patience_rules.dsl.rule import GivenCondition, check_rule
from patience_rules.dsl.term import call_of, changed, several
from patience_rules.dsl.variants import with_group
from patience_rules.engine.compiled import CompiledGame, CompiledRules
from patience_rules.engine.dealing.shuffle import deal_name, random_deal_number, read_deal_number
from patience_rules.engine.execution import Shift
from patience_rules.engine.faults import Why, why
from patience_rules.engine.pile import Pile
from patience_rules.engine.refusals import explain
from patience_rules.engine.sides import CompiledMove
from patience_rules.engine.snapshot import Snapshot
from patience_rules.engine.unknown import Spots, awaiting, filled, play_until_unknown, stand_ins
from patience_rules.engine.variables import Variables
from patience_rules.errors import (
    DefinitionError,
    IllegalMoveError,
    LayoutError,
    PatienceError,
    Refusal,
    quote,
    whole_number,
)
from patience_rules.formats.layouts.formats import read_any
from patience_rules.formats.layouts.pile_text import write_pile
from patience_rules.formats.layouts.position import Extras, read_position
from patience_rules.formats.layouts.position_text import write_text
from patience_rules.keywords import flag, term
from patience_rules.model.codec import Position
from patience_rules.model.comparison import sameness
from patience_rules.model.custom import WinRule
from patience_rules.model.move import Move
from patience_rules.model.points import Points, scheme
from patience_rules.naming import LONGEST_NAME, checked_name, slugify
from patience_rules.render.table.picture import inherited, picture_rows
from patience_rules.render.table.place import Place
from patience_rules.validation import checked_engine

if TYPE_CHECKING:
    from patience_rules.text.message import Catalogue
    from patience_rules.text.rule_book import Section

GivenWin: TypeAlias = GivenCondition | HighestScore | WinRule
GivenAlso: TypeAlias = Doing | Allowed

_BLANK: Final = Card("??")
_ONE_PACK: Final = french_deck()


@attrs.frozen(init=False, repr=False)
class Game:
    """The rules of a patience. They are checked here, and compiled on first use.

    Attributes:
        title: Its name, as players know it.
        deck: Its cards; one French pack by default.
        piles: Its groups of piles.
        setup: The steps of the deal. What they leave becomes the stock.
        also: Moves of its own, by :func:`allow`, and what happens by itself, by :func:`when`.
        win: ``ALL_HOME``, any other condition, or a :class:`WinRule`; for two players,
            :func:`highest_score`.
        players: 1 or 2. Two players each deal half the shuffled deck by the same steps, to
            their own piles and to their half of the shared ones.
        turns: Whether two players take turns, one move each, or move at any time.
        slug: Its name for programs and saves; by default made from the title.
        aliases: Other names that :func:`get_game` knows it by.
        family: The name of the games that it belongs with; by default its title.
        table: Where the piles traditionally lie, as :ref:`rows of their names <table>`. It is
            for drawing alone; see :attr:`places`.
        scoring: The scheme for :attr:`History.points`, if it has one; see :func:`points`.

    Raises:
        DefinitionError: If the rules are malformed or contradict one another.

    Example:
        >>> import patience_rules as pr
        >>> castle = pr.Game(
        ...     "Little Castle",
        ...     piles=[pr.Foundations(4), pr.Tableau(8, build=pr.down(pr.ANY_SUIT))],
        ...     setup=[pr.pull(pr.ACE), pr.rounds(6)],
        ... )
        >>> castle.deal(1).to_piles()["f1"]
        'AC'
    """

    title: str
    deck: Deck
    piles: tuple[Piles, ...]
    setup: tuple[GivenStep, ...] = attrs.field(eq=sameness, hash=False)
    also: tuple[GivenAlso, ...]
    win: GivenWin = attrs.field(eq=sameness, hash=False)
    players: int
    turns: bool
    slug: str
    aliases: tuple[str, ...]
    family: str
    table: tuple[str, ...]
    scoring: Points | None
    _engine: CompiledGame = attrs.field(eq=False, init=False)

    @term
    def __init__(
        self,
        title: str,
        *,
        deck: Deck = _ONE_PACK,
        piles: Iterable[Piles],
        setup: GivenStep | Iterable[GivenStep] = (),
        also: GivenAlso | Iterable[GivenAlso] = (),
        win: GivenWin = ALL_HOME,
        players: int = 1,
        turns: bool = False,
        slug: str | None = None,
        aliases: Iterable[str] = (),
        family: str | None = None,
        table: str | Sequence[str] | None = None,
        scoring: Points | None = None,
    ) -> None:
        if not isinstance(deck, Deck):
            raise DefinitionError(f"deck: use french_deck() or letter_deck(), not {quote(deck)}")
        groups = several(piles)
        if not groups or not all(isinstance(group, Piles) for group in groups):
            raise DefinitionError("piles: give a list of groups, such as Tableau(8) and Stock()")
        if not (isinstance(win, HighestScore) or is_own(win, "win")):
            check_rule("win", win, "condition")
        for each in (extras := several(also)):
            if not (isinstance(each, Doing | Allowed) and call_of(each).name in ("when", "allow")):
                raise DefinitionError(f"also: use when() or allow(), not {quote(each)}")
        fields = {
            "title": checked_name("title", title),
            "deck": deck,
            "piles": tuple(groups),
            "setup": deal_steps("setup", setup),
            "also": extras,
            "win": win,
            "players": whole_number("players", players, 1, 2),
            "turns": flag("turns", turns),
            "slug": slugify(checked_name("slug", title if slug is None else slug)),
            "aliases": tuple(checked_name("aliases", alias) for alias in several(aliases)),
            "family": checked_name("family", title if family is None else family),
            "table": picture_rows(table),
            "scoring": None if scoring is None else scheme("scoring", scoring),
        }
        for field, value in fields.items():
            object.__setattr__(self, field, value)
        rules = ruleset_of(deck, self.piles, self.setup, self.also, win, players, turns)
        object.__setattr__(self, "_engine", checked_engine(self, rules))

    @property
    def places(self) -> Mapping[str, Place]:
        """Where each pile lies, by its key in :attr:`State.piles`, in the order to draw them.

        A pile that overlaps another comes after it.
        """
        from patience_rules.render.table.arrangement import places_of

        return places_of(self._engine)

    def places_for(
        self,
        width: float | None = None,
        height: float | None = None,
        *,
        card_width: float = 40,
        left_handed: bool = False,
    ) -> Mapping[str, Place]:
        """Like :attr:`places`, for a screen of this many pixels.

        The usual table is kept if it fits. Otherwise gaps close, rows wrap, fans turn and
        pyramids lie on their sides until it does. If no table fits, as where the rules need a
        wide grid, it is the one with the largest cards. Fans get the space that is left over.

        Args:
            width: The width that the table may fill. Left out, there is no limit.
            height: The same for its height.
            card_width: The narrowest that a card should be. It is taken to be 1.4 times as high.
            left_handed: Mirror the table. Grids and pyramids keep their order.

        Raises:
            PatienceError: If a size is not from 1 to a million.

        Example:
            >>> from patience_rules import get_game
            >>> places = get_game("zerline").places_for(390, 700)
            >>> 390 / max(place.box[2] for place in places.values()) >= 40
            True
        """
        from patience_rules.render.table.arrangement import arrange_for

        return arrange_for(self._engine, width, height, card_width, left_handed)

    def deal(self, number: int | str | None = None) -> State:
        """The opening position of a numbered deal, with the waste empty.

        Args:
            number: From 1, of up to 20 digits, or ``"ms617000"`` for a Microsoft deal. The same
                number always gives the same cards. Left out, it is picked at random, and
                :attr:`History.deal_number` tells which it was.

        Raises:
            NotationError: If that is no deal number.
        """
        engine = self._engine
        chosen = read_deal_number(random_deal_number() if number is None else number)
        position, variables = engine.deal(*chosen)
        return dealt_state(
            state_at(engine.rules(variables), position, variables), deal_name(*chosen)
        )

    def from_piles(self, piles: Mapping[str, str], **extras: Unpack[Extras]) -> State:
        """Set up any position, whether or not play could reach it.

        The cards are checked against the deck, the capacities and the foundations' order. What
        the piles do not show takes its opening value, unless it is given.

        Args:
            piles: Cards by pile name, as :meth:`State.to_piles` gives them. A pile that is left
                out is empty. ``??`` is :ref:`a card that nobody has seen <unknown-cards>`.
            extras: ``redeals_left``, one number or one for each player; ``base``, a rank, and
                ``direction``, ``"up"`` or ``"down"`` (or one for each :func:`one_way` group),
                which are read from the foundations if they show them; ``seed``; ``turn``;
                ``passed``, a list of players; ``claims``, who may lock each shared column.

        Raises:
            NotationError: If a card cannot be read.
            LayoutError: If it is not a position of this game.
        """
        position, variables, unknown = read_position(self._engine, piles, extras)
        return with_unknown(state_at(self._engine.rules(variables), position, variables), unknown)

    def from_text(self, text: str) -> State:
        """Set up a position from lines such as ``t1: 4H AD``, as :meth:`State.to_text` writes.

        Case, spacing, line ends, blank lines and ``#`` comments make no difference. It also reads
        :ref:`other programs' files <other-programs>`: the boards of Freecell Solver and PySolFC,
        and Solvitaire's JSON deals.

        Raises:
            NotationError: If a line or a card cannot be read.
            LayoutError: If it is not a position of this game.
        """
        named, piles, extras = read_any(self._engine, text, partial(self.deal, 1))
        if named and slugify(named) not in self._names():
            raise LayoutError(
                f"this layout is for {quote(named)}, not {self.slug!r}; change or remove its "
                "'game' line to use it here"
            )
        return self.from_piles(piles, **extras)

    def variant(self, title: str | None = None, **changes: Any) -> Game:
        """A game that differs from this one in the parts named. It stays in the same family.

        Args:
            title: The new game's title.
            changes: Any argument of :class:`Game`, or a group of piles by its role or name. A
                dictionary changes some options and keeps the rest, at any depth; anything else
                replaces the part whole. A new group is added, and ``None`` removes one.

        Raises:
            DefinitionError: If a part is unknown, or the new rules are not sound.

        Example:
            >>> from patience_rules import get_game
            >>> roomy = get_game("zerline").variant("Roomy Zerline", reserve={"capacity": 6})
            >>> roomy.slug, roomy.deal(1).piles["r1"].capacity
            ('roomy-zerline', 6)
        """
        parts: dict[str, Any] = {**self._parts(), "slug": None, "aliases": ()}
        stem = self.title[: LONGEST_NAME - len(" (variant)")].rstrip()
        parts["title"] = f"{stem} (variant)" if title is None else title
        inherits_table, parts["table"] = "table" not in changes, None
        for field in parts.keys() & changes.keys():
            parts[field] = changed(field, parts[field], changes.pop(field))
        for name, change in changes.items():
            parts["piles"] = with_group(list(several(parts["piles"])), name, change, parts)
        game = Game(**parts)
        if inherits_table and self.table:
            table = inherited(self.table, self._engine.structure, game._engine.structure)
            object.__setattr__(game, "table", table)
        return game

    def describe(self, width: int | None = 79) -> str:
        """The rules in plain English, generated from the declaration.

        Args:
            width: The longest line. With ``None``, each paragraph is one line, for a host that
                wraps text itself.
        """
        return self._rule_text(self.title, width, None)

    def _rule_book(self) -> list[Section]:
        from patience_rules.text.layout import TrialDeal
        from patience_rules.text.rule_book import sections

        engine = self._engine
        piles = {
            key: engine.trial_deal[0][s.index] for key, s in engine.structure.sides[0].specs.items()
        }
        opening = TrialDeal(engine.stock_size, engine.deal_sets_base, piles)
        return sections(engine.structure.ruleset, opening, self.scoring)

    def _rule_text(self, title: str, width: int | None, catalogue: Catalogue | None) -> str:
        from patience_rules.text.rule_book import wrapped

        most = (
            sys.maxsize
            if width is None
            else whole_number("width", width, 10, 10_000, PatienceError)
        )
        return wrapped(title, self._rule_book(), most, catalogue)

    def to_json(self) -> str:
        """The declaration as :doc:`data </reference/game-files>`, which :meth:`from_json` reads.

        Raises:
            DefinitionError: If the game has a rule written in code. The message names it.
        """
        from patience_rules.formats.game_files.writing import to_json

        return to_json(self)

    def to_toml(self) -> str:
        """The same as :meth:`to_json`, in TOML, which is easier to edit.

        Raises:
            DefinitionError: If the game has a rule written in code. The message names it.
        """
        from patience_rules.formats.game_files.writing import to_toml

        return to_toml(self)

    @staticmethod
    def from_json(text: str | bytes) -> Game:
        """Read a :doc:`game file </reference/game-files>` in JSON. It can run no code.

        Raises:
            DefinitionError: If it is no sound game. The message gives the place of the mistake.
        """
        from patience_rules.formats.game_files.reading import from_text

        return from_text(Game, text, "JSON")

    @staticmethod
    def from_toml(text: str | bytes) -> Game:
        """The same as :meth:`from_json`, for TOML.

        Raises:
            DefinitionError: If it is no sound game. The message gives the place of the mistake.

        Example:
            >>> game = Game.from_toml('''
            ... variant_of = "freecell"
            ... title = "Five Cells"
            ... cells.count = 5
            ... ''')
            >>> "c5" in game.deal(1).piles
            True
        """
        from patience_rules.formats.game_files.reading import from_text

        return from_text(Game, text, "TOML")

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Game:
        """Read a :doc:`game file </reference/game-files>` in TOML or JSON. It can run no code.

        Raises:
            DefinitionError: If the file cannot be read, or as for :meth:`from_json`.
        """
        from patience_rules.formats.game_files.reading import load

        return load(Game, path)

    def _names(self) -> list[str]:
        return [self.slug, *map(slugify, (self.title, *self.aliases))]

    def _parts(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in attrs.fields(Game) if f.name != "_engine"}

    def __reduce__(self) -> tuple[object, ...]:
        return _revive, (self._parts(),)

    def __repr__(self) -> str:
        usual = {
            "deck": _ONE_PACK,
            "setup": (),
            "also": (),
            "win": ALL_HOME,
            "players": 1,
            "turns": False,
        }
        usual |= {"slug": slugify(self.title), "aliases": (), "family": self.title, "table": ()}
        given = (
            f"{field}={list(value) if isinstance(value, tuple) else value!r}"
            for field, value in self._parts().items()
            if field != "title" and value != usual.get(field)
        )
        return f"Game({self.title!r}, {', '.join(given)})"

    def __str__(self) -> str:
        return self.title


class State(Snapshot):
    """An immutable position: all that decides what may happen next, and nothing else.

    Get one from :meth:`Game.deal`, :meth:`Game.from_piles` or :meth:`Game.from_text`. Equal
    positions compare and hash equal, however they were reached. ``print(state)`` draws it.

    Example:
        >>> from patience_rules import get_game
        >>> state = get_game("zerline").deal(13694)
        >>> state.play("t5-t7").to_piles()["t7"]
        '7S 9D 3H 8S JH TD'
    """

    __slots__ = ("_deal",)  # The number that ``Game.deal`` passes on to a History.

    def legal_moves(self, player: int | None = None) -> tuple[Move, ...]:
        """Every legal move, in an order that depends only on the position.

        A card that fits three piles gives three moves.

        Args:
            player: In a two-player game, list only this player's moves.
        """
        if player is None:
            moves = self._rules.moves  # Called in place, it would first be sought as a method.
            return moves(self._position, self._variables, self._matrix)
        return self._rules.moves_of(self._side(player), self._position, self._variables)

    def play(self, move: Move | str) -> State:
        """The position after a move and its automatic consequences.

        Raises:
            NotationError: If the move cannot be read.
            IllegalMoveError: If it is against the rules.
        """
        rules = self._rules
        try:
            shortcut = rules.shortcuts[move._text]  # type: ignore[union-attr]
        except (AttributeError, KeyError):
            shortcut = rules.shortcut(move)
        if made := shortcut(self._position, self._matrix, self._variables):
            state = State()
            state._rules = rules
            state._position, state._matrix = made
            state._variables = self._variables
            return state
        return self._make(rules.compile(move))

    def why_not(self, move: Move | str) -> Refusal | None:
        """Why a move is illegal, or ``None`` if it is legal.

        Raises:
            NotationError: If the move cannot be read.

        Example:
            >>> from patience_rules import get_game
            >>> refusal = get_game("zerline").deal(7).play("deal").why_not("w-r1")
            >>> refusal.code, str(refusal)
            ('wrong-source', 'the reserve takes cards only from a column')
        """
        return self._refusal(self._rules.compile(move))

    @property
    def game(self) -> Game:
        """The game that this is a position of."""
        return self._rules.engine.game  # type: ignore[return-value]

    def word_for(self, move: Move | str) -> str | None:
        """The word to say aloud for a legal move: the one called, or else a common one.

        ``None`` if the move needs no word, as in a card game. The stock's card is face down
        until it is played, so no word is named for it.

        Raises:
            NotationError: If the move cannot be read.
            IllegalMoveError: If it is against the rules.
        """
        compiled = self._rules.compile(move)
        self._insist(compiled)
        return compiled.call(self._position)

    def to_piles(self) -> dict[str, str]:
        """Every pile as text, bottom to top, with face-down cards in ``< >``."""
        structure, piles, unknown = self._rules.structure, self._position, self._unknown
        return {s.name: write_pile(structure, s, piles[s.index], unknown) for s in structure.specs}

    def to_text(self) -> str:
        """The whole position as lines that :meth:`Game.from_text` reads, hidden cards included."""
        return write_text(self._rules.engine, self._position, self._variables, self._unknown)

    def _traced(self, move: Move | str) -> tuple[State, list[Shift]]:
        """Play a move, and say which cards went where."""
        trace: list[Shift] = []
        return self._make(self._rules.compile(move), trace), trace

    def _make(self, move: CompiledMove, trace: list[Shift] | None = None) -> State:
        rules, position, variables = self._rules, self._position, self._variables
        if rules.fault(move, position, variables) is not None:
            self._insist(move)
        table = rules.make(move, position, variables, trace)
        after = tuple(table.piles)
        if table.variables is not variables:
            rules = rules.engine.rules(table.variables)
        if rules is not self._rules:
            return state_at(rules, after, table.variables)
        return state_at(rules, after, table.variables, rules.update(self._matrix, position, after))

    def _allows(self, move: Move) -> bool:
        """Whether a move is legal, without wording a refusal."""
        return self._rules.fault(self._rules.compile(move), self._position, self._variables) is None

    def _refusal(self, compiled: CompiledMove) -> Refusal | None:
        fault = self._rules.fault(compiled, self._position, self._variables)
        if fault is None or not (
            found := explain(fault, compiled, self._position, self._variables)
        ):
            return None
        return refusal_of(self, found)

    def _insist(self, compiled: CompiledMove) -> None:
        if refusal := self._refusal(compiled):
            raise IllegalMoveError(str(compiled.move), refusal)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        same_game = self._rules is other._rules or self.game == other.game
        return (
            same_game and self._position == other._position and self._variables == other._variables
        )

    def __hash__(self) -> int:
        return hash((self._position, self._variables))

    def __reduce__(self) -> tuple[object, ...]:
        # As text, so that a pickle does not depend on how cards are coded.
        return self.game.from_text, (self.to_text(),)

    def __repr__(self) -> str:
        lines = [line for line in self.to_text().splitlines()[1:] if not line.endswith(":")]
        return f"<State of {self.game.slug}: {' | '.join(lines)}>"

    def __str__(self) -> str:
        from patience_rules.render.text import to_board

        return to_board(self)

    def _repr_svg_(self) -> str:
        from patience_rules.render.svg import draw

        return draw(self)


class _PartlyKnown(State):
    """A position with unknown cards. They stay face down, so no picture shows a stand-in."""

    __slots__ = ("_made_by", "_spots", "_unnamed")
    _spots: Spots
    _unnamed: tuple[str, ...]
    _made_by: tuple[State, Move] | None  # The move that waits for a card to be named.

    @property
    def _unknown(self) -> Spots:
        return self._spots

    @property
    def unnamed(self) -> tuple[str, ...]:
        return self._unnamed

    @property
    def piles(self) -> Mapping[str, Pile]:
        piles = dict(super().piles)
        for index, (name, pile) in enumerate(piles.items()):
            cards = (_BLANK if (index, n) in self._spots else c for n, c in enumerate(pile.cards))
            piles[name] = attrs.evolve(pile, cards=tuple(cards))
        return piles

    def legal_moves(self, player: int | None = None) -> tuple[Move, ...]:
        return () if self.unnamed else super().legal_moves(player)

    def play(self, move: Move | str) -> State:
        return self._traced(move)[0]

    def _traced(self, move: Move | str) -> tuple[State, list[Shift]]:
        rules = self._rules
        self._insist(compiled := rules.compile(move))
        made = play_until_unknown(rules, compiled, self._position, self._variables, self._spots)
        known = state_at(rules.engine.rules(made.variables), made.position, made.variables)
        after = with_unknown(known, made.unknown)
        if isinstance(after, _PartlyKnown) and after.unnamed:
            after._made_by = self, compiled.move
        return after, made.trace

    def _allows(self, move: Move) -> bool:
        return not self.unnamed and super()._allows(move)

    def _refusal(self, compiled: CompiledMove) -> Refusal | None:
        if waiting := self.unnamed:
            return refusal_of(self, why("unnamed-card", pile=self._spec(waiting[0]).local))
        return super()._refusal(compiled)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return False
        mine, theirs = ((state._unknown, state.unnamed) for state in (self, other))
        return mine == theirs and super().__eq__(other)

    def __reduce__(self) -> tuple[object, ...]:
        if self._made_by:  # The text cannot say that a move is half made.
            return self._made_by[0].play, self._made_by[1:]
        return super().__reduce__()

    __hash__ = State.__hash__


def with_unknown(state: State, unknown: Spots) -> State:
    """The same position, in which the cards at some spots are only stand-ins."""
    if not unknown:
        return state
    partly = _PartlyKnown()
    partly._position = filled(state._position, unknown, stand_ins(state._position, unknown))
    partly._rules, partly._variables, partly._spots = state._rules, state._variables, unknown
    partly._unnamed = awaiting(state._rules.structure, state._position, unknown)
    partly._matrix, partly._made_by = state._rules.matrix(partly._position), None
    return partly


def refusal_of(state: Snapshot, reason: Why) -> Refusal:
    """The refusal for a reason that the engine gives."""
    from patience_rules.text.refusals import refusal_for

    return refusal_for(state._rules.structure.ruleset, *reason)


def dealt_state(state: State, deal: int | str) -> State:
    """Label a new state with the number of the deal that it opens."""
    state._deal = deal  # type: ignore[attr-defined]
    return state


def state_at(
    rules: CompiledRules, position: Position, variables: Variables, matrix: int | None = None
) -> State:
    """A state made from its parts, which are not checked."""
    state = State()
    state._rules, state._position, state._variables = rules, position, variables
    state._matrix = rules.matrix(position) if matrix is None else matrix
    return state


_revived: weakref.WeakKeyDictionary[Game, weakref.ref[Game]] = weakref.WeakKeyDictionary()


def _revive(parts: dict[str, Any]) -> Game:
    """Unpickle a game. Copies that are in use at one time share their compiled tables."""
    game = Game(**parts)
    return _revived.setdefault(game, weakref.ref(game))() or game
