"""The list of games: choosing, sorting and setting out its lines."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator

from patience_rules.errors import PatienceError, quote
from patience_rules.formats.catalogue import list_entries
from patience_rules.formats.index import Entry
from patience_rules.games.win_rates import Percents, hinted, measured
from patience_rules.naming import slugify
from patience_rules.text.message import counted


def lines(options: Namespace) -> Iterator[str]:
    """A line for each game that the options choose."""
    limits = options.min_wins, options.max_wins
    is_long = options.long or options.sort in ("wins", "hints") or limits != (None, None)
    entries = list_entries()
    solver_rows, hint_rows = (measured(), hinted()) if is_long else ({}, {})
    # A plug-in may have taken a measured game's slug.
    bundled = {entry.slug: entry for entry in entries if entry.declared}
    rates = {bundled[slug]: row.winnable for slug, row in solver_rows.items() if slug in bundled}
    fair = {bundled[slug]: row for slug, row in hint_rows.items() if slug in bundled}
    if options.family is not None:
        entries = _of_family(entries, options.family)
    entries = [e for e in entries if _is_wanted(e, rates.get(e), options)]
    if not entries:
        raise PatienceError("no game matches; give fewer words or options")
    if options.sort == "family":
        entries.sort(key=lambda entry: entry.family.casefold())
    elif options.sort == "wins":
        entries.sort(key=lambda entry: rates.get(entry, (-1, -1)), reverse=True)
    elif options.sort == "hints":
        entries.sort(key=lambda entry: fair[entry].share if entry in fair else -1, reverse=True)

    rows = [[e.slug, e.title, e.family] for e in entries]
    if is_long:
        for row, entry in zip(rows, entries, strict=True):
            row.append(counted(entry.packs, "pack") if entry.packs else "letters")
            row.append(str(rates.get(entry, "not known")))
            row.append(f"hints win {fair[entry].wins}" if entry in fair else "")
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _letters(name: str) -> str:
    return slugify(name).replace("-", "")


def _of_family(entries: list[Entry], name: str) -> list[Entry]:
    """The family of that name, or else those that have it in their names."""
    wanted = _letters(name)
    found = [entry for entry in entries if _letters(entry.family) == wanted]
    if found := found or [entry for entry in entries if wanted in _letters(entry.family)]:
        return found
    families = ", ".join(sorted({entry.family for entry in entries}))
    raise PatienceError(f"there is no family {quote(name)}; choose from {families}")


def _is_wanted(entry: Entry, rate: Percents | None, options: Namespace) -> bool:
    if options.packs not in (None, entry.packs):
        return False
    if options.min_wins is not None and not (rate and rate.least >= options.min_wins):
        return False
    if options.max_wins is not None and not (rate and rate.most <= options.max_wins):
        return False
    if not (words := slugify(" ".join(options.text))):
        return True
    names = " ".join(map(_letters, (entry.slug, entry.title, entry.family, *entry.aliases)))
    return all(word in names for word in words.split("-"))
