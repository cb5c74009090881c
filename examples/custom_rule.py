"""A rule of your own. Play it with: patience-rules play examples/custom_rule.py:OSMOSIS."""

import patience_rules as pr
from patience_rules.testing import check_game


class SeepDown:
    """A foundation takes its suit in any order, but only ranks that the one above it has."""

    def refuse_build(self, offer: pr.Offer) -> str | None:
        if offer.cards[0].suit != offer.onto[0].suit:
            return "a foundation holds one suit"
        return self.refuse_fill(offer)

    def refuse_fill(self, offer: pr.Offer) -> str | None:
        if offer.target == "f1":
            return None
        above = f"f{int(offer.target[1:]) - 1}"
        if any(card and card.rank == offer.cards[0].rank for card in offer.board[above]):
            return None
        return f"the {offer.cards[0].name} must wait until {above} has that rank"


OSMOSIS = pr.Game(
    "Osmosis",
    piles=[
        pr.Foundations(4, build=SeepDown(), fill=pr.only(pr.BASE), suits=None),
        pr.Reserve(4),
        pr.Stock(draw=3, redeals=pr.UNLIMITED),
    ],
    setup=[pr.rounds(4, to=pr.RESERVE, face_down=True), pr.set_base(), pr.pull(pr.BASE, count=1)],
)

if __name__ == "__main__":
    check_game(OSMOSIS)
    state = OSMOSIS.deal(1)
    print(state)
    print("r1-f1:", state.why_not("r1-f1"))
