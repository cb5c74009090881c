"""Variants, and the checks that are made when a game is defined."""

import pickle

import pytest

import patience_rules as pr
from patience_rules.testing import sketch
from support.positions import lay

GAMES = {
    name: pr.get_game(name.replace("_", "-"))
    for name in ("zerline", "canfield", "freecell", "zolitaire", "zolitaire_high_stress")
}
ZERLINE = GAMES["zerline"]
# Each line is a definition, and what its error must say.
NAMES = {name: getattr(pr, name) for name in pr.__all__}
FAULTS = """
french_deck(pack=2) -> did you mean 'packs'
letter_deck("A B", wild=1) -> did you mean 'wilds'
Deck("AS", pakcs=2) -> did you mean 'packs'
zerline.variant(tableau={"build": same_rank()}).variant(tableau={"build": {"by": 2}}) -> no option
any_rank() -> missing a required argument: 'suits'
up(wrap="no") -> wrap: give True or False
up("same suit") -> suits: use one of
up(by=0) -> by:
up(warp=True) -> did you mean 'wrap'
down(wrap=True, lowest=KING) -> lowest: ranks that wrap
only() -> at least one rank
only(14) -> a rank is ACE
only("K") -> a rank is ACE
runs("down") -> runs():
runs(one_way()) -> one_way() belongs in build=
all_empty() -> name at least one pile
rounds() -> missing a required argument: 'count'
rounds(0) -> rounds(): give a whole number from 1
rounds(5, facedown=True) -> did you mean 'face_down'
triangle(tallest="up") -> tallest:
pull() -> at least one rank or card
Piles(3) -> declare a preset
Tableau(0) -> Tableau count:
Tableau(401) -> from 1 to 400
Tableau(8, down()) -> Tableau(): too many positional arguments; give options by name
Tableau(8, biuld=down()) -> did you mean 'build'
Tableau(build=down) -> Tableau build: call down to make the rule
Tableau(fill=KING) -> Tableau fill: use a rule such as only(KING)
Tableau(pick_up="runs") -> Tableau pick_up:
Tableau(pick_up=runs()) -> runs() has no build rule to follow
Tableau(takes="group") -> did you mean 'groups'
Tableau(takes="complete runs") -> complete runs need a capacity
Tableau(capacity=0) -> Tableau capacity:
Tableau(suits="X") -> Tableau suits:
Tableau(name="t1") -> Tableau name:
Tableau(accepts_from=3) -> Tableau accepts_from:
Cells(locked_until="r1") -> use a condition such as all_empty()
Foundations(pick_up=ANY_GROUP) -> unless take_back=True
Reserve(build=down()) -> say from where in accepts_from=
Reserve(fill=only(KING)) -> say from where in fill_from=
Wilds(4) -> the deck says how many wilds
Stock(3) -> give options by name
Stock(draw=-1) -> Stock draw:
Stock(redeals=None) -> (or UNLIMITED)
Stock(redeal=TOP_UP) -> give redeals= a number
Stock(redeals=1, redeal="shuffle") -> Stock redeal:
Stock(barred_by_gap=True) -> use it with to=TABLEAU
spelling("words.txt") -> words: give a list of words
spelling(shortest=2) -> shortest: the bundled words
Game("X") -> missing a required argument: 'piles'
Game("X", piles=[Tableau()], setpu=[]) -> did you mean 'setup'
Game("?", piles=[Tableau()]) -> title:
Game("X", piles=[Tableau]) -> piles: give a list of groups
Game("X", piles=[Tableau(300), Cells(101)]) -> at most 400 piles
Game("X", piles=[Tableau()], deck=52) -> deck: use french_deck()
Game("X", piles=[Tableau()], setup=deal_out()) -> add Foundations()
Game("X", piles=[Stock(), Stock()]) -> only one Stock()
zerline.variant(resrve={}) -> did you mean 'reserve'
zerline.variant(draw=3) -> write it like stock={'draw': ...}
zerline.variant(cells={"count": 2}) -> cells: this game has none
zerline.variant(waste=None) -> waste: the stock needs it
zerline.variant(tableau=8) -> tableau: give a dictionary
zerline.variant(tableau={"build": {"wrp": True}}) -> did you mean 'wrap'
zerline.variant(tableau={"fill": {"ranks": 30}}) -> only():
zerline.variant(tableau={"name": "waste"}) -> name: 'waste' is a role
zerline.variant(win={"piles": "t1"}) -> has no parts to change
zerline.variant(win="all") -> win: use a condition
zerline.variant(setup="rounds") -> 'rounds' is not a step
zerline.variant(setup=rounds(14)) -> setup: rounds(14) brings the deal to 112 cards
zerline.variant(setup=rounds(1000, at_a_time=1000)) -> more than any deck has
zerline.variant(setup=rounds(5, to=RESERVE)) -> overfills r1
zerline.variant(setup=rounds(5, to=STOCK)) -> goes there by itself
zerline.variant(setup=rounds(5, to="t1..t9")) -> to: this game has no pile 't9'
zerline.variant(setup=rounds(1, face_down="r1")) -> face_down:
zerline.variant(setup=heights(1, 2)) -> 2 numbers for 8 piles
zerline.variant(setup=pull(ACE)) -> pull(ACE) finds no card that has a place
zerline.variant(setup=[pull(KING), pull(2)]) -> pull(2) finds no card that has a place
zerline.variant(setup=pull(BASE)) -> put set_base() first
zerline.variant(setup=sink(KING, piles="f1")) -> a foundation cannot be rearranged
freecell.variant(win=holding(FOUNDATIONS, at_least=48)) -> win: it can never hold, with 52 cards
freecell.variant(win=ALL_HOME & ~ALL_HOME) -> win: it can never hold
freecell.variant(win=holding("t1", cards=only(KING), at_least=5)) -> win: it can never hold
freecell.variant(win=adding_to(53, piles=CELLS)) -> win: it can never hold
freecell.variant(win=tallied("x", 1)) -> call a tally by one word of 2 to 31 letters
pairs(total=13) | pairs(total=11) -> list them, as in takes=[pairs(total=13), ...]
only(KING | QUEEN) -> list the ranks, as in only(KING, QUEEN)
pairs(total=13, alone=2 | KING) -> join rules, not ranks
only(KING & JACK) -> join rules, not ranks
looks_at(len) -> write @looks_at()
zerline.variant(stock={"draw": 0}) -> win: it can never hold, since no card can leave s
zerline.variant(stock={"draw": 0}, win=all_empty(STOCK, TABLEAU)) -> no card can leave s
freecell.variant(foundations={"accepts_from": CELLS}, cells={"accepts_from": "t2"}, \
    tableau={"accepts_from": CELLS}) -> no card can leave t1
zerline.variant(foundations={"count": 4}) -> foundations: they can hold 52 cards
zerline.variant(foundations={"capacity": 12}) -> foundations: they can hold 96 cards
zerline.variant(foundations={"build": up(SAME_SUIT)}) -> foundations: they can hold 8 cards
zerline.variant(foundations={"suits": "CSH"}) -> foundations: they have no place for
zerline.variant(deck={"packs": 3}) -> but the deck has 156
zerline.variant(deck=french_deck(2, suits="CS")) -> suits: the deck has no suit H
zerline.variant(deck=french_deck(2, ranks=range(1, 11))) -> no cards of rank 13
zerline.variant(reserve={"accepts_from": "tablo"}) -> accepts_from: this game has no pile 'tablo'
zerline.variant(reserve={"locked_until": all_empty("r1")}) -> r1 would wait for itself
zerline.variant(tableau={"refill_from": TABLEAU}) -> feeds itself
zerline.variant(tableau={"refill_from": "r1"}, reserve={"refill_from": "t1"}) -> feeds itself
zerline.variant(tableau={"fill": only(BASE)}) -> nothing sets BASE
zerline.variant(tableau={"fill_from": STOCK}) -> fill_from: the stock can fill only
zerline.variant(tableau={"accepts_from": STOCK}) -> accepts_from: the stock can feed only
zerline.variant(tableau={"build": spelling()}) -> spelling() needs a letter_deck()
zerline.variant(tableau={"owned": True}) -> only with players=2
zerline.variant(stock={"redeals": 1, "redeal": gather("t9")}) -> gather(): this game has no pile
zerline.variant(stock={"redeals": 1, "redeal": gather("w", then=set_base())}) -> then:
zerline.variant(win=all_empty(RESERVE)) -> win: the game would be over
zerline.variant(win=all_empty("cells")) -> win: this game has no pile
zerline.variant(turns=True) -> turns: taking turns needs players=2
zerline.variant(players=2) -> highest_score() and players=2 go together
zerline.variant(players=3) -> players:
zerline.variant(lock=Lock()) -> Lock() needs piles that build by spelling()
canfield.variant(setup=[set_base(), rounds(1), set_base()]) -> give set_base() once
canfield.variant(setup=[rounds(1, play_home=True), set_base()]) -> before any card goes home
canfield.variant(setup=[pull(ACE), sink(BASE)]) -> put set_base() first
freecell.variant(setup=rounds(6)) -> 4 cards are left over
freecell.variant(tableau={"count": 17, "capacity": 3}, setup=[deal_out(), throw_out(6)]) -> is left
freecell.variant(setup=[rounds(1), pull(ACE), rounds(5)]) -> end with deal_out()
zolitaire.variant(tableau={"build": spelling() & spelling(shortest=4)}) -> takes one spelling()
zolitaire.variant(also=allow("t1", "t2", spelling(), then=send("t1", "t2"))) -> also: spelling()
zolitaire.variant(wilds=2) -> deck={'wilds': 2}
zolitaire.variant(wilds=None, tableau={"fill_from": None}) -> add a Wilds() pile
zolitaire.variant(tableau={"build": down()}) -> letters have no rank or suit
zolitaire.variant(tableau={"refill_from": LOCK}) -> locked words never come back
zolitaire_high_stress.variant(deck={"wilds": 3}) -> an even number of wilds
zolitaire_high_stress.variant(deck=letter_deck("A11 T10")) -> an even number of cards
zolitaire_high_stress.variant(lock={"owned": False}) -> the lock needs owned=True
"""
WORDS = """
up(SAME_SUIT, wrap=True, by=2)
down(ANY_SUIT, lowest=BASE + 1)
same_rank(OTHER_SUIT)
any_rank(SAME_COLOUR)
only(ACE, 7, BASE - 1)
runs(down(SAME_COLOUR))
any_empty('r1', 'r2')
highest_score(play_on=True)
triangle(0, to='t2..t7', face_down=True, from_right=True, tallest='left')
deal_out(at_a_time=3, play_home=True)
pull(KING, 'AS', to='t1', count=2)
sink(KING, piles='reserve')
gather('tableau', shuffle=True, then=[reverse_pack(), rounds(1)])
spelling(shortest=4, honour=True)
Cells(4, name='left', locked_until=all_empty('r1'))
Stock(draw=3, redeals=UNLIMITED, redeal=TOP_UP)
"""


