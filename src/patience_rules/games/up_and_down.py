"""Two-pack games that build each suit both up from the Ace and down from the King."""

import attrs

from patience_rules import (
    ACE,
    ANY_CARD,
    ANY_SUIT,
    CELLS,
    FOUNDATIONS,
    JACK,
    KING,
    NO_CARD,
    QUEEN,
    RESERVE,
    SAME_SUIT,
    STOCK,
    TABLEAU,
    TOP_UP,
    UNLIMITED,
    WASTE,
    Cells,
    Foundations,
    Game,
    Reserve,
    Stock,
    Table,
    Tableau,
    Waste,
    all_empty,
    bring_forward,
    cards_from,
    deal_out,
    down,
    french_deck,
    gather,
    grid,
    holding,
    only,
    pull,
    redealt,
    reverse_pack,
    rounds,
    send,
    up,
    up_or_down,
)


def _reversible(*sources: str) -> list[Foundations]:
    """Foundations that take cards from these piles, and from those that build the other way."""
    return [
        Foundations(4, name="aces", accepts_from=[*sources, "kings"], take_back=True),
        Foundations(
            4,
            name="kings",
            build=down(SAME_SUIT),
            fill=only(KING),
            accepts_from=[*sources, "aces"],
            take_back=True,
        ),
    ]


def each_pile_in_turn(table: Table) -> None:
    """Take one pile, the last at the first redeal, then the one before it, and so on. Deal its
    cards round the piles, the bottom one first, starting on its own place.
    """  # noqa: D205
    columns = table.names(TABLEAU)
    start = ((table.redeals_left or 0) - 1) % len(columns)
    for turn in range(start, start + len(table.pile(columns[start]))):
        table.move(columns[start], columns[turn % len(columns)], card=0)


_ONE_OF_EACH = pull(ACE, KING, which="first pack")

