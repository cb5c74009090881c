"""A user's strictly typed program. ``make lint`` checks it with mypy and pyright."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, assert_type

import patience_rules as pr
from patience_rules.analysis import Solution, WinRate, hint, is_stuck, solve, win_rate
from patience_rules.testing import check_game, perft

GERMAN: dict[pr.RefusalCode, str] = {"full": "Der Stapel ist voll."}
ROWS: dict[pr.Role, int] = {pr.FOUNDATIONS: 0, pr.STOCK: 0, pr.WASTE: 0, pr.TABLEAU: 1}


class AnyLower:
    def refuse_build(self, offer: pr.Offer) -> str | None:
        return None if offer.cards[0].rank < offer.onto[-1].rank else "play a lower card"


class FirstColumnClear:
    def is_won(self, board: pr.Board) -> bool:
        return not board["t1"]


class OneMore:
    def set_up(self, dealer: pr.Dealer) -> None:
        dealer.deal("t1")


def declare() -> pr.Game:
    return pr.Game(
        "Typed",
        deck=pr.french_deck(packs=1),
        piles=[
            pr.Foundations(4, build=pr.up(pr.SAME_SUIT, wrap=True), fill=pr.only(pr.BASE)),
            pr.Tableau(7, build=AnyLower(), fill=pr.only(pr.BASE - 1), pick_up=pr.ANY_GROUP),
            pr.Cells(2, locked_until=pr.any_empty(pr.TABLEAU)),
            pr.Stock(draw=3, redeals=pr.UNLIMITED),
        ],
        setup=[pr.set_base(), pr.pull(pr.BASE, count=1), pr.rounds(3), OneMore()],
        win=FirstColumnClear(),
    )


def host(game: pr.Game) -> pr.History:
    old = pr.History(game.deal(7))
    new = old.play(pr.moves_for_click(old.state, "s"), autoplay=True)
    for change in new.changes_since(old):
        for hop in change.hops:
            print(hop.card.name, ROWS[new.state.piles[hop.target].role])
    try:
        new = new.play(pr.moves_for_drag(new.state, "w", "t1"))
    except pr.IllegalMoveError as error:
        print(GERMAN.get(error.refusal.code, error.refusal.message))
    assert_type(new.state.legal_moves(), tuple[pr.Move, ...])
    assert_type(new.state.why_not("deal"), pr.Refusal | None)
    assert_type(pr.player_view(new)["piles"][0]["cards"], list[pr.CardView | None])
    print(json.dumps(pr.player_view(new)), pr.to_svg(new.state, highlight="deal"))
    return pr.History.from_json(new.to_json(), game)


def analyse(game: pr.Game) -> None:
    state = game.from_piles(game.deal(1).to_piles())
    solution = assert_type(solve(state, nodes=10, cancel=threading.Event()), Solution)
    assert_type(solution.verdict, Literal["winnable", "unwinnable", "unknown"])
    assert_type(hint(state), pr.Move | None)
    with ThreadPoolExecutor(1) as pool:
        rate = assert_type(win_rate(game, 2, nodes=10, executor=pool), WinRate)
    print(rate.interval[0], is_stuck(state), perft(state, 1))


def words() -> pr.Game:
    rule = pr.spelling(pr.WordList(["thank", "jeers"]), shortest=5)
    return pr.get_game("zolitaire").variant("Two Words", tableau={"build": rule})


def mistakes() -> None:
    """Each of these must be an error, or both checkers report the unused comment."""
    pr.Tableau(8, biuld=pr.down())  # type: ignore[call-arg]
    pr.Stock(draw="3")  # type: ignore[arg-type]
    pr.down("any suit")  # type: ignore[arg-type]
    pr.History("zerline")  # type: ignore[arg-type]
    print(pr.Histroy)  # type: ignore[attr-defined]


if __name__ == "__main__":
    check_game(declare(), deals=1, moves=10)
    host(declare())
    analyse(pr.get_game("golf"))
    print(words().deal(1).completions("t1"))
