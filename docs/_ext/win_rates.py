"""The measured win rates: a paragraph for each game, ``{win-rate-table}`` and ``{hint-table}``."""

from sphinx.util.docutils import SphinxDirective

import patience_rules as pr
from patience_rules.analysis import WinRate
from patience_rules.analysis.intervals import percent_range
from patience_rules.games import win_rates


def read():
    """The solver's counts and those of the hints, each by slug."""
    return {"games": win_rates.measured(), "hinted": win_rates.hinted()}


def interval(rate):
    return percent_range(*WinRate(rate.won, rate.lost, rate.unknown).interval)


def fair(row):
    return percent_range(*WinRate(row.won, row.deals - row.won).interval)


def link(slug):
    return f"{{doc}}`{pr.get_game(slug).title} </games/{slug}>`"


def paragraph(game, measured):
    """What a game's page says of its win rate, in Markdown."""
    if game.players > 1:
        return "The solver plays only one-player games, so this one has no win rate."
    if not (rate := measured["games"].get(game.slug)):
        return "This game's win rate has not been measured."
    row = measured["hinted"].get(game.slug)
    unforeseen = "" if game.deal(1).seed is None else " but no shuffle foreseen"
    hints = row and (
        f"The hints, which see no hidden card, won {row.won:,} of {row.deals:,} deals, which puts "
        f"their rate at **{fair(row)}**. "
    )
    finding = f"With every card known{unforeseen}, **{interval(rate)}** of deals can be won. "
    if not (rate.won or rate.lost):
        finding = "How often it can be won is not known. "
    return (
        f"{hints or ''}{finding}Of {rate.deals:,} deals the solver won {rate.won:,}, proved "
        f"{rate.lost:,} unwinnable and left {rate.unknown:,} unknown, in up to {rate.seconds:g} s "
        "each. [Benchmarks](../benchmarks.md) has the method."
    )


class Table(SphinxDirective):
    """A table for a Markdown page."""

    def run(self):
        return self.parse_text_to_nodes("\n".join(self.lines(read())))


class WinRateTable(Table):
    def lines(self, measured):
        yield "| Game | Release | Seconds | Won | Lost | Unknown | Winnable | Won by the hints |"
        yield "|-|-|-:|-:|-:|-:|-:|-:|"
        for slug, rate in sorted(measured["games"].items()):
            counts = f"{rate.seconds:g} | {rate.won} | {rate.lost} | {rate.unknown}"
            known = interval(rate) if rate.won or rate.lost else "not known"
            row = measured["hinted"].get(slug)
            releases = " and ".join(sorted({rate.release, (row or rate).release}))
            hints = f"{row.won} of {row.deals}" if row else ""
            yield f"| {link(slug)} | {releases} | {counts} | {known} | {hints} |"


class HintTable(Table):
    """The games whose slugs are its content."""

    has_content = True

    def lines(self, measured):
        yield (
            "| Game | Deals | Won | Moves in a win: median | Slowest hint "
            "| All of a game's hints: median, worst |"
        )
        yield "|-|-:|-:|-:|-:|-:|"
        for slug in " ".join(self.content).split():
            row = measured["hinted"][slug]
            yield (
                f"| {link(slug)} | {row.deals} | {row.won} | {row.median_moves} "
                f"| {row.slowest_hint:.2f} s | {row.median_game:.1f} s, {row.slowest_game} s |"
            )


def setup(app):
    app.add_directive("win-rate-table", WinRateTable)
    app.add_directive("hint-table", HintTable)
    return {"parallel_read_safe": True}
