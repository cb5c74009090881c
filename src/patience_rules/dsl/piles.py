"""The one general pile rule. Each of its options is declared here, once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Final, Literal, Self, TypeAlias, get_args

import attrs

from patience_rules.cards import MOST_CARDS, suit_letters
from patience_rules.dsl.card_sets import ANY_CARD
from patience_rules.dsl.discarding import DISCARD_PILE, DISCARDS, Discarding
from patience_rules.dsl.functions import is_own
from patience_rules.dsl.moving import TOP_CARD, CardsFrom, PickUp
from patience_rules.dsl.rule import GivenCondition, GivenRelation, Rule, check_rule, needs_of
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.shapes import Shape, points_of
from patience_rules.dsl.term import Term, call_of, changed, several
from patience_rules.errors import DefinitionError, quote, whole_number
from patience_rules.keywords import choice, flag, known_options
from patience_rules.model.comparison import sameness
from patience_rules.model.custom import BuildRule, FillRule, PickUpRule, RuleFunction
from patience_rules.model.names import FOUNDATIONS, MOST_PILES, WILDS, Names, Role, names
from patience_rules.model.ruleset import Takes, Turning

GivenTakes: TypeAlias = Takes | Discarding | RuleFunction | Sequence[Discarding | RuleFunction]

CONDITIONS: Final = ("dealt_if", "locked_until", "closed_until", "refill_when")
_TAKES: Final = get_args(Takes)


def _usual(option: str, general: object) -> Any:
    """The default of an option: the preset's, if it has one."""
    return attrs.Factory(lambda group: group._defaults.get(option, general), takes_self=True)


# The converters put a sound value in its standard form. They leave a malformed one for the check,
# whose error names the preset.
def _name(value: str | None) -> str | None:
    return value.lower() if isinstance(value, str) else value


def _suits(value: str | None) -> str | None:
    with suppress(DefinitionError):
        return suit_letters("suits", value)
    return value


def _sources(value: Names | None) -> tuple[str, ...] | None:
    return None if value is None else pile_list(value)


def pile_list(value: Names | None) -> tuple[str, ...]:
    """The converter of an option that names piles."""
    given: Any = tuple(value) if isinstance(value, Iterator) else value
    with suppress(DefinitionError):
        return names("", () if given is None else given)
    return given  # type: ignore[no-any-return]


