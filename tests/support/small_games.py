"""Random games small enough to search in full, in families that each aim at some reductions."""

from contextlib import suppress
from functools import cache

import attrs

import patience_rules as pr
from support.composer import SUITS, WORDS, Composer, Fussy, Sampler
from support.vocabulary import options_with, samples_for


@pr.looks_at()
def by_cards(offer):
    return Fussy().refuse_build(offer)


@pr.looks_at("t1")
def by_first_column(offer):
    return None if offer.target or len(offer.board["t1"]) % 2 else "not now"


@pr.looks_at(spaces="t1..t2")
def by_spaces(offer):
    return None if (offer.spaces("t1..t2") + offer.cards[0].rank) % 3 else "not now"


class Maker(Sampler):
    def some(self, chance, **options):
        return {name: self.choice(o) for name, o in options.items() if self.random() < chance}

    def deck(self, *shapes):
        self.packs, self.suits, self.top = self.pick(*shapes)
        self.size = self.packs * len(self.suits) * self.top
        return pr.french_deck(self.packs, suits=self.suits, ranks=range(1, self.top + 1))

    def homes(self, **options):
        options = {"suits": self.suits, "take_back": self.random() < 0.4} | options
        return pr.Foundations(self.packs * len(self.suits), **options)

    def rows(self, columns, cards, hidden):
        """Deal some cards unevenly, all but the last row face down if ``hidden``."""
        sizes = [0] * columns
        for _ in range(cards - columns):
            sizes[self.randrange(columns)] += 1
        return [pr.heights(*sizes, face_down=hidden), pr.rounds(1)]

    def stock(self):
        redeals = self.pick(0, 0, 1, 2, pr.UNLIMITED, pr.UNLIMITED, pr.UNLIMITED)
        options = {"draw": self.pick(1, 1, 2, 3), "redeals": redeals}
        if self.random() < 0.25:
            to = self.pick(pr.TABLEAU, pr.TABLEAU, "t1", "w t1")
            options |= {"to": to, "draw": 1, "barred_by_gap": self.random() < 0.3}
        if redeals and self.random() < 0.3:
            shuffle = redeals == 1 and self.random() < 0.5
            again = pr.gather(pr.TABLEAU, shuffle=shuffle, then=pr.deal_out())
            options["redeal"] = self.pick(pr.TOP_UP, pr.TOP_UP, again, pr.gather(pr.TABLEAU))
        return pr.Stock(**options | self.some(0.05, locked_until=[pr.any_empty(pr.TABLEAU)]))

    def extras(self, rate):
        """Cells, a reserve, and a second kind of column; and the steps that deal to them."""
        piles, steps = [], []
        locks = [pr.any_empty(pr.TABLEAU), pr.all_empty("t1")]
        if self.random() < rate:
            options = self.some(0.15, accepts_from=[pr.TABLEAU, "t1"], locked_until=locks)
            piles.append(pr.Cells(self.pick(1, 1, 2), **options))
        if self.random() < rate:
            options = self.some(
                0.25,
                accepts_from=[pr.TABLEAU],
                capacity=[3],
                locked_until=locks,
                pick_up=[pr.ANY_GROUP, pr.TOP_OR_WHOLE, pr.runs(pr.up_or_down())],
            )
            piles.append(pr.Reserve(**options))
            steps.append(pr.rounds(self.pick(2, 3), to=pr.RESERVE, face_down=self.random() < 0.3))
        return piles, steps

    def assemble(self, deck, homes, columns, options, *, rate, first=(), **parts):
        piles, steps = self.extras(rate)
        stocked = self.random() < 0.65
        suppliers = [pr.RESERVE] * len(steps) + [pr.STOCK, pr.WASTE, "w s"] * stocked
        if suppliers:
            options |= self.some(rate / 2, refill_from=suppliers)
        hidden = self.random() < 0.5
        if stocked:
            piles.append(self.stock())
            steps += self.rows(columns, self.size - 3 * len(steps) - self.pick(3, 4, 5, 6), hidden)
        else:
            steps.append(pr.deal_out(face_down=hidden))
        piles = [homes, pr.Tableau(columns, **options), *piles]
        return pr.Game("Small", deck=deck, piles=piles, setup=[*first, *steps], **parts)

    def builders(self):
        """Games of building up suits, where safe moves, like piles and the talon come in."""
        deck = self.deck(
            (1, "SH", 5), (1, "SH", 6), (1, "CSHD", 3), (2, "SH", 3), (2, "S", 5), (1, "CSH", 4)
        )
        way = self.pick(pr.down, pr.down, pr.down, pr.up, pr.up_or_down, pr.one_way)
        build = way(self.pick(*SUITS), wrap=self.random() < 0.25)
        grips = [pr.runs(), pr.runs(), pr.runs(pr.down(pr.SAME_SUIT)), pr.ANY_GROUP]
        options = {"build": build} | self.some(
            0.5,
            fill=[pr.NO_CARD, pr.only(self.top), pr.only(self.top), pr.only(2)],
            pick_up=[*grips, pr.TOP_OR_WHOLE],
        )
        options |= self.some(0.05, capacity=[5], fill_from=["t1", "f1"], build=[pr.ANY_CARD])
        homes, first = self.homes(**self.some(0.15, suits=[None])), []
        if self.random() < 0.2:
            way = self.pick(pr.up, pr.up, pr.one_way)
            homes = self.homes(fill=pr.only(pr.BASE), build=way(pr.SAME_SUIT, wrap=True))
            first = self.pick([], [pr.set_base(), pr.pull(pr.BASE, count=1)])
        return self.assemble(deck, homes, self.pick(2, 3, 3, 4), options, rate=0.3, first=first)

    def klondikes(self):
        """Runs, Kings to spaces and face-down cards, with now and then one rule out of line."""
        deck = self.deck(
            *[(1, "CSHD", 3), (1, "CSHD", 4), (1, "CSHD", 4), (1, "SH", 6), (1, "CSH", 5)] * 2,
            (2, "SH", 3),
        )
        suits = self.pick(*[pr.ALTERNATE_COLOURS] * 6, *SUITS)
        options = {"build": pr.down(suits), "fill": pr.only(self.top), "pick_up": pr.runs()}
        options |= self.some(
            0.07,
            fill=[pr.ANY_CARD, pr.NO_CARD, pr.only(self.top, 2)],
            pick_up=[pr.ANY_GROUP, pr.TOP_CARD, pr.runs(pr.down())],
            build=[pr.down(suits, wrap=True), pr.up(suits), pr.down(suits, lowest=2)],
        )
        win = self.some(0.05, win=[pr.all_empty(pr.TABLEAU), pr.any_empty("t1")])
        columns = self.pick(2, 3, 3, 4)
        if self.random() < 0.3:
            return self.assemble(deck, self.homes(), columns, options, rate=0.4, **win)
        stock = pr.Stock(draw=self.pick(1, 2, 3), redeals=self.pick(0, 1, *[pr.UNLIMITED] * 4))
        rows = self.rows(columns, self.size - self.pick(2, 3, 4, 5, 6), self.random() < 0.9)
        piles = [self.homes(), pr.Tableau(columns, **options), stock]
        return pr.Game("Small", deck=deck, piles=piles, setup=rows, **win)

    def spiders(self):
        """Whole suits go home at once."""
        deck = self.deck((1, "SH", 4), (1, "SH", 5), (2, "SH", 3), (2, "S", 4), (1, "CSH", 3))
        run = pr.down(pr.SAME_SUIT)
        homes = self.homes(build=run, fill=pr.only(self.top), suits=None, takes="complete runs")
        options = {
            "build": self.pick(pr.down(), pr.down(), run),
            "pick_up": self.pick(pr.runs(run), pr.runs(run), pr.runs(), pr.ANY_GROUP),
            "fill": self.pick(pr.ANY_CARD, pr.only(self.top)),
        }
        return self.assemble(deck, homes, self.pick(2, 3), options, rate=0.1)

    def collectors(self):
        """Complete runs go home by themselves. They may be short, and cards may lie on them."""
        deck = self.deck((1, "SH", 3), (1, "SH", 4), (1, "CSH", 2), (1, "CSH", 3))
        run, whole = pr.down(pr.SAME_SUIT), {"takes": "complete runs", "take_back": False}
        homes = self.homes(build=run, fill=pr.only(self.top), suits=None, automatic=True, **whole)
        tableau = pr.Tableau(3, build=pr.down(wrap=self.random() < 0.3), pick_up=pr.runs(run))
        stock = pr.Stock(to=pr.TABLEAU, barred_by_gap=self.random() < 0.7)
        setup = self.rows(3, self.size - self.pick(1, 3), self.random() < 0.5)
        return pr.Game("Small", deck=deck, piles=[homes, tableau, stock], setup=setup)

    def freecells(self):
        """Cards move one at a time, with cells and spaces to carry runs by."""
        deck = self.deck((1, "SH", 4), (1, "S", 7), (1, "S", 6), (2, "S", 3))
        options = {"build": pr.down(self.pick(pr.ANY_SUIT, pr.SAME_SUIT))}
        options |= self.some(
            0.15, fill=[pr.only(self.top)], pick_up=[pr.runs(pr.down(pr.SAME_SUIT))]
        )
        odd = self.some(0.1, accepts_from=["t1"], fill=[pr.only(2)])
        cells = self.pick(pr.Cells(1, **odd), pr.Reserve(capacity=2, accepts_from=pr.TABLEAU))
        piles = [self.homes(take_back=False), pr.Tableau(self.pick(2, 2, 3), **options), cells]
        setup = pr.deal_out(face_down=self.random() < 0.3)
        return pr.Game("Small", deck=deck, piles=piles, setup=setup)

    def redeals(self):
        """A stock that comes round only once or twice more."""
        stock = pr.Stock(draw=self.pick(1, 2, 3), redeals=self.pick(1, 1, 2))
        deck = self.deck((1, "SH", 4), (1, "SH", 5), (1, "CSH", 3), (2, "S", 4))
        options = {
            "build": pr.down(self.pick(*SUITS)),
            "fill": self.pick(pr.NO_CARD, pr.only(self.top)),
        }
        options |= self.some(0.5, pick_up=[pr.runs()])
        columns = self.pick(1, 2)
        piles = [self.homes(), pr.Tableau(columns, **options), stock]
        rows = self.rows(columns, self.pick(2, 3), self.random() < 0.5)
        return pr.Game("Small", deck=deck, piles=piles, setup=rows)

    def passes(self):
        """The number of cards drawn changes with the pass."""
        game = self.pick(self.redeals, self.redeals, self.klondikes)()
        counts = self.pick([3, 2, 1], [2, 1], [1, 2], [2, 3], [3, 1, 3], [2, 2, 3], [1, 1, 2])
        stock = pr.Stock(draw=counts, redeals=len(counts) - self.pick(0, 1, 1))
        return game.variant("Small", stock=stock)

    def halves(self):
        """Each suit goes home in two runs, one up and one down."""
        game, cut = self.pick(self.redeals, self.builders, self.klondikes)(), self.pick(1, 2)
        starts = {"lower": (pr.down, cut, cut), "upper": (pr.up, cut + 1, self.top - cut)}
        gives = self.random() < 0.3
        homes = [
            self.homes(
                name=name,
                build=way(pr.SAME_SUIT),
                fill=pr.only(rank),
                capacity=room,
                take_back=gives,
            )
            for name, (way, rank, room) in starts.items()
        ]
        piles = [*homes, *(group for group in game.piles if group.role != pr.FOUNDATIONS)]
        return pr.Game("Small", deck=game.deck, piles=piles, setup=game.setup)

    def scorpions(self):
        """Any group moves, so that cards can block each other for good."""
        deck = self.deck(
            (1, "SH", 4), (1, "SH", 5), (1, "SH", 6), (1, "CSH", 4), (1, "S", 8), (2, "S", 4)
        )
        run, top = pr.down(pr.SAME_SUIT), pr.only(self.top)
        whole = {"build": run, "fill": top, "suits": None, "takes": "complete runs"}
        homes = self.homes(**self.pick({}, whole, whole | {"take_back": False}))
        options = {"build": run, "fill": top, "pick_up": pr.ANY_GROUP} | self.some(
            0.2,
            build=[pr.down(), pr.down(pr.ALTERNATE_COLOURS), pr.up_or_down(pr.SAME_SUIT)],
            fill=[pr.ANY_CARD, pr.NO_CARD],
        )
        columns = self.pick(2, 3, 3, 4)
        if self.random() < 0.25:
            return self.assemble(deck, homes, columns, options, rate=0.4)
        kept = self.pick(0, 1, 2, 3)
        stock = [pr.Stock(to=self.pick(pr.TABLEAU, pr.TABLEAU, pr.WASTE))] * bool(kept)
        rows = self.rows(columns, self.size - kept, self.random() < 0.4)
        piles = [homes, pr.Tableau(columns, **options), *stock]
        return pr.Game("Small", deck=deck, piles=piles, setup=rows)

    def barred(self):
        """A space bars the deal, and few cards are left to fill the spaces."""
        deck = self.deck((1, "SH", 3), (2, "S", 3), (3, "S", 2), (1, "CSH", 2))
        run = pr.down(pr.SAME_SUIT)
        whole = {"build": run, "fill": pr.only(self.top), "suits": None, "takes": "complete runs"}
        homes = self.homes(**self.pick({}, whole | {"take_back": False}))
        options = {"build": pr.down(), "pick_up": pr.runs(run)}
        options |= self.some(0.1, refill_from=["s"], fill_from=["tableau s"])
        stock = pr.Stock(to=pr.TABLEAU, barred_by_gap=True, **self.some(0.1, redeals=[1]))
        piles = [homes, pr.Tableau(3, **options), stock]
        setup = self.rows(3, self.pick(3, 4, 5), self.random() < 0.5)
        return pr.Game("Small", deck=deck, piles=piles, setup=setup)

    def golfs(self):
        """One foundation that takes everything."""
        deck = self.deck((1, "SH", 7), (1, "CSHD", 4), (2, "S", 6), (1, "CSH", 5))
        way = self.pick(pr.up_or_down, pr.up_or_down, pr.up_or_down, pr.up, pr.one_way)
        build = way(self.pick(*[pr.ANY_SUIT] * 6, *SUITS), wrap=self.random() < 0.6)
        home = {"build": build, "fill": pr.ANY_CARD, "suits": None}
        home |= self.some(0.05, capacity=[self.size - 2], take_back=[True], accepts_from=["t1 t2"])
        columns = self.pick(3, 4, 5)
        options = {"fill": pr.NO_CARD} | self.some(0.04, fill=[pr.ANY_CARD], build=[pr.down()])
        piles = [pr.Foundations(1, **home), pr.Tableau(columns, **options)]
        setup = [pr.rounds(1, to=pr.FOUNDATIONS)] * (self.random() < 0.9)
        if self.random() < 0.6:
            odd = self.some(0.06, draw=[2], redeals=[1], barred_by_gap=[True])
            piles.append(pr.Stock(to=pr.FOUNDATIONS, **odd))
            setup += self.rows(columns, self.size - self.pick(2, 4, 6), self.random() < 0.3)
        else:
            setup.append(pr.deal_out())
        win = self.pick(*[pr.ALL_HOME, pr.all_empty(pr.TABLEAU)] * 4, pr.any_empty(pr.TABLEAU))
        return pr.Game("Small", deck=deck, piles=piles, setup=setup, win=win)

    def peaks(self):
        """One foundation, and cards that overlap."""
        deck = self.deck((1, "SH", 6), (1, "CSH", 4), (2, "S", 5))
        build = pr.up_or_down(wrap=self.random() < 0.5)
        slots, shape = self.pick((6, pr.pyramid()), (6, pr.pyramid(inverted=True)))
        odd = self.some(0.1, accepts_from=[None])
        piles = [
            pr.Foundations(1, build=build, fill=pr.ANY_CARD, suits=None),
            pr.Tableau(slots, shape=shape, capacity=1, **{"accepts_from": ()} | odd),
            pr.Stock(to=pr.FOUNDATIONS),
        ]
        setup = [pr.rounds(1, face_down=self.pick(False, "t1")), pr.rounds(1, to=pr.FOUNDATIONS)]
        win = self.pick(pr.ALL_HOME, pr.all_empty(pr.TABLEAU), pr.all_empty(pr.TABLEAU))
        return pr.Game("Small", deck=deck, piles=piles, setup=setup, win=win)

    def pyramids(self):
        """Cards leave in pairs, and perhaps one rank alone."""
        deck = self.deck((1, "SH", 5), (1, "SH", 6), (1, "CSHD", 3), (1, "CSH", 4))
        alone = self.top if self.top % 2 else None
        rule = pr.pairs(total=self.top + (not alone), alone=alone)
        slots = {"shape": pr.pyramid(inverted=self.random() < 0.3), "capacity": 1}
        table, rounds = self.pick(
            (pr.Tableau(6, accepts_from=(), **slots), 1),
            (pr.Tableau(2, accepts_from=()), 3),
            (pr.Tableau(1, accepts_from=()), 4),
        )
        stock = {"redeals": self.pick(0, 0, 1, 2, pr.UNLIMITED), "turn_up": self.random() < 0.6}
        stock |= self.some(0.05, draw=[2], redeal=[pr.TOP_UP])
        piles = [pr.Discards(takes=rule), table, pr.Stock(**stock)]
        setup = [pr.rounds(rounds - 1, face_down=self.random() < 0.3)] if rounds > 1 else []
        win = self.pick(pr.ALL_HOME, pr.all_empty(pr.TABLEAU))
        return pr.Game("Small", deck=deck, piles=piles, setup=[*setup, pr.rounds(1)], win=win)

    def tens(self):
        """Cards leave in pairs or sets from places that are refilled."""
        deck = self.deck((1, "CSHD", 3), (1, "SH", 5), (1, "CSH", 3), (1, "SH", 6))
        suits = self.pick(pr.ANY_SUIT, pr.ANY_SUIT, pr.ALTERNATE_COLOURS)
        pairs = pr.pairs(
            pr.adding_to(self.top + 1) & pr.any_rank(suits), **self.some(0.2, lying=["touching"])
        )
        places = {"capacity": 1, "accepts_from": (), "refill_from": pr.STOCK, "shape": pr.grid(3)}
        late = [pr.holding(pr.STOCK, at_least=2), pr.holding(pr.TABLEAU, at_most=2)]
        piles = [pr.Tableau(self.pick(3, 4), **places | self.some(0.4, refill_when=late))]
        takes = [pairs]
        if self.random() < 0.5:
            takes += [pr.sets(pr.same_rank(), size=len(self.suits), via=pr.CELLS)]
            piles += [pr.Cells(len(self.suits), take_back=self.random() < 0.5)]
        piles += [pr.Discards(takes=takes, take_back=self.random() < 0.1), pr.Stock(draw=0)]
        return pr.Game("Small", deck=deck, piles=piles, setup=pr.rounds(1))

    def tommies(self):
        """Foundations that take any suit, from columns that only store cards."""
        deck = self.deck((1, "SH", 4), (1, "CSH", 3), (1, "SH", 5))
        build = pr.up(self.pick(pr.ANY_SUIT, pr.ANY_SUIT, pr.ALTERNATE_COLOURS))
        options = self.some(0.2, fill=[pr.only(suits="S"), ~pr.only(2)], capacity=[2, 3])
        columns = pr.Tableau(self.pick(1, 2), build=pr.ANY_CARD, accepts_from=pr.WASTE, **options)
        piles = [self.homes(build=build, suits=None), columns, pr.Stock(), pr.Waste(capacity=1)]
        return pr.Game("Small", deck=deck, piles=piles, setup=[])

    def sorters(self):
        """The columns are to be put in order."""
        deck = self.deck((1, "SH", 3), (1, "SH", 4))
        build = self.pick(pr.down(pr.ANY_SUIT), pr.down(pr.SAME_SUIT), pr.same_rank())
        win = pr.in_order(self.pick(pr.TABLEAU, pr.TABLEAU, "t1 t2"))
        win &= self.pick(pr.any_empty(pr.TABLEAU), pr.all_empty("t1"), win)
        columns = pr.Tableau(3, build=build, **self.some(0.5, capacity=[3, 4]))
        return pr.Game("Small", deck=deck, piles=[columns], setup=pr.deal_out(), win=win)

    def outranks(self):
        """A card goes while a higher one shows."""
        deck = self.deck((1, "SH", 4), (1, "SH", 5), (1, "CSH", 3), (1, "SH", 6))
        gone = pr.holding(
            pr.FOUNDATIONS, at_least=self.size - len(self.suits) - self.pick(0, 0, 0, 0, 1)
        )
        win = self.pick(gone, gone, gone & pr.holding("t1", at_least=1))
        columns = pr.Tableau(self.pick(2, 2, 3), **self.some(0.05, fill=[pr.NO_CARD]))
        piles = [pr.Discards(takes=pr.outranked()), columns, pr.Stock(to=pr.TABLEAU)]
        return pr.Game("Small", deck=deck, piles=piles, setup=pr.rounds(1), win=win)

    def words(self):
        """Zolitaire in little."""
        letters = self.pick("A E2 S T2", "A2 E2 T2", "A E S T2", "A2 E2 S T")
        rule = pr.spelling(WORDS, shortest=self.pick(2, 3), honour=self.random() < 0.1)
        options = self.some(0.6, pick_up=[pr.ANY_GROUP], fill_from=["tableau w wild s"])
        options |= self.some(0.1, refill_from=["s w"], fill=[pr.NO_CARD])
        redeals = self.pick(0, 1, pr.UNLIMITED, pr.UNLIMITED, pr.UNLIMITED)
        redeal = self.pick(pr.TURN_OVER, pr.TOP_UP) if redeals else pr.TURN_OVER
        piles = [
            pr.Tableau(self.pick(1, 2, 2), build=rule, **options),
            pr.Stock(draw=self.pick(1, 2, 3), redeals=redeals, redeal=redeal),
            pr.Wilds(),
            pr.Lock(),
        ]
        deck = pr.letter_deck(letters, wilds=self.pick(0, 0, 1))
        return pr.Game("Small", deck=deck, piles=piles, setup=pr.rounds(1))

    def customs(self):
        """A game of building with one rule that is code."""
        part = self.pick("build", "fill", "pick_up", "win")
        change = {"win": Fussy()} if part == "win" else {"tableau": {part: Fussy()}}
        return self.builders().variant("Small", **change)

    def declared(self):
        """A game of building with one rule that is code, and says what it looks at."""
        rule = self.pick(by_cards, by_first_column, by_spaces)
        return self.builders().variant(
            "Small", tableau={self.pick("build", "fill", "pick_up"): rule}
        )

    def locks(self):
        """A game of building in which a pile is free only while another is empty."""
        game = self.builders()
        piles = self.pick("f1", pr.FOUNDATIONS, "t1", pr.TABLEAU)
        lock = {"locked_until": self.pick(pr.all_empty, pr.any_empty)(piles)}
        role = self.pick(pr.STOCK, pr.CELLS, pr.RESERVE)
        return game.variant("Small", **{role: lock})

    def refills(self):
        """Spaces that fill themselves."""
        tableau = {"refill_from": self.pick("s", "s", "w", "w s", "s w", "r1", "r1 s")}
        tableau |= self.some(0.5, fill=[pr.NO_CARD])
        return self.builders().variant("Small", tableau=tableau)

    def stocks(self):
        """Open stocks, and deals that do not simply go round."""
        some_columns = {"tableau": {"dealt_if": pr.holding(at_least=1)}}
        options, changes = self.pick(
            ({"turn_up": True, "draw": self.pick(0, 1)}, {}),
            ({"turn_up": self.pick(True, "last card"), "redeals": self.pick(1, pr.UNLIMITED)}, {}),
            ({"draw": 0}, {"tableau": {"refill_from": pr.STOCK, "refill_count": 2}}),
            ({"to": pr.TABLEAU, "at_a_time": 2}, {}),
            ({"to": pr.TABLEAU, "new_pile_at": 3}, {}),
            ({"to": pr.TABLEAU}, some_columns),
            ({"to": pr.TABLEAU, "redeals": 1, "redeal": pr.gather(pr.TABLEAU, draw=True)}, {}),
        )
        return self.builders().variant("Small", stock=pr.Stock(**options), **changes)

    def jokers(self):
        """A joker in the pack, which is wild or is only in the way."""
        game = self.pick(self.golfs, self.golfs, self.builders, self.klondikes)()
        role = pr.FOUNDATIONS if game.piles[0].count == 1 else pr.TABLEAU
        build = next(group.build for group in game.piles if group.role == role)
        changes = {role: {"build": pr.jokers_wild(build)}} if self.random() < 0.8 else {}
        deck = pr.Deck([*game.deck.cards, "XR"])
        win = pr.all_empty(pr.TABLEAU) if role == pr.TABLEAU else game.win
        if role == pr.TABLEAU:
            changes["cells"] = pr.Cells(1)
        return game.variant("Small", deck=deck, win=win, **changes)

    def imports(self):
        """Columns of runs, fed by a reserve that hands over groups in no order."""
        deck = self.deck((1, "CSHD", 4), (1, "CSH", 4), (1, "CSH", 5))
        build, columns = pr.down(pr.ALTERNATE_COLOURS), self.pick(2, 3)
        piles = [
            self.homes(take_back=False),
            pr.Tableau(columns, build=build, fill=pr.only(self.top), pick_up=pr.runs()),
            pr.Reserve(2, pick_up=self.pick(pr.ANY_GROUP, pr.TOP_OR_WHOLE)),
        ]
        setup = [*self.rows(columns, self.pick(4, 5, 6), True), pr.deal_out(to=pr.RESERVE)]
        return pr.Game("Small", deck=deck, piles=piles, setup=setup)

    def oddities(self):
        """Anything that the vocabulary allows."""
        game = Composer(self.random()).game()
        if game.players > 1 or len(game.deck) > 16:
            return None
        if isinstance(game.win, Fussy):
            return game.variant("Small", win=pr.ALL_HOME)
        return game