PATRIARCHS = Game(
    "Patriarchs",
    deck=french_deck(packs=2),
    piles=[
        *_reversible(TABLEAU, WASTE),
        Tableau(9, capacity=1, refill_from=[WASTE, STOCK], shape=grid(3)),
        Stock(draw=1, redeals=1),
    ],
    setup=[_ONE_OF_EACH, rounds(1)],
    family="Sultan",
    table="""
        s w | f1 | tableau | f5
            | f2 |         | f6
            | f3 |         | f7
            | f4 |         | f8
    """,
)
ALHAMBRA = PATRIARCHS.variant(
    "Alhambra",
    foundations=[Foundations(4), Foundations(4, build=down(SAME_SUIT), fill=only(KING))],
    tableau=Tableau(build=up_or_down(SAME_SUIT, wrap=True), accepts_from=RESERVE),
    reserve=Reserve(8),
    stock=Stock(to=TABLEAU, redeals=2, redeal=TOP_UP),
    setup=[_ONE_OF_EACH, rounds(4, to=RESERVE), rounds(1)],
)
COLORADO = ALHAMBRA.variant(
    "Colorado",
    tableau=Tableau(20, build=ANY_CARD, accepts_from=WASTE, refill_from=WASTE, shape=grid(10)),
    reserve=None,
    stock=[Stock(draw=1), Waste(capacity=1)],
    setup=[_ONE_OF_EACH, rounds(1)],
    family="Sir Tommy",
    table=["s w . foundations", "tableau"],
)
MATRIMONY = PATRIARCHS.variant(
    "Matrimony",
    aces={
        "name": "jacks",
        "build": down(SAME_SUIT, wrap=True),
        "fill": only(JACK),
        "accepts_from": [TABLEAU, "queens"],
    },
    kings={
        "name": "queens",
        "build": up(SAME_SUIT, wrap=True),
        "fill": only(QUEEN),
        "accepts_from": [TABLEAU, "jacks"],
    },
    tableau=Tableau(16, fill=NO_CARD, shape=grid(8)),
    stock=Stock(to=TABLEAU, redeals=16, redeal=each_pile_in_turn),
    setup=[pull("JD", "QD", which="first pack"), rounds(1)],
    table=["s . foundations", "tableau="],
)
CAPRICIEUSE = Game(
    "Capricieuse",
    deck=french_deck(packs=2),
    piles=[
        *_reversible(TABLEAU),
        Tableau(12, build=up_or_down(SAME_SUIT)),
        Stock(draw=0, redeals=2, redeal=gather("t12..t1", then=deal_out())),
    ],
    setup=[_ONE_OF_EACH, rounds(8)],
    aliases=["Capricious"],
    family="St. Helena",
)
CRESCENT = CAPRICIEUSE.variant(
    "Crescent",
    tableau=Tableau(16, build=up_or_down(SAME_SUIT, wrap=True), fill=NO_CARD),
    stock={"redeals": 3, "redeal": send(TABLEAU, "here", card=0)},
    setup=[_ONE_OF_EACH, rounds(6)],
    aliases=["La Demi-Lune"],
    table="""
                  t5..t12=
           t4= . . aces . . t13=
           t3= . . kings . . t14=
        t1..t2= . . s . . t15..t16=
    """,
)
ST_HELENA = CAPRICIEUSE.variant(
    "St. Helena",
    foundations=[
        attrs.evolve(group, refuses=cards_from(far_side, until=redealt()))
        for group, far_side in zip(_reversible(TABLEAU)[::-1], ["t7..t10", "t1..t4"], strict=True)
    ],
    tableau={"build": up_or_down(ANY_SUIT), "fill": NO_CARD},
    stock={"redeal": gather(TABLEAU, then=[reverse_pack(), deal_out()])},
    aliases=["Napoleon's Favorite", "Washington's Favorite"],
    table="""
        s |      t1..t4=
          | t12= f1..f4 t5=
          | t11= f5..f8 t6=
          |      t10..t7=
    """,
)
ALGERIAN_PATIENCE = CAPRICIEUSE.variant(
    "Algerian Patience",
    foundations=_reversible(TABLEAU, CELLS),
    tableau=Tableau(8, build=up_or_down(SAME_SUIT, wrap=True), dealt_if=holding(STOCK, at_most=8)),
    cells=Cells(6, build=NO_CARD, capacity=None),
    stock=Stock(draw=2, to=[TABLEAU, CELLS]),
    setup=[pull(KING, which="first pack"), rounds(1), rounds(6, to=CELLS)],
    table="""
        s . foundations
             cells=
            tableau
    """,
)
TOURNAMENT = CAPRICIEUSE.variant(
    "Tournament",
    foundations=_reversible(TABLEAU, CELLS),
    tableau=Tableau(6, fill=NO_CARD, refill_from=STOCK, refill_count=4),
    cells=Cells(8),
    stock=Stock(to=TABLEAU, at_a_time=4, redeals=2, redeal=gather(TABLEAU, draw=True)),
    setup=[bring_forward(ACE, KING, within=8), rounds(1, to=CELLS), rounds(1, at_a_time=4)],
    aliases=["Marechal Saxe"],
    family="Sultan",
    table="""
        s . foundations
        c1 c2 | tableau | c5 c6
        c3 c4 |         | c7 c8
    """,
)
LA_NIVERNAISE = TOURNAMENT.variant(
    "La Nivernaise",
    aliases=["Napoleon's Flank"],
    table="""
        s . f1..f8
        c1..c8
        t1..t6=
    """,
)
HEADS_AND_TAILS = CAPRICIEUSE.variant(
    "Heads and Tails",
    tableau=[
        # The nearest reserve supplies a space, and of two the right-hand one.
        Tableau(
            name=name,
            build=way(SAME_SUIT),
            refill_from=[f"r{r}" for r in sorted(range(8, 0, -1), key=lambda r: abs(r - n))],
        )
        for name, way in [("heads", up), ("tails", down)]
        for n in range(1, 9)
    ],
    reserve=Reserve(8, take_back=False, turn_up=False),
    stock=None,
    setup=[rounds(11, to=RESERVE, face_down=True), rounds(1)],
    aliases=["Regiment"],
    table="""
        f1..f8
        t1..t8=
        r1..r8=
        t9..t16=
    """,
)


def _late_pair(suit: str, number: int) -> list[Foundations]:
    """A foundation that builds up and one that builds down, both closed until the stock is gone."""
    ways = (up, ACE, number + 1), (down, KING, number)
    return [
        Foundations(
            build=way(SAME_SUIT),
            fill=only(first),
            suits=suit,
            take_back=True,
            accepts_from=[TABLEAU, CELLS, f"f{other}"],
            closed_until=all_empty(STOCK, WASTE),
        )
        for way, first, other in ways
    ]


ZODIAC = Game(
    "Zodiac",
    deck=french_deck(packs=2),
    piles=[
        *(home for n, suit in enumerate("CSHD") for home in _late_pair(suit, 2 * n + 1)),
        Tableau(
            24,
            build=up_or_down(SAME_SUIT),
            fill=NO_CARD,
            accepts_from=[WASTE, CELLS, FOUNDATIONS],
        ),
        Cells(8, accepts_from=[WASTE, CELLS, FOUNDATIONS]),
        Stock(redeals=UNLIMITED),
    ],
    setup=[rounds(1, to=CELLS), rounds(1)],
    family="Sultan",
    table=[
        " ".join(f"t{number}=" for number in range(1, 25, 2)),
        "cells",
        " ".join(f"t{number}=" for number in range(2, 25, 2)),
        "s w . foundations",
    ],
)
