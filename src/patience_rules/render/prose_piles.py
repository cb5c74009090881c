"""A group of piles in plain English: its words' sentences, among those on its plain options."""

from __future__ import annotations

from collections.abc import Iterator

from patience_rules.cards import SUIT_NAMES
from patience_rules.engine.compiled import CompiledGame
from patience_rules.primitives.phrases import names, one_of, sentence, some
from patience_rules.primitives.piles import LOCK, NO_LIMIT, STOCK, WILDS, PileSpec
from patience_rules.render.prose_merging import merged
from patience_rules.rules.passage import Passage
from patience_rules.rules.piles import words_of


class Group:
    """The piles of one declaration, among all of their kind, as the first player sees them."""

    def __init__(self, passage: Passage, kind: list[PileSpec]) -> None:
        self.passage, self.kind = passage, kind
        self.first = passage.spec
        self.builders, self.fillers = passage.builders, passage.fillers
        self.unsaid = words_of(self.first.group)

    def _say(self, *options: str) -> list[str]:
        """The sentences of the words for some options, which are then not said again."""
        words = [(option, word) for option, word in self.unsaid if option in options]
        self.unsaid = [(option, word) for option, word in self.unsaid if option not in options]
        return [line for option, word in words for line in word.prose(self.passage.at(option))]

    def paragraphs(self) -> list[str]:
        """What may come, what may go, and then whatever other words there are."""
        role = self.first.role
        if role in (STOCK, WILDS, LOCK):
            parts = [list(self._wilds()) if role == WILDS else self._say("draw", "locked_until")]
            self._say("build", "fill", "pick_up")
        else:
            parts = [list(self._arriving()), list(self._leaving())]
        parts.append(self._say(*(option for option, _ in self.unsaid)))
        return [" ".join(part) for part in parts if part]

    def _arriving(self) -> Iterator[str]:
        first, passage = self.first, self.passage
        building, filling, taking = self._say("build"), list(self._filling()), self._say("takes")
        if not first.takes_transfers:
            yield from (*taking, *self._say("refill_from"))
            return
        if not (self.builders or self.fillers):
            yield f"No card may be played to {passage.one}, even when it is empty."
        elif taking:
            yield from (*taking, *filling)
        else:
            if not self.builders:
                building = ["No card may be built on another."] * (first.capacity > 1)
            yield from (*filling, *building) if first.home else (*building, *filling)
            yield from self._groups()
        if first.capacity != NO_LIMIT and not first.group_size:
            yield sentence(f"{passage.one} holds at most {some(first.capacity, 'card')}")
        yield from self._origins()
        yield from self._say("closed_until", "refuses")
        yield from self._say("refill_from", "refill_when")

    def _filling(self) -> Iterator[str]:
        said = self._say("fill")
        specs = self.kind if all(spec.suit for spec in self.kind) else self.passage.group
        if not self.fillers:
            yield f"No card may be played to an empty {self.passage.noun}."
            return
        yield from said
        if suits := dict.fromkeys(spec.suit for spec in specs if spec.suit):
            if not any("own suit" in line for line in said):
                yield f"An empty {self.passage.noun} must start with a card of its own suit."
            shares = (
                f"{SUIT_NAMES[s]} on {names([p for p in specs if p.suit == s])}" for s in suits
            )
            yield f"The suits are {'; '.join(shares)}."

    def _groups(self) -> Iterator[str]:
        if not self.passage.offered_groups:
            return
        if not self.first.takes_groups:
            yield "Cards arrive one at a time."
        elif self.first.strict:
            yield "Several cards may arrive together, if they are all in this order."
        elif self.passage.side.target_guards[self.first.index]:
            yield "Several cards may arrive together."
        elif any(spec.lifts_any for spec in (*self.builders, *self.fillers)):
            yield "When several cards arrive together, only the first of them has to fit."
        else:
            yield "A run may go wherever its first card may."

    def _origins(self) -> Iterator[str]:
        side, noun, own = self.passage.side, self.passage.noun, self.passage.group
        builders, fillers = (
            [s for s in x if not s.gives_blind] for x in (self.builders, self.fillers)
        )
        if builders and fillers and builders != fillers:
            yield f"Cards to build with may come from {one_of(side, builders, own)}."
            yield f"An empty {noun} may be filled from {one_of(side, fillers, own)}."
        elif builders or fillers:
            yield f"Cards may come from {one_of(side, builders or fillers, own)}."
        on, into = builders != self.builders, fillers != self.fillers
        if on or into:
            which = "" if on and into else "an empty" if into else "an occupied"
            where = f"{which} {noun}" if which else self.passage.one
            yield f"You may also turn the stock's next card, unseen, onto {where}."

    def _leaving(self) -> Iterator[str]:
        said = self._say("pick_up", "locked_until")
        yield from said if self.first.gives else [f"Cards may not be moved off {self.passage.one}."]

    def _wilds(self) -> Iterator[str]:
        structure, lock = self.passage.structure, self._say("locked_until")
        if not (count := structure.deck.wilds // (structure.players if self.first.owner else 1)):
            yield "This game is played without wilds."
            return
        yield sentence(f"the wild pile starts with {some(count, 'wild')}")
        yield "A wild is played and moved like a letter, and never goes back."
        if any(spec.speller for spec in structure.specs):
            yield "It stands for any letter, chosen afresh after every move, until it is locked."
        yield from lock


def like_piles(game: CompiledGame) -> Iterator[tuple[str, list[str]]]:
    """A heading and paragraphs for each kind of pile. What its groups share is said once."""
    kinds: dict[tuple[str, str | None], list[Passage]] = {}
    side = game.structure.sides[0]
    for spec in side.specs.values():
        passage = Passage(game, "piles", spec)
        if spec is passage.group[0]:
            kinds.setdefault((spec.role, spec.group.name), []).append(passage)
    for (role, name), passages in kinds.items():
        title = (name or role).replace("_", " ").capitalize()
        specs = sorted((s for passage in passages for s in passage.group), key=lambda s: s.index)
        texts = [Group(passage, specs).paragraphs() for passage in passages]
        groups = [passage.group for passage in passages]
        yield f"{title} ({names(specs)})", merged(side, groups, texts) if texts[1:] else texts[0]
