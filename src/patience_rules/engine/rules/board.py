"""A position as rules of the user's own may see it."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator, Mapping, Sequence

from patience_rules.cards import Card
from patience_rules.engine.execution import Player
from patience_rules.engine.specs import PileSpec
from patience_rules.errors import DefinitionError
from patience_rules.model.custom import Sight


class FaceUpBoard(Mapping[str, tuple[Card | None, ...]]):
    """Some piles of one side by name, each decoded when it is first asked for.

    Args:
        side: Whose piles they are.
        position: The position.
        shown: The piles that it shows, if not all.
        counted: The names by which spaces may be counted besides those of shown piles.
    """

    __slots__ = ("_counted", "_decoded", "_side", "_specs", "position")

    def __init__(
        self,
        side: Player,
        position: Sequence[bytes],
        shown: Mapping[str, PileSpec] | None = None,
        counted: Container[str] = (),
    ) -> None:
        self.position = position
        self._side = side
        self._specs = side.specs if shown is None else shown
        self._counted = counted
        self._decoded: dict[str, tuple[Card | None, ...]] = {}

    def __getitem__(self, name: str) -> tuple[Card | None, ...]:
        if (found := self._decoded.get(name)) is None:
            if name in self._side.specs and name not in self._specs:
                raise KeyError(f"the rule looks at {name}; add it to its looks_at()")
            pile = self._specs[name].plain(self.position)
            found = self._decoded[name] = self._side.codec.shown(pile)
        return found

    def spaces(self, piles: str) -> int:
        specs = self._side.find("spaces()", name := str(piles).lower())
        if name not in self._counted and any(spec.local not in self._specs for spec in specs):
            raise DefinitionError(f"the rule counts spaces; give it looks_at(spaces={name!r})")
        return sum(not self.position[spec.index] for spec in specs)

    def __iter__(self) -> Iterator[str]:
        return iter(self._specs)

    def __len__(self) -> int:
        return len(self._specs)


class Sighted:
    """Shows a user's code the board: all of it, or what the code has said that it looks at.

    Attributes:
        shown: The piles whose cards and names the code knows.
        counted: The sets of piles whose spaces it counts.
    """

    def __init__(self, side: Player, sight: Sight | None) -> None:
        self._side, self._spaces = side, dict(sight.spaces if sight else ())
        self.shown = {key: side.specs[key] for key in sight.piles} if sight else side.specs
        self.counted = [side.indices(keys) for keys in self._spaces.values()]
        self._indices = [spec.index for spec in self.shown.values()]

    def board(self, position: Sequence[bytes]) -> FaceUpBoard:
        """What the code is shown."""
        return FaceUpBoard(self._side, position, self.shown, self._spaces)

    def key(self, position: Sequence[bytes]) -> Hashable:
        """A value that is equal for positions in which the code is shown the same."""
        spaces = [sum([not position[index] for index in each]) for each in self.counted]
        return (*map(position.__getitem__, self._indices), *spaces)
