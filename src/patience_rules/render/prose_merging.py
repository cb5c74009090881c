"""The descriptions of several groups of like piles, merged so that nothing is said twice."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from patience_rules.primitives.phrases import names
from patience_rules.primitives.piles import PileSpec, PlayerSide

_NAMES: Final = re.compile(r"\b[a-z][0-9]+(?:(?:,| and| to) [a-z][0-9]+)*\b")
_FEWEST_ALIKE: Final = 4  # Fewer are clearer each in a paragraph of its own.


def merged(side: PlayerSide, groups: list[list[PileSpec]], texts: list[list[str]]) -> list[str]:
    """What all the groups share, then what only some do, then what each says of its own piles."""
    said = [re.split(r"(?<=\.) (?=[A-Z])", " ".join(text)) for text in texts]
    shared = [line for line in said[0] if all(line in lines for lines in said)]
    said = [[line for line in lines if line not in shared] for lines in said]

    parallel: dict[tuple[str, ...], list[str]] = {}
    if len(groups) >= _FEWEST_ALIKE and all(len(group) == 1 for group in groups):
        for lines, piles in _parallel(said):
            parallel.setdefault(piles, []).append(lines[0])
            for rest, line in zip(said, lines, strict=True):
                rest.remove(line)

    own: dict[str, list[PileSpec]] = {}
    for group, lines in zip(groups, said, strict=True):
        if lines:
            own.setdefault(" ".join(lines), []).extend(group)
    others = [group[0] for group in groups[1:]]
    return [
        *filter(None, [" ".join(shared)]),
        *(_for(specs, text) for text, specs in own.items()),
        *(
            _for(groups[0], " ".join([*lines, _likewise(side, others, piles)]))
            for piles, lines in parallel.items()
        ),
    ]


def _parallel(said: list[list[str]]) -> Iterator[tuple[list[str], tuple[str, ...]]]:
    """A sentence of each group, where they differ only in the piles that they name; and those."""
    by_form = [
        {_NAMES.sub("", line): line for line in lines if len(_NAMES.findall(line)) == 1}
        for lines in said
    ]
    for form in by_form[0]:
        if all(form in found for found in by_form):
            lines = [found[form] for found in by_form]
            yield lines, tuple(_NAMES.findall(line)[0] for line in lines)


def _for(specs: list[PileSpec], text: str) -> str:
    return f"For {names(specs)}: {text[0].lower()}{text[1:]}"


def _likewise(side: PlayerSide, others: list[PileSpec], piles: tuple[str, ...]) -> str:
    first, *rest = piles
    if not all(named in side.specs for named in piles):
        each = (f"{spec.local}, with {named}" for spec, named in zip(others, rest, strict=True))
        return f"Likewise for {'; for '.join(each)}."
    partners = names([side.specs[named] for named in rest])
    return f"Likewise for {names(others)}, with {partners} in turn in place of {first}."
