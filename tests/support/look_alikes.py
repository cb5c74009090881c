"""Games that differ only in what the player has not seen."""

import patience_rules as pr


def unseen(history):
    """The places in the opening position of the cards that have never been face up."""
    places = [(name, n) for name, p in history.start.piles.items() for n in range(len(p.cards))]
    hidden, earlier = set(range(len(places))), history.restart()
    while True:
        for name, pile in earlier.state.piles.items():
            hidden -= {i for i, up in zip(earlier.card_ids[name], pile.face_up, strict=True) if up}
        if not earlier.can_redo:
            return [places[card] for card in sorted(hidden)]
        earlier = earlier.redo()


def look_alike(history, chance):
    """The same play, with the unseen cards and any unused seed changed."""
    start, places = history.start, unseen(history)
    cards = {name: [card.text for card in pile.cards] for name, pile in start.piles.items()}
    faces = chance.sample([cards[name][n] for name, n in places], len(places))
    for (name, n), face in zip(places, faces, strict=True):
        cards[name][n] = face
    piles = start.to_piles()
    for name in {name for name, _ in places}:
        shown = zip(cards[name], start.piles[name].face_up, strict=True)
        piles[name] = " ".join(card if up else f"<{card}>" for card, up in shown)
    lines = [f"{name}: {pile}" for name, pile in piles.items()]
    for line in start.to_text().splitlines():
        if line.startswith("seed") and history.state.seed == start.seed:
            lines.append(f"seed: {chance.randrange(1, 10**6)}")
        elif line.partition(":")[0] not in piles:
            lines.append(line)
    return pr.History(start.game.from_text("\n".join(lines))).play(history.moves)


def in_copy(history, game=None):
    """The same play in a copy of its game, which shares no hint's plan with the first."""
    game = game or history.start.game.variant()
    _, layout = history.start.to_text().split("\n", 1)  # The first line names the game.
    return pr.History(game.from_text(layout)).play(history.moves)