@pytest.mark.parametrize("line", FAULTS.strip().splitlines())
def test_a_bad_definition_is_refused_where_it_is_written(line):
    source, message = line.split(" -> ")
    with pytest.raises(pr.DefinitionError) as caught:
        eval(source, {**NAMES, **GAMES})
    assert message in str(caught.value)


@pytest.mark.parametrize("source", WORDS.strip().splitlines())
def test_a_word_is_a_value_that_prints_as_it_is_written(source):
    word = eval(source, {**NAMES})
    assert repr(word) == source
    assert len({word, eval(source, {**NAMES}), pickle.loads(pickle.dumps(word))}) == 1


def test_a_variant_changes_only_what_it_names():
    before = repr(ZERLINE)
    roomy = ZERLINE.variant("Roomy Zerline", reserve={"capacity": 6})
    assert roomy.piles[2] == pr.Reserve(capacity=6, accepts_from=pr.TABLEAU)
    assert (roomy.piles[:2], roomy.setup) == (ZERLINE.piles[:2], ZERLINE.setup)
    assert (roomy.slug, roomy.aliases, roomy.family) == ("roomy-zerline", (), "Zerline")
    assert repr(ZERLINE) == before
    assert "roomy-zerline" not in pr.list_games()


def test_a_variant_reaches_inside_a_rule():
    game = ZERLINE.variant(tableau={"build": {"wrap": True}})
    assert game.piles[1].build == pr.down(pr.ANY_SUIT, wrap=True)
    assert game.slug != ZERLINE.slug


