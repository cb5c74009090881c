"""The steps of a deal that go round the piles."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, assert_never

import attrs

from patience_rules.cards import MOST_CARDS
from patience_rules.errors import DefinitionError, quote, whole_number
from patience_rules.keywords import word
from patience_rules.primitives.codec import FACE, FACE_DOWN
from patience_rules.primitives.phrases import all_of, in_order, listed, names, sentence, some
from patience_rules.primitives.piles import FOUNDATIONS, NO_LIMIT, PileSpec
from patience_rules.primitives.site import Site
from patience_rules.rules.dealing.headed_piles import HeadedPiles, fixed_rank
from patience_rules.rules.fields import Names, is_flag, pile_names, some_names
from patience_rules.rules.passage import Passage
from patience_rules.rules.ranks import a_rank, spelt
from patience_rules.rules.step import Dealing, Outline, Step
from patience_rules.rules.word import Call, Sampler, call

if TYPE_CHECKING:
    from patience_rules.engine.dealing.dealer import DealInProgress


class ChoosyDealing:
    """The trait of a redeal that sends one rank home, or replaces the cards that it sends."""


class _Turn(NamedTuple):
    """One card's place in the deal."""

    pile: int
    facing: int  # FACE_DOWN or 0.
    capacity: int


def _face_down(value: bool | Names) -> bool | tuple[str, ...]:
    return value if isinstance(value, bool) else some_names("face_down", value)