@attrs.frozen(repr=False)
class Piles:
    """A group of piles with one rule. Declare one through a preset, such as :class:`Tableau`.

    The presets differ only in role and defaults, so any option works on any of them. Piles are
    named by role (``TABLEAU``), group name, pile name (``"r1"``) or range (``"t2..t7"``).

    Attributes:
        role: What the piles are for, which the preset decides.
        count: How many piles. Those of one role are numbered on from group to group.
        name: A name for the group, where its role does not single it out.
        build: What may go on a card: :func:`up`, :func:`down` and their like, ``ANY_CARD``,
            ``NO_CARD``, a function of the two cards or a :class:`BuildRule`. A list gives each
            pile a rule of its own.
        fill: What may go to an empty pile: :func:`only`, ``ANY_CARD``, ``NO_CARD`` or a
            :class:`FillRule`. A list gives each pile a rule of its own.
        suits: The suit that starts each pile, repeated as needed; ``None`` leaves them free.
        capacity: The most cards in each pile, or ``None``. ``"share"`` is a full suit, or an
            equal share of the deck among the foundations if that is more.
        takes: ``"single cards"``, ``"groups"``, or only ``"complete runs"``, which obey the
            build rule and fill an empty pile to its capacity in one move. For :class:`Discards`,
            the rule of what may be discarded, or a list of such rules.
        accepts_from: The piles whose cards may come here. ``None`` is every pile but the stock
            and, for a foundation, the other foundations.
        fill_from: The piles whose cards may fill an empty pile, if not ``accepts_from``. With
            ``STOCK`` among them, the stock's next card may be turned into a space.
        refill_from: When a move empties the pile, the first of these that has a card
            supplies one, whatever the other rules say.
        refill_count: How many cards such a refill brings, one by one.
        dealt_if: The move ``deal`` passes over the pile unless this condition holds when its
            turn comes.
        pick_up: What may leave at once: ``TOP_CARD``, :func:`runs`, ``ANY_GROUP``,
            ``TOP_OR_WHOLE`` or a :class:`PickUpRule`.
        take_back: Whether cards may leave at all.
        turn_up: Whether a face-down card turns up as soon as it is on top. With ``"last card"``,
            only one that is alone in its pile does.
        shape: How the piles lie: :func:`grid`, :func:`pyramid` or :func:`overlapping`.
        locked_until: Cards may leave only while this condition holds, such as :func:`all_empty`.
        closed_until: Cards may be played here only while this condition holds.
        refuses: Moves to the pile that are barred: :func:`cards_from`, or a list of those.
        refill_when: Refill instead at the end of a move that leaves this condition true: every
            empty pile of the group, in order.
        close_up: After each move the cards keep their order and shift to the first piles of the
            group. It is then the last piles that ``refill_from`` fills.
        automatic: With ``takes="complete runs"``, a run comes here by itself as soon as it may.
        exchange: Two such piles of one card each may swap them, if each could start the other.
        owned: With two players, each has such a group, which the other cannot touch.

    Raises:
        DefinitionError: If an option is unknown, malformed or contradicts another.
    """

    role: ClassVar[Role]
    _defaults: ClassVar[Mapping[str, Any]] = {}  # Where a preset's differ from the general ones.
    _allowed: ClassVar[tuple[str, ...] | None] = None  # The options of a preset that has few.

    count: int = 1
    name: str | None = attrs.field(default=None, kw_only=True, converter=_name)
    build: GivenRelation | BuildRule | RuleFunction | Sequence[GivenRelation] = attrs.field(
        default=_usual("build", ANY_CARD), kw_only=True, eq=sameness, hash=False
    )
    fill: Rule | FillRule | RuleFunction | Sequence[Rule] = attrs.field(
        default=_usual("fill", ANY_CARD), kw_only=True, eq=sameness, hash=False
    )
    suits: str | None = attrs.field(default=_usual("suits", None), kw_only=True, converter=_suits)
    capacity: int | Literal["share"] | None = attrs.field(
        default=_usual("capacity", None), kw_only=True
    )
    takes: GivenTakes = attrs.field(
        default=_usual("takes", "single cards"),
        kw_only=True,
        eq=sameness,
        hash=False,
    )
    accepts_from: tuple[str, ...] | None = attrs.field(
        default=_usual("accepts_from", None), kw_only=True, converter=_sources
    )
    fill_from: tuple[str, ...] | None = attrs.field(default=None, kw_only=True, converter=_sources)
    refill_from: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=pile_list)
    refill_count: int = attrs.field(default=1, kw_only=True)
    dealt_if: GivenCondition | None = attrs.field(
        default=None, kw_only=True, eq=sameness, hash=False
    )
    pick_up: PickUp | PickUpRule | RuleFunction = attrs.field(
        default=TOP_CARD, kw_only=True, eq=sameness, hash=False
    )
    take_back: bool = attrs.field(default=_usual("take_back", True), kw_only=True)
    locked_until: GivenCondition | None = attrs.field(
        default=None, kw_only=True, eq=sameness, hash=False
    )
    turn_up: Turning = attrs.field(default=_usual("turn_up", True), kw_only=True)
    shape: Shape | None = attrs.field(default=None, kw_only=True)
    closed_until: GivenCondition | None = attrs.field(
        default=None, kw_only=True, eq=sameness, hash=False
    )
    refuses: tuple[CardsFrom, ...] = attrs.field(default=(), kw_only=True, converter=several)
    refill_when: GivenCondition | None = attrs.field(
        default=None, kw_only=True, eq=sameness, hash=False
    )
    close_up: bool = attrs.field(default=False, kw_only=True)
    automatic: bool = attrs.field(default=False, kw_only=True)
    exchange: bool = attrs.field(default=False, kw_only=True)
    owned: bool = attrs.field(default=False, kw_only=True)

    def __new__(cls, *counts: object, **options: object) -> Self:
        """Name a misspelt option, which would otherwise be a bare TypeError."""
        if not hasattr(cls, "role"):
            raise DefinitionError("Piles is the general rule; declare a preset such as Tableau(8)")
        if len(counts) + ("count" in options) > 1:
            raise DefinitionError(
                f"{cls.__name__}(): too many positional arguments; give options by name"
            )
        unknown = options.keys() - attrs.fields_dict(cls).keys()
        known_options(cls.__name__, sorted(unknown), option_names(cls))
        return object.__new__(cls)

    def __attrs_post_init__(self) -> None:
        # A converter would hide these options' types from a user's type checker.
        for option in ("build", "fill", "takes", "draw", "redeal"):
            if isinstance(value := getattr(self, option, None), list):
                object.__setattr__(self, option, tuple(value))
        title = type(self).__name__
        if self._allowed:
            known_options(title, given_options(self), self._allowed)
        try:
            self._check()
        except DefinitionError as error:
            raise DefinitionError(f"{title} {error}") from None

    def _check(self) -> None:
        """Refuse options that are malformed, contradict others, or would have no effect."""
        _check_values(self)
        _check_rules(self)
        _check_takes(self)
        _check_together(self)

    def __repr__(self) -> str:
        count = [str(self.count)] if self.count > 1 else []
        given = [f"{key}={value!r}" for key, value in given_options(self).items()]
        return f"{type(self).__name__}({', '.join(count + given)})"


