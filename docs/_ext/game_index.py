"""The text of docs/games/index.md: a gallery by family, which _static/games.js filters."""

from html import escape

from patience_rules.games.win_rates import hinted, measured
from patience_rules.text.message import counted

WINS = {
    "80-100": "80% or more",
    "50-100": "50% or more",
    "0-50": "50% or less",
    "0-20": "20% or less",
}
# Each level, and the least share of the measured deals that the hints won in it.
LEVELS = {
    "easy": (0.7, "Easy: 70% or more"),
    "medium": (0.3, "Medium: 30 to 70%"),
    "hard": (0.05, "Hard: 5 to 30%"),
    "very-hard": (0, "Very hard: under 5%"),
}


def packs(count):
    return counted(count, "pack") if count else "letters"


def select(label, name, choices):
    options = (f'<option value="{escape(str(k))}">{escape(v)}</option>' for k, v in choices.items())
    return (
        f'<label>{label} <select name="{name}"><option value="">Any</option>'
        f"{''.join(options)}</select></label>"
    )


def form(entries, families):
    """The filters. They stay hidden unless the script runs."""
    parts = [
        '<form id="game-filter" role="search" hidden>',
        '<label>Name <input name="text" type="search"></label>',
        select("Family", "family", {family: family for family in families}),
        select("Packs", "packs", {n: packs(n) for n in sorted({e.packs for e in entries})}),
        select("Won by the hints", "level", {key: label for key, (_, label) in LEVELS.items()}),
        select("Winnable with every card known", "wins", WINS),
        "<output></output>",
        "</form>",
    ]
    return "\n".join(["```{raw} html", *parts, "```"])


def tags(entry):
    """Other words by which a game is sought."""
    if not entry.packs:
        yield "word game, letters"
    if entry.load().players > 1:
        yield "two players, 2 players"


def item(entry, rate, fair, markdown):
    facts = {
        "names": "|".join([entry.slug, entry.title, entry.family, *entry.aliases, *tags(entry)]),
        "family": entry.family,
        "packs": entry.packs,
        **(rate._asdict() if rate else {}),
    }
    if fair:
        facts["level"] = next(key for key, (least, _) in LEVELS.items() if fair.share >= least)
    data = " ".join(f'data-{key}="{escape(str(value))}"' for key, value in facts.items())
    caption = packs(entry.packs) + (f"<br>hints win {fair.wins}" if fair else "")
    caption += f"<br>winnable: {rate}" if rate else ""
    link = f"[![]({entry.slug}.svg) {markdown(entry.title)}]({entry.slug}.md)"
    return f"- {link} <small {data}>{caption}</small>"


def paragraphs(entries, markdown, about):
    """The page. ``markdown`` escapes text, and ``about`` has a line for each family."""
    rates = {slug: row.winnable for slug, row in measured().items()}
    fair, families = hinted(), sorted({entry.family for entry in entries})
    yield "# The games"
    yield (
        f"The library bundles {len(entries)} games. Each page is made from the game's declaration. "
        "[`patience-rules list`](../reference/cli.md#list) searches them at the terminal."
    )
    yield (
        "Each game has two rates, as 95% intervals from [the deals measured](../benchmarks.md). "
        "The first tells how hard it is: how often the hints win, which see no hidden card. A "
        "skilled player may do better. The second is how many deals can be won with every card "
        "known."
    )
    yield form(entries, families)
    for family in families:
        yield f"## {markdown(family)}"
        yield about[family]
        items = (
            item(e, rates.get(e.slug), fair.get(e.slug), markdown)
            for e in entries
            if e.family == family
        )
        yield "```{container} gallery\n" + "\n".join(items) + "\n```"
