"""Write docs/games/: a page for each bundled game, from its declaration, and a gallery.

docs/_notes/games.toml has remarks on single games. A Markdown file there that is named after a
family is added to the pages of that family.
"""

import ast
import functools
import importlib
import inspect
import re
import tomllib
from typing import NamedTuple

import game_index
import win_rates
from docutils import nodes
from sphinx.errors import ExtensionError

import patience_rules as pr
from patience_rules.formats.index import bundled
from patience_rules.internal import rule_book
from patience_rules.text.rule_book import paragraph_text

DEAL = 1
TERMS = {
    **{
        term: term for term in ("base rank", "build", "cell", "foundation", "gap", "lock", "redeal")
    },
    **{term: term for term in ("reserve", "run", "stock", "tally", "top card", "waste", "wild")},
    "turning the corner": "wrap",
    "taken back": "take-back",
}


class Declared(NamedTuple):
    game: pr.Game
    source: str
    parent: pr.Game | None


@functools.cache
def definitions(module):
    """The text of each of a module's assignments, classes and functions, by name."""
    text = inspect.getsource(module)
    lines, found = text.splitlines(), {}
    for node in ast.parse(text).body:
        match node:
            case ast.Assign([ast.Name(name)]) | ast.ClassDef(name) | ast.FunctionDef(name):
                first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
                found[name] = "\n".join(lines[first - 1 : node.end_lineno])
    return found


def declaration(entry):
    module_name, _, name = entry.declared.partition(":")
    module = importlib.import_module(f"patience_rules.games.{module_name}")
    source, values = definitions(module)[name], vars(module)
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    helpers = [
        text
        for other, text in definitions(module).items()
        if other in used and not isinstance(values[other], pr.Game)
    ]
    owner = source.partition(" = ")[2].partition(".variant(")[0]
    parent = None if owner.startswith("_") else values.get(owner)
    return Declared(entry.load(), "\n\n".join([*helpers, source]), parent)


def escaped(text):
    return re.sub(r"([\\`*_{}\[\]<>#|&$~])", r"\\\1", text)


def with_terms(text, linked):
    """Link each word of the glossary where a page first uses it."""

    def link(found):
        term = TERMS[found[1].lower()]
        if term in linked:
            return found[0]
        linked.add(term)
        return f"{{term}}`{found[0]} <{term}>`"

    return re.sub(rf"(?i)\b({'|'.join(TERMS)})s?\b", link, text)


def page(declared, note, folder, measured):
    game = declared.game
    # In a toctree, every game would be in the sidebar of every page, which is slow to build.
    yield "---\norphan: true\n---"
    yield f"# {escaped(game.title)}"
    also = f" Also known as {escaped(', '.join(game.aliases))}." if game.aliases else ""
    yield f'`pr.get_game("{game.slug}")`.{also}'
    yield f"One of [the games](index.md) of the {escaped(game.family)} family."
    if note:
        yield f"```{{note}}\n{note}\n```"
    yield f"![Deal {DEAL} of {escaped(game.title)}]({game.slug}.svg)"
    link = f"../playground.html#game={game.slug}&amp;deal={DEAL}"
    yield f'<a href="{link}">Play this deal in your browser</a>, or at a terminal:'
    yield f"```console\n$ patience-rules play {game.slug} --deal {DEAL}\n```"
    yield "## Rules"
    linked = set()
    for heading, paragraphs in rule_book(game):
        if title := heading.said():
            yield f"### {escaped(title)}"
        yield from (
            with_terms(escaped(paragraph_text(paragraph)), linked) for paragraph in paragraphs
        )
    yield "## Declaration"
    if parent := declared.parent:
        yield f"A variant of [{escaped(parent.title)}]({parent.slug}.md)."
    yield f"```python\n{declared.source}\n```"
    yield "## Win rate"
    yield win_rates.paragraph(game, measured)
    if (notes := folder / "_notes" / f"{game.family.lower()}.md").exists():
        yield notes.read_text(encoding="utf-8").strip()


def write_pages(app):
    entries, measured = bundled(), win_rates.read()
    notes = tomllib.loads((app.srcdir / "_notes" / "games.toml").read_text(encoding="utf-8"))
    families = tomllib.loads((app.srcdir / "_notes" / "families.toml").read_text("utf-8"))
    if strays := notes.keys() - {entry.slug for entry in entries}:
        raise ExtensionError(f"_notes/games.toml: no game has the slug {min(strays)!r}")
    files = {"index.md": "\n\n".join(game_index.paragraphs(entries, escaped, families))}
    for entry in entries:
        text = page(declaration(entry), notes.get(entry.slug), app.srcdir, measured)
        files[f"{entry.slug}.md"] = "\n\n".join(text)
        files[f"{entry.slug}.svg"] = pr.to_svg(entry.load().deal(DEAL))
    folder = app.srcdir / "games"
    folder.mkdir(exist_ok=True)
    for path in folder.iterdir():
        if path.name not in files:
            path.unlink()
    for name, text in files.items():
        path, content = folder / name, (text + "\n").encode()
        # A file left untouched is not read again.
        if not path.exists() or path.read_bytes() != content:
            path.write_bytes(content)


def load_pictures_lazily(app, doctree):
    if app.env.docname == "games/index":
        for image in doctree.findall(nodes.image):
            image["loading"] = "lazy"


def setup(app):
    app.add_js_file("games.js")
    app.connect("doctree-read", load_pictures_lazily)
    app.connect("builder-inited", write_pages)
    return {"parallel_read_safe": True}