def _check_values(group: Piles) -> None:
    if whole_number("count", group.count, 1, MOST_PILES) > 1 and group._allowed:
        hint = "the deck says how many wilds" if group.role == WILDS else "give options by name"
        raise DefinitionError(f"count: a game has only one such pile; {hint}")
    name = group.name
    if not (name is None or (isinstance(name, str) and re.fullmatch(r"[a-z][a-z_]+", name))):
        raise DefinitionError(f"name: use one word of letters a to z, not {quote(name)}")
    if group.suits is not None:
        suit_letters("suits", group.suits)
    for option in ("accepts_from", "fill_from", "refill_from"):
        if (piles := getattr(group, option)) is not None:
            names(option, piles)
    whole_number("refill_count", group.refill_count, 1, MOST_CARDS)
    for option in ("take_back", "owned", "close_up", "automatic", "exchange"):
        flag(option, getattr(group, option))
    if group.capacity is not None and group.capacity != "share":
        whole_number("capacity", group.capacity, 1, MOST_CARDS)
    if not (isinstance(group.turn_up, bool) or group.turn_up == "last card"):
        raise DefinitionError(
            f"turn_up: give True, False or 'last card', not {quote(group.turn_up)}"
        )


def _check_rules(group: Piles) -> None:
    for option in ("build", "fill"):
        given = getattr(group, option)
        if type(given) is tuple and len(given) != group.count:
            raise DefinitionError(
                f"{option}: the list has {len(given)} rules for {group.count} piles"
            )
        for rule in given if type(given) is tuple else [given]:
            check_rule(option, rule, option)
    for option in CONDITIONS:
        if (condition := getattr(group, option)) is not None:
            check_rule(option, condition, "condition")
    if not (isinstance(group.pick_up, PickUp) or is_own(group.pick_up, "pick_up")):
        raise DefinitionError(
            "pick_up: use a rule such as TOP_CARD, runs() or ANY_GROUP, a function, or an object "
            f"with a refuse_pick_up method, not {quote(group.pick_up)}"
        )
    if isinstance(group.shape, Shape):
        points_of(group.shape, group.count)
    elif group.shape is not None:
        raise DefinitionError(
            f"shape: use grid(5), pyramid() or overlapping(), not {quote(group.shape)}"
        )
    for each in group.refuses:
        if not isinstance(each, CardsFrom):
            raise DefinitionError(f"refuses: use cards_from(), not {quote(each)}")


def _check_takes(group: Piles) -> None:
    takes = group.takes
    if isinstance(takes, str) and group._defaults is not DISCARDS:
        choice("takes", takes, _TAKES)
        if takes == "complete runs" and not (group.capacity and _has_order(group)):
            raise DefinitionError(
                "takes: complete runs need a capacity and a build rule such as down(SAME_SUIT)"
            )
        return
    for rule in discard_rules(group):
        if not (isinstance(rule, Discarding) or is_own(rule, "takes")):
            raise DefinitionError(
                "takes: say what may be discarded, by pairs(), sets(), outranked() or a function, "
                f"not {quote(rule)}"
            )
    for option, value in DISCARD_PILE.items():
        if getattr(group, option) != value or group.role != FOUNDATIONS:
            has = f", which has {option}={value!r}" if group.role == FOUNDATIONS else ""
            raise DefinitionError(f"takes: {quote(takes, 80)} is for Discards(){has}")


