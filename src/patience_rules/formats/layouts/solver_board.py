"""Boards: lines of cards as people type them, and as solvers and PySolFC print them."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING, Final

from patience_rules.cards import RANKS, Card
from patience_rules.engine.snapshot import engine_of, structure_of, title_of
from patience_rules.errors import LayoutError, NotationError, quote
from patience_rules.formats.layouts.card_lines import CardLine, Way, dealt_rows, read_tableau
from patience_rules.formats.layouts.foreign_position import ForeignPosition, piles_in, read_card
from patience_rules.formats.layouts.position_text import RANKS_BY_NAME
from patience_rules.model.names import CELLS, FOUNDATIONS, RESERVE, STOCK, WASTE

if TYPE_CHECKING:
    from patience_rules.engine.snapshot import Snapshot

_HEADING: Final = re.compile(
    r"\s*(?:(?P<foundations>foundations?|founds?)|(?P<cells>free\s*cells?|cells?|fc)"
    r"|(?P<stock>talon|stock)|(?P<waste>waste)|(?P<reserve>reserves?)|(?P<base>base)"
    r"|(?P<rows>rows)|(?P<columns>columns))\s*:",
    re.IGNORECASE,
)
_RANK: Final = "(?:1[0-3]|[1-9atjqk])"
_SUIT: Final = "[cdhs♣♦♥♠♧♢♡♤]"
_CARD: Final = re.compile(rf"\s*(?::|<?(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})(?!\w))", re.IGNORECASE)
_DIGITS: Final = re.compile(r"\s*[0-9]{24,}\s*")
_GAP: Final = re.compile(r"[-._]{1,4}|\[\]")
_TOKEN: Final = re.compile(r"[^\s,;]+")
_CELL_WIDTH: Final = 4


def is_board_line(line: str) -> bool:
    """Whether a line starts as one of a board does."""
    return bool(_HEADING.match(line) or _CARD.match(line) or _DIGITS.fullmatch(line))


def read_board(lines: dict[int, str], opening: Snapshot) -> ForeignPosition:
    """Read numbered lines, from which comments have been taken."""
    headed: dict[str, tuple[str, str]] = {}  # By kind: where it is, and what follows the colon.
    table: list[CardLine] = []
    has_columns = False
    for number, line in lines.items():
        where = f"line {number}"
        if heading := _HEADING.match(line):
            if heading.lastgroup in headed:
                raise NotationError(f"{where}: {quote(heading[0].strip())} is given twice")
            headed[str(heading.lastgroup)] = where, line[heading.end() :]
            has_columns |= heading[0].strip() in ("Founds:", "FC:")  # As only PySolFC writes.
        elif _DIGITS.fullmatch(line):
            table += _digit_deck(where, line.strip(), opening)
            headed.setdefault("rows", (where, ""))
        elif line.lstrip().startswith(":"):
            table.append(CardLine(_cards(where, line.strip()[1:]) or [""], []))
            has_columns = True
        else:
            table.append(_line(where, line.expandtabs()))
    given = _headed_piles(headed, opening)
    _take_last_lines(table, given, headed, opening)
    given.columns = read_tableau(table, opening, _way(headed, has_columns))
    return _with_true_ranks(given, headed.get("base"), opening)


def _way(headed: dict[str, tuple[str, str]], has_columns: bool) -> Way | None:
    for name in headed.keys() & {"rows", "columns"}:
        if headed[name][1].strip() or headed.keys() >= {"rows", "columns"}:
            raise NotationError(f"{headed[name][0]}: put 'Rows:' or 'Columns:' on a line by itself")
    if "rows" in headed:
        return "rows"
    return "columns" if has_columns or "columns" in headed else None


def _headed_piles(headed: dict[str, tuple[str, str]], opening: Snapshot) -> ForeignPosition:
    def text(name: str) -> tuple[str, str]:
        return headed.get(name, ("", ""))

    reserve, is_one = _cards(*text("reserve")), len(piles_in(opening, RESERVE)) == 1
    return ForeignPosition(
        foundations=_foundations(*text("foundations"), len(piles_in(opening, FOUNDATIONS))),
        cells=_cells(*text("cells"), len(piles_in(opening, CELLS))),
        reserves=[reserve] if is_one and reserve else [[card] for card in reserve],
        stock=_cards(*text("stock"))[::-1],
        waste=_cards(*text("waste")),
    )


def _take_last_lines(
    table: list[CardLine],
    given: ForeignPosition,
    headed: dict[str, tuple[str, str]],
    opening: Snapshot,
) -> None:
    """Lines with no heading may follow a whole deal: the card that is turned up, then the stock."""
    filled = [n for n, line in enumerate(table) if line.cards]
    sizes = [len(table[n].cards) for n in filled]
    stock = [len(pile.cards) for pile in piles_in(opening, STOCK) if "stock" not in headed]
    turned = [p for p in piles_in(opening, FOUNDATIONS) + piles_in(opening, WASTE) if p.cards]
    if [len(pile.cards) for pile in turned] != [1] or turned[0].role in headed:
        turned = []
    rows = [len(row) for row in dealt_rows(opening)]
    columns = [len(pile.cards) for pile in piles_in(opening, "tableau")]
    after = [1] * len(turned) + [size for size in stock if size]
    if not after or sizes not in (rows + after, columns + after):
        return
    last = [table[n].cards for n in filled[-len(after) :]]
    del table[filled[-len(after)] :]
    if any(stock):
        given.stock = [card for card in reversed(last[-1]) if card]
    if turned and turned[0].role == WASTE:
        given.waste = last[0]
    elif turned:
        given.foundations = [[read_card("the foundation", last[0][0])]]


def _digit_deck(where: str, digits: str, opening: Snapshot) -> list[CardLine]:
    """Two digits for each card's rank and one for its suit, in the order of dealing by rows."""
    cards: list[str] = []
    for start in range(0, len(digits), 3):
        code = digits[start : start + 3]
        if not re.fullmatch("(0[1-9]|1[0-3])[1-4]", code):
            raise NotationError(
                f"{where}: card {len(cards) + 1} is {code}; write a rank from 01 to 13, then 1 for "
                "clubs, 2 for diamonds, 3 for hearts or 4 for spades"
            )
        cards.append(RANKS[int(code[:2]) - 1] + "CDHS"[int(code[2]) - 1])
    if len(cards) != len(structure_of(opening).deck):
        raise LayoutError(
            f"{where}: these digits are {len(cards)} cards, but {title_of(opening)} has "
            f"{len(structure_of(opening).deck)}"
        )
    pack = iter(cards)
    turned = sum(len(p.cards) for p in piles_in(opening, FOUNDATIONS) + piles_in(opening, WASTE))
    sizes = [*map(len, dealt_rows(opening)), turned, len(cards)]
    return [CardLine(list(islice(pack, size)), []) for size in sizes]