@attrs.frozen(repr=False)
class Rows(Step):
    """Dealing row by row. ``shape`` names the word that made it, and ``sizes`` its numbers."""

    shape: Literal["rounds", "deal_out", "heights", "triangle"]
    sizes: tuple[int, ...]
    to: tuple[str, ...] = attrs.field(converter=pile_names)
    face_down: bool | tuple[str, ...] = attrs.field(converter=_face_down)
    from_right: bool = attrs.field(validator=is_flag)
    at_a_time: int = 1
    # ACE == True, so the type must be compared too.
    play_home: bool | int = attrs.field(default=False, eq=repr)
    tallest: Literal["left", "right"] = "right"
    replace: bool = attrs.field(default=False, validator=is_flag)

    def __attrs_post_init__(self) -> None:
        for size in self.sizes:
            whole_number(f"{self.shape}()", size, int(self.shape == "rounds"), MOST_CARDS)
        whole_number("at_a_time", self.at_a_time, 1, MOST_CARDS)
        if not isinstance(self.play_home, bool):
            fixed_rank("play_home (or True or False)", self.play_home)
        if self.replace and not self.play_home:
            raise DefinitionError("replace: no card goes home; give play_home= too")
        if self.tallest not in ("left", "right"):
            raise DefinitionError(f"tallest: give 'left' or 'right', not {quote(self.tallest)}")

    @property
    def is_blind(self) -> bool:
        return type(self) is Rows and not self.play_home

    @property
    def _home_rank(self) -> int | None:
        """The only rank that goes home."""
        return None if isinstance(self.play_home, bool) else self.play_home

    def heights(self, piles: int) -> list[int]:
        """How many turns each pile gets. For ``deal_out`` this is one round."""
        match self.shape:
            case "heights":
                if len(self.sizes) != piles:
                    raise DefinitionError(f"heights(): {len(self.sizes)} numbers for {piles} piles")
                return list(self.sizes)
            case "triangle":
                rising = [self.sizes[0] + place for place in range(piles)]
                return rising[::-1] if self.tallest == "left" else rising
            case "rounds":
                return [self.sizes[0]] * piles
            case "deal_out":
                return [1] * piles
            case _:
                assert_never(self.shape)

    def plan(self, site: Site, outline: Outline) -> Dealing:
        specs, endless = site.side.dealable("to", self.to), self.shape == "deal_out"
        limited = [spec.capacity != NO_LIMIT for spec in specs]
        for spec in specs:
            spec.ordered = False  # Cards that are dealt land whatever the pile's rules say.
        outline.disturbed = outline.dealt = True
        outline.hides |= bool(self.face_down)
        outline.shares |= not all(spec.owner for spec in specs)
        outline.base_may_be_set |= bool(self.play_home) and site.structure.first_card_sets_base
        outline.varies |= self.replace or (any(limited) and bool(self.play_home))
        outline.needs_stock |= self.replace
        if outline.is_redeal and (self.replace or self._home_rank):
            site.structure.traits.add(ChoosyDealing)
        if endless:
            outline.needs_stock = False
            has_room = sum(spec.capacity for spec in specs) >= len(site.structure.deck)
            outline.uses_up |= not all(limited) or (has_room and not site.side.player)
        homes = [s for s in site.side.specs.values() if s.role == FOUNDATIONS and self.play_home]
        turns, rank = self._turns(site, specs), self._home_rank
        outline.most_dealt += MOST_CARDS if endless or self.replace else len(turns)
        if rank and rank not in site.codec.ranks:
            raise DefinitionError(f"play_home: the deck has no cards of rank {rank}")
        sent = site.codec.of_rank[rank] if rank else range(FACE_DOWN)
        return partial(self._deal, turns, homes, sent)

    def laid(self, site: Site) -> dict[PileSpec, list[bool]] | None:
        plain = {"to", "face_down", "from_right", "at_a_time", "tallest"}
        if (
            type(self) is not Rows
            or self.shape == "deal_out"
            or self.call().keywords.keys() - plain
        ):
            return None
        specs = site.find(self.to)
        sizes, hidden = zip(specs, self.heights(len(specs)), strict=True), self._hidden(site, specs)
        return {spec: [spec not in hidden] * size * self.at_a_time for spec, size in sizes if size}

    def _hidden(self, site: Site, specs: tuple[PileSpec, ...]) -> tuple[PileSpec, ...]:
        if isinstance(self.face_down, bool):
            return specs if self.face_down else ()
        return site.find(self.face_down, "face_down")

    def _turns(self, site: Site, specs: tuple[PileSpec, ...]) -> list[_Turn]:
        sizes, hidden = self.heights(len(specs)), self._hidden(site, specs)
        if self.shape != "deal_out" and (total := sum(sizes) * self.at_a_time) > MOST_CARDS:
            raise DefinitionError(f"setup: {self!r} deals {total} cards, more than any deck has")
        if any(spec.home or spec not in specs for spec in hidden):
            raise DefinitionError("face_down: name only piles that are dealt to, and no foundation")
        # Two players each deal to their half of the shared piles.
        shared, players = [spec for spec in specs if not spec.owner], site.structure.players
        mine = {s for n, s in enumerate(shared) if n * players // len(shared) == site.side.number}
        row = [
            (_Turn(spec.index, FACE_DOWN * (spec in hidden), spec.capacity), size)
            for spec, size in zip(specs, sizes, strict=True)
            if spec.owner or spec in mine
        ]
        return [
            turn
            for height in range(max(sizes))
            for turn, size in (row[::-1] if self.from_right else row)
            if height < size
            for _ in range(self.at_a_time)
        ]

    def _deal(
        self, turns: list[_Turn], homes: list[PileSpec], sent: Container[int], deal: DealInProgress
    ) -> None:
        endless = self.shape == "deal_out"
        if deal.is_trial and not endless and len(turns) > len(deal.left):
            holder = "each player" if deal.side.player else "the deck"
            raise DefinitionError(
                f"setup: {self!r} brings the deal to {deal.size - len(deal.left) + len(turns)} "
                f"cards, but {holder} has {deal.size}; deal fewer, or use more packs"
            )
        left, piles = deal.left[::-1], deal.piles
        passed_over = 0
        for index, facing, capacity in cycle(turns) if endless else turns:
            if not left:
                break
            pile = piles[index]
            if len(pile) < capacity:
                passed_over = 0
                while left:
                    card = left.pop()
                    if not (
                        homes and card & FACE in sent and any(deal.lay(card, h) for h in homes)
                    ):
                        pile.append(card | facing)
                        break
                    if not self.replace:
                        break
            elif deal.is_trial and not endless:
                name = deal.structure.specs[index].name
                raise DefinitionError(f"setup: {self!r} overfills {name}, of capacity {capacity}")
            elif (passed_over := passed_over + 1) == len(turns):
                break
        deal.left = left[::-1]

    def prose(self, passage: Passage) -> Iterator[str]:
        side, specs, way = passage.side, passage.find(self.to), -1 if self.from_right else 1
        where, each = in_order(side, specs[::way]), some(self.at_a_time, "card")
        facing = "face down" if self.face_down else "face up"
        if not isinstance(self.face_down, bool):
            hidden = all_of(side, self._hidden(passage, specs))
            facing = f"face down on {hidden} and face up on the others"
        sizes = zip(specs, self.heights(len(specs)), strict=True)
        served = [(spec, size) for spec, size in sizes if size][::way]
        if self.shape == "deal_out":
            yield f"Deal across {where}, {each} at a time and {facing}, until the cards run out."
            if any(spec.capacity != NO_LIMIT for spec in specs):
                yield "Pass over a full pile, and stop if all are full."
        elif not served:
            yield "Deal no card."
            return
        elif self.shape != "rounds":
            where, numbers = names([spec for spec, _ in served]), listed(str(n) for _, n in served)
            if len(served) == 1:
                yield f"Deal {some(served[0][1], 'card')} to {where}, {facing}."
            else:
                yield f"Deal row by row across {where}, {facing};"
                yield f"the numbers of cards are {numbers}."
        elif len(specs) == 1:
            yield f"Deal {some(self.sizes[0] * self.at_a_time, 'card')} {facing} to {where}."
        elif self.sizes[0] == 1:
            yield f"Deal {each} to each of {where}, {facing}."
        else:
            several = f", {each} at a time" * (self.at_a_time > 1)
            yield f"Deal {some(self.sizes[0], 'round')} across {where}{several}, {facing}."
        if self.play_home:
            card = a_rank(self._home_rank) if self._home_rank else "a card"
            then = "the next card takes its place" if self.replace else "its pile misses that turn"
            yield sentence(f"{card} that fits a foundation goes there instead, and {then}")

    @classmethod
    def sample(cls, sampler: Sampler, option: str) -> Mapping[str, object]:
        choices = {
            "to": sampler.places(),
            "face_down": sampler.pick(True, True, "t1"),
            "from_right": True,
            "play_home": sampler.pick(True, True, 1),
        }
        given: dict[str, Any] = {k: v for k, v in choices.items() if sampler.random() < 0.25}
        several = sampler.pick(1, 1, 1, 2)
        step = sampler.pick(
            rounds(sampler.pick(1, 1, 2), at_a_time=several, **given),
            rounds(1, **given, replace="play_home" in given and sampler.random() < 0.5),
            deal_out(at_a_time=several, **given),
            triangle(sampler.pick(0, 1), tallest=sampler.pick("left", "right"), **given),
            heights(sampler.pick(0, 1), 2, **dict[str, Any](given, to="t1 t2")),
        )
        return {option: step}

    def call(self) -> Call:
        return call(
            self.shape,
            *self.sizes,
            to=None if self.to == ("tableau",) else " ".join(self.to),
            face_down=self.face_down,
            from_right=self.from_right,
            at_a_time=self.at_a_time if self.at_a_time > 1 else None,
            play_home=spelt(self._home_rank) or self.play_home,
            replace=self.replace,
            tallest="left" if self.tallest == "left" else None,
        )


@word
def rounds(
    count: int,
    *,
    to: Names = "tableau",
    face_down: bool | Names = False,
    from_right: bool = False,
    at_a_time: int = 1,
    play_home: bool | int = False,
    replace: bool = False,
) -> Rows:
    """Deal a card to each pile in turn, so many times round.

    Args:
        count: How many rounds.
        to: The piles, in dealing order.
        face_down: ``True``, or the piles whose cards are dealt face down. Whatever ends up
            on top of a pile is turned up when the whole deal is over.
        from_right: Deal to the last pile first.
        at_a_time: How many cards a pile gets at each turn.
        play_home: A card that fits a foundation goes there, and its pile misses that turn.
            Give a rank to send only that rank home.
        replace: The next card takes the place of one that goes home.

    Example:
        >>> rounds(3, face_down=True)
        rounds(3, face_down=True)
    """
    return Rows(
        "rounds", (count,), to, face_down, from_right, at_a_time, play_home, replace=replace
    )


@word
def deal_out(
    *,
    to: Names = "tableau",
    face_down: bool | Names = False,
    from_right: bool = False,
    at_a_time: int = 1,
    play_home: bool | int = False,
    new_pile_at: int | None = None,
) -> Rows | HeadedPiles:
    """Deal rounds until the cards run out or the piles are full.

    With ``new_pile_at``, a rank, the cards instead go face up on one pile until a card of that
    rank starts the next. The other arguments are those of :func:`rounds`.
    """
    if new_pile_at is not None:
        if face_down or from_right or play_home or at_a_time != 1:
            raise DefinitionError("new_pile_at: it goes with no other option but to=")
        return HeadedPiles(fixed_rank("new_pile_at", new_pile_at), to)
    return Rows("deal_out", (), to, face_down, from_right, at_a_time, play_home)


@word
def heights(
    *sizes: int,
    to: Names = "tableau",
    face_down: bool | Names = False,
    from_right: bool = False,
    play_home: bool | int = False,
) -> Rows:
    """Deal row by row until each pile has been given its number of cards.

    Give one number for each pile. The other arguments are those of :func:`rounds`.

    Example:
        >>> heights(3, 2, 1, to="t1..t3")
        heights(3, 2, 1, to='t1..t3')
    """
    return Rows("heights", sizes, to, face_down, from_right, 1, play_home)


@word
def triangle(
    shortest: int = 1,
    *,
    tallest: Literal["left", "right"] = "right",
    to: Names = "tableau",
    face_down: bool | Names = False,
    from_right: bool = False,
    play_home: bool | int = False,
) -> Rows:
    """Deal row by row so that each pile gets one card more than its neighbour.

    Args:
        shortest: How many cards the shortest pile gets.
        tallest: The side on which the tallest pile lies.
        to: As for :func:`rounds`.
        face_down: As for :func:`rounds`.
        from_right: As for :func:`rounds`.
        play_home: As for :func:`rounds`.
    """
    return Rows("triangle", (shortest,), to, face_down, from_right, 1, play_home, tallest)