def _check_together(group: Piles) -> None:
    has_own_order = not isinstance(group.pick_up, PickUp) or call_of(group.pick_up)[:2] != (
        "runs",
        (),
    )
    if not group.refill_from and (group.refill_count > 1 or group.refill_when is not None):
        option = "refill_count" if group.refill_count > 1 else "refill_when"
        raise DefinitionError(f"{option}: say where the cards come from, in refill_from=")
    if group.accepts_from == () and _picks_cards(group.build):
        raise DefinitionError("build: no card may come here; say from where in accepts_from=")
    if group.accepts_from == () and not group.fill_from and _picks_cards(group.fill):
        raise DefinitionError("fill: no card may come here; say from where in fill_from=")
    if not (has_own_order or _has_order(group)):
        raise DefinitionError(
            "pick_up: runs() has no build rule to follow; give it one: runs(down(SAME_SUIT))"
        )
    if group.automatic and (group.takes != "complete runs" or group.take_back):
        raise DefinitionError(
            'automatic: it is for piles with takes="complete runs" and take_back=False'
        )
    if group.exchange and not group.take_back:
        raise DefinitionError("exchange: it needs take_back=True")
    if not group.take_back and (group.locked_until is not None or group.pick_up is not TOP_CARD):
        option = "pick_up" if group.locked_until is None else "locked_until"
        raise DefinitionError(f"{option}: no card may leave unless take_back=True")


def _picks_cards(rule: object) -> bool:
    """Whether a rule was given in order to take some cards, and is no spelling of all or none."""
    unsure = ("ANY_CARD", "NO_CARD", "all_of", "any_of", "none_of")
    return not (isinstance(rule, Term) and call_of(rule).name in unsure)


def _has_order(group: Piles) -> bool:
    """Whether its build rule relates a card to the one beneath."""
    rules = group.build if type(group.build) is tuple else [group.build]
    return all("beneath" in needs_of(rule) for rule in rules)


def discard_rules(group: Piles) -> tuple[object, ...]:
    """What a discard pile takes, as a list."""
    return group.takes if type(group.takes) is tuple else (group.takes,)


def option_names(preset: type[Piles]) -> tuple[str, ...]:
    """The keywords that a preset takes."""
    return preset._allowed or tuple(field.name for field in attrs.fields(preset) if field.kw_only)


def given_options(group: Piles) -> dict[str, Any]:
    """The options that differ from the preset's, in the order that it lists them."""
    fields, given = attrs.fields_dict(type(group)), {}
    for option in dict.fromkeys([*option_names(type(group)), *fields]):
        usual: Any = fields[option].default
        if isinstance(usual, attrs.Factory):  # type: ignore[arg-type]
            usual = usual.factory(group)
        value = getattr(group, option)
        if option != "count" and value is not usual and sameness(value) != sameness(usual):
            given[option] = value
    return given


def with_changes(group: Piles, changes: Mapping[str, Any]) -> Piles:
    """A group with some options changed, as a variant gives them."""
    known_options(group.name or group.role, changes, ("count", *option_names(type(group))))
    new = {key: changed(key, getattr(group, key), value) for key, value in changes.items()}
    return attrs.evolve(group, **new)


def _sample_complete_runs(s: Sampler) -> dict[str, object]:
    collected = s.pick({}, {"automatic": True, "take_back": False})
    return {
        "takes": "complete runs",
        "capacity": s.pick(1, 2, 3),
        "build": s.term("relation"),
    } | collected


def _sample_refill(s: Sampler) -> dict[str, object]:
    waits = s.pick(None, None, s.term("condition"))
    return {
        "refill_from": s.places(stock=True),
        "refill_count": s.pick(1, 1, 2),
        "refill_when": waits,
    }


sample("complete runs", "takes", _sample_complete_runs, ranks=True)
sample("refill_from", "refill_from", _sample_refill)
sample("turn_up", "turn_up", lambda s: s.pick(False, "last card"))
sample("close_up", "close_up", lambda s: True)
sample("exchange", "exchange", lambda s: True)