def test_a_variant_adds_replaces_and_removes_groups():
    game = ZERLINE.variant(
        cells=pr.Cells(2), reserve=None, tableau=pr.Tableau(3), waste={"capacity": 1}
    )
    piles = game.deal(1).piles
    assert list(piles)[8:] == ["t1", "t2", "t3", "s", "w", "c1", "c2"]
    assert piles["w"].capacity == 1


def test_a_variant_changes_a_named_group_alone():
    game = ZERLINE.variant(cells=pr.Cells(2)).variant(spare=pr.Cells(name="spare"))
    piles = game.variant(spare={"capacity": 3}).deal(1).piles
    assert [piles[name].capacity for name in ("c1", "c2", "c3")] == [1, 1, 3]


def test_a_win_is_refused_for_holding_at_the_start_only_if_it_does_so_in_deal_after_deal():
    klondike = pr.get_game("klondike")
    game = klondike.variant(win=pr.holding(pr.TABLEAU, cards=pr.only(pr.KING), at_most=0))
    assert game.deal(1).is_won
    assert not all(game.deal(number).is_won for number in range(2, 11))
    with pytest.raises(pr.DefinitionError, match="over before the first move"):
        klondike.variant(win=pr.all_empty(pr.WASTE))


def test_a_stock_that_gives_no_card_is_allowed_where_the_win_does_not_need_it():
    shut = {"stock": {"draw": 0}}
    either = pr.all_empty(pr.STOCK) | pr.all_empty(pr.TABLEAU)
    assert not ZERLINE.variant(win=either, **shut).deal(1).is_won
    assert not ZERLINE.variant(tableau={"refill_from": pr.STOCK}, **shut).deal(1).is_won
    assert not sketch(pr.Tableau(2), stock=pr.Stock(draw=0), t1="6S").is_won