def small_game(family, seed):
    """The first game that this seed composes which is a valid one."""
    maker = Maker(f"{family} {seed}")
    while True:
        try:
            if game := getattr(maker, family)():
                return game
        except pr.DefinitionError:
            continue


def _add_step(maker, game, step, **changes):
    steps = list(game.setup)
    steps.insert(maker.pick(0, len(steps), maker.randrange(len(steps) + 1)), step)
    return game.variant("Small", setup=steps, **changes)


def _sampled(kind):
    def add(maker, game):
        given = options_with(kind, "setup", maker)
        return _add_step(maker, game, given.pop("setup"), **given)

    return add


def _without_top_rank(maker, game):
    return _add_step(maker, game, pr.throw_out(maker.top))


def _without_spare_ranks(maker, game):
    """The same cards from a longer deck. With two packs, as many may be left as one would have."""
    ranks = range(1, min(13, maker.top + maker.pick(1, maker.top)) + 1)
    deck = pr.french_deck(maker.packs, suits=maker.suits, ranks=ranks)
    return game.variant("Small", deck=deck, setup=[pr.throw_out(*ranks[maker.top :]), *game.setup])


# Ways to change a game's deal. Most samples of throw_out() leave no win to lose, so these add more.
THROWING_OUT = {"top rank out": _without_top_rank, "spare ranks out": _without_spare_ranks}
SETUP_STEPS = {
    **{kind.name: _sampled(kind) for kind in samples_for("setup")},
    "own step": lambda maker, game: _add_step(maker, game, Fussy()),
    **THROWING_OUT,
}