def _line(where: str, text: str) -> CardLine:
    tokens = list(_TOKEN.finditer(text))
    cards = ["" if _GAP.fullmatch(t[0]) else _card(where, t[0]) for t in tokens]
    return CardLine(cards, [token.end() for token in tokens])


def _card(where: str, token: str) -> str:
    if token[0] + token[-1] == "<>":
        return f"<{read_card(where, token[1:-1])}>"
    return read_card(where, token).text


def _cards(where: str, text: str) -> list[str]:
    return [card for card in _line(where, text).cards if card]


def _with_true_ranks(
    given: ForeignPosition, base: tuple[str, str] | None, opening: Snapshot
) -> ForeignPosition:
    """Solvers know no base rank, so their boards shift the ranks to make it an Ace."""
    title = title_of(opening)
    if not engine_of(opening).deal_sets_base:
        if base:
            raise LayoutError(f"{base[0]}: the deal of {title} sets no base rank; leave it out")
        return given
    shown = given.base_rank(opening)
    if not base:
        if shown == 1:
            raise LayoutError(
                "this board's base rank is Ace, as PySolFC and Freecell Solver write any deal of "
                f"{title}; add the real one as a line like 'Base: J', or 'Base: A'"
            )
        return given
    if not (rank := RANKS_BY_NAME.get(base[1].strip().lower())):
        raise NotationError(f"{base[0]}: write the base rank like 'Base: J'")
    if shown not in (1, rank, None):
        raise LayoutError(f"{base[0]}: the foundations show the base rank {RANKS[shown - 1]}")
    return given.shifted(rank - 1) if shown == 1 else given


def _foundations(where: str, text: str, count: int) -> list[list[Card]]:
    """``H-5 C-0`` gives top cards. So does ``5H``, unless the game has one foundation to list."""
    tops = []
    for token in _TOKEN.findall(re.sub(r"(?i)\b([cdhs]) ?[-\u2013] ?(?=\w)", r"\1-", text)):
        suit, dash, rank = token.partition("-")
        if not re.fullmatch("(?i)-|[cdhs]-0", token):
            try:
                tops.append(read_card(where, rank + suit if dash else token))
            except NotationError:
                raise NotationError(
                    f"{where}: write a foundation like H-5, H-0 or 5H, not {quote(token)}"
                ) from None
    return [tops] if tops and count == 1 else [[top] for top in tops]


def _cells(where: str, text: str, count: int) -> list[list[str]]:
    """An empty cell is a dash or, as Freecell Solver prints it, four spaces."""
    tokens = {token.end(): token[0] for token in _TOKEN.finditer(text)}
    slots = range(_CELL_WIDTH, _CELL_WIDTH * count + 1, _CELL_WIDTH)
    if "-" not in tokens.values() and all(end in slots for end in tokens):
        return [_cards(where, tokens.get(end, "")) for end in slots]
    return [_cards(where, token) for token in tokens.values()]