def test_piles_may_be_named_in_a_list():
    assert pr.all_empty([pr.TABLEAU, "r1"]) == pr.all_empty(pr.TABLEAU, "r1")


def test_the_largest_game_deals_and_plays():
    game = GAMES["freecell"].variant(
        deck={"packs": 32}, foundations={"count": 128}, tableau={"count": 268}
    )
    state = game.deal(1)
    assert len(state.piles) == 400
    assert state.play("t268-c4").piles["c4"].top == state.piles["t268"].top


@pytest.mark.parametrize("title", ["R\u00e9ussite\u00a0!", "\u0645\u06cc\u200c\u0634\u0648\u062f"])
def test_a_title_may_have_the_spaces_and_joiners_of_its_language(title):
    game = pr.get_game("freecell").variant(title)
    assert pr.Game.from_toml(game.to_toml()).title == title
    assert pr.History.from_json(pr.History(game.deal(1)).to_json()).state.game.title == title
    with pytest.raises(pr.DefinitionError, match="one line"):
        game.variant(title + "\u2028")


@pytest.mark.parametrize(
    ("win", "piles"),
    [
        (pr.holding("t1", cards=pr.only(pr.KING), at_least=4), {"t1": "KC KS KH KD"}),
        (pr.adding_to(52, piles=pr.CELLS), {"c1": "KC", "c2": "KS", "c3": "KH", "c4": "KD"}),
        (pr.all_empty("t1") & ~pr.all_empty("t1", "c1"), {"c1": "KC"}),
    ],
)
def test_a_win_that_can_only_just_hold_is_accepted(win, piles):
    assert lay(GAMES["freecell"].variant(win=win), piles, rest="t2").is_won


def test_joining_rules_with_or_is_warned_of():
    with pytest.warns(UserWarning, match="join rules with &"):
        assert (pr.down() or pr.up()) == pr.down()


def test_pairs_that_no_cards_make_are_warned_of():
    impossible = pr.pairs(pr.same_rank() & pr.adding_to(13))
    with pytest.warns(UserWarning, match="no two cards of the deck make a pair"):
        pr.get_game("pyramid").variant(foundations={"takes": impossible})


def test_a_named_rank_serves_as_its_number():
    def game(total):
        takes = pr.pairs(total=total, alone=total)
        return pr.Game(
            "Sums", piles=[pr.Discards(takes=takes), pr.Tableau(total)], setup=pr.deal_out()
        )

    assert game(pr.KING) == game(13)
    assert game(pr.KING).to_json() == game(13).to_json()
    assert f"{pr.KING} {pr.ACE + 1!r}" == "13 2"