def stepped_game(family, seed, step, attempts=8):
    """A game of a family with one more step in its deal; None if the step does not seem to fit."""
    maker = Maker(f"{family} {seed} {step}")
    maker.deck((1, "SH", 3))  # For the families that choose their decks in another way.
    for _ in range(attempts):
        with suppress(pr.DefinitionError):
            if game := getattr(maker, family)():
                _describe(maker, game)
                game = SETUP_STEPS[step](maker, game)
                game.deal(seed + 1)
                return game
    return None


def _describe(maker, game):
    """Tell the maker what samples may speak of."""
    maker.letters = bool(game.deck.alphabet)
    maker.roles = [group.role for group in game.piles if group.role not in (pr.STOCK, pr.LOCK)]
    maker.stocked = any(group.role == pr.STOCK for group in game.piles)


def _with_term(maker, kind, option):
    """A game in which shortcuts would run, with one sample of a term put in."""
    maker.letters = kind.name == "spelling"
    game = maker.words() if maker.letters else maker.pick(maker.builders, maker.klondikes)()
    _describe(maker, game)
    given = options_with(kind, option, maker)
    if option == "setup":
        steps = list(game.setup)
        steps.insert(maker.pick(0, len(steps)), given.pop(option))
        return game.variant("Small", setup=steps, **given)
    if given.get("players") == 2:
        owned = {role: {"owned": True} for role in (pr.FOUNDATIONS, pr.STOCK)}
        return game.variant("Small", **owned, **given | {"setup": pr.rounds(1)})
    if option == "step":
        return game.variant("Small", also=pr.when(then=given[option], move_to=pr.FOUNDATIONS))
    if option in ("win", "also"):
        return game.variant("Small", **given)
    if option not in attrs.fields_dict(pr.Piles):
        return game.variant("Small", stock={"redeals": maker.pick(1, 2, pr.UNLIMITED)} | given)
    return game.variant("Small", **{maker.pick(pr.TABLEAU, pr.TABLEAU, *maker.roles): given})


@cache
def _made_with(kind, option):
    """The games made so far with a term, and the maker of the next. Most attempts are refused."""
    return [], Maker(f"{kind.name} {option}")


def games_with(kind, option, count):
    """So many small games, each with a sample of a term."""
    games, maker = _made_with(kind, option)
    for _ in range(200 * count):
        if len(games) >= count:
            return games[:count]
        with suppress(pr.DefinitionError):
            games.append(_with_term(maker, kind, option))
    raise AssertionError(f"too few samples of {kind.name} make a game")
