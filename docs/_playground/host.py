"""The playground's side of the library: public calls in, plain data out. It knows no game."""

import json

import patience_rules as pr
from patience_rules import analysis

RATE_DEALS = 40
RATE_SECONDS = 0.5
REVIEW_SECONDS = 10
COMPUTER = 2
RANK_NAMES = {pr.ACE: "Ace", pr.JACK: "Jack", pr.QUEEN: "Queen", pr.KING: "King"}


class Host:
    """One table. Each public method is a request that the page may send."""

    def __init__(self, report):
        self._report = report  # Takes news of a request that is still running.
        self._history = self._advice = None
        self._screen = None
        self._has_opponent = False
        self.language = pr.Language()

    def set_up(self, language, screen, opponent):
        """Take the page's settings. A screen is given only if it is narrow."""
        self.language, self._screen, self._has_opponent = pr.Language(language), screen, opponent
        if self._history is None:
            return None
        self._answer(owed=False)
        return self._table() | self._about()

    def start(self, game=None, rules=None, deal=None, save=None):
        """Deal a bundled game or the one that a game file declares, or go on with a save of it."""
        chosen = _game(game, rules)
        if save:
            self._history = pr.History.from_json(save, chosen)
        else:
            self._history = pr.History(chosen.deal(deal or None))
        return self._table() | self._about() | {"rules": rules or _declaration(chosen)}

    def is_same(self, rules):
        """Whether some text declares the game on the table."""
        return pr.Game.from_toml(rules) == self._state.game

    def targets(self, pile, count, player):
        return list(pr.targets(self._state, pile, count, **self._pointer(player, pile)))

    def click(self, pile, count, player):
        moves = pr.moves_for_click(self._state, pile, count, **self._pointer(player, pile))
        if moves:
            return self.play(moves)
        if (stock := self._state.piles[pile]).role == pr.STOCK:
            return self.act("deal", stock.owner)  # It is refused, with the reason.
        return self._table("there is no useful move from there")

    def fill(self, target, player):
        """A click on a space plays the stock's card to it, in a game that allows that."""
        mover = self._pointer(player, target)["player"]
        for move in self._state.legal_moves(mover):
            source, to = pr.pile_keys(self._state, move)
            if to == target and self._state.piles[source].role == pr.STOCK:
                return self.play([move])
        return None

    def drop(self, pile, target, count, player):
        options = self._pointer(player, pile, target)
        return self.play(
            pr.moves_for_drag(self._state, pile, target, count, forgiving=True, **options)
        )

    def act(self, kind, player):
        """Deal or pass."""
        return self.play([pr.Move(kind=kind, player=self._player(player))])

    def play(self, moves):
        if self._has_opponent and moves[0].player == COMPUTER:
            return self._table("the computer moves for player 2")
        before, self._history = self._state, self._history.play(moves)
        message, told = self._spelt(before, moves[0]), self.language.last_step(self._history)
        if answered := self._answer(owed=True):
            message, told = f"the computer: {answered}", f"{told} {answered}"
        return self._table(message) | {"told": told, "mover": moves[0].player}

    def step(self, way):
        """Undo, redo, restart or finish."""
        history = pr.History
        ways = (history.undo, history.redo, history.restart, history.finish)
        while True:
            before = self._history
            self._history = {method.__name__: method for method in ways}[way](before)
            undone = way == "undo" and before.last_step
            if not (self._has_opponent and undone and undone[0].player == COMPUTER):
                return self._table()

    def hint(self, player):
        advice = self._advice = analysis.advise(self._history, player=self._player(player))
        if not advice:
            return {"message": "no move seems to lead anywhere", "none": True}
        source, target = pr.pile_keys(self._state, advice.move)
        message = self.language.say(advice)
        if advice.proved:
            message += ". " + self.language.say("It leads to a win.")
        return {"message": message, "pile": source, "count": advice.move.count, "target": target}

    def stuck(self):
        return self._state.game.players == 1 and analysis.is_stuck(self._history)

    def review(self):
        return self.language.say(analysis.review(self._history, seconds=REVIEW_SECONDS))

    def tell(self):
        return self.language.position(self._state)

    def win_rate(self, game=None, rules=None):
        def in_words(rate):
            low, high = rate.interval
            return (
                f"{rate.deals} of {RATE_DEALS} deals tried: {rate.won} can be won, {rate.lost} "
                f"cannot, and {rate.unknown} took too long to tell. So probably {low:.0%} to "
                f"{high:.0%} of all deals can be won, with every card known."
            )

        rate = analysis.win_rate(
            _game(game, rules),
            RATE_DEALS,
            seconds=RATE_SECONDS,
            progress=lambda so_far: self._report(in_words(so_far)),
        )
        return in_words(rate)

    @property
    def _state(self):
        return self._history.state

    def _player(self, chosen):
        return self._state.turn or chosen if self._state.game.players > 1 else None

    def _pointer(self, player, *names):
        owners = (self._state.piles[name].owner for name in names)
        return {"supermoves": True, "player": self._player(next(filter(None, owners), player))}

    def _answer(self, *, owed):
        """The computer makes a move for each of the player's, and plays on while they cannot."""
        told = []
        while self._has_opponent and self._state.game.players > 1:
            is_due = owed or self._state.turn == COMPUTER or 1 in self._state.passed
            if not (is_due and (move := analysis.hint(self._history, player=COMPUTER))):
                break
            self._history, owed = self._history.play(move), False
            told.append(self.language.last_step(self._history))
        return " ".join(told)

    def _spelt(self, before, move):
        """What a move means for a word, if anything."""
        if not (word := before.word_for(move)):
            return ""
        if move.target == pr.LOCK:
            return f"locked {word}"
        column = pr.pile_keys(before, move)[1]
        if self._advice and self._advice.word in self._state.completions(column):
            word = self._advice.word
        letters = "".join(map(str, self._state.piles[column].cards))
        return f"{letters} can start {word}" if len(letters) > 1 else ""

    def _about(self):
        game = self._state.game
        return {
            "title": self.language.say(game),
            "players": game.players,
            "deal": str(self._history.deal_number),
            "prose": self.language.rules(game, width=None),
        }

    def _table(self, message=""):
        history, state = self._history, self._state
        places = state.game.places_for(*self._screen) if self._screen else state.game.places
        view = pr.player_view(history, places=places)
        piles = sorted(view["piles"], key=lambda pile: pile["place"]["layer"])
        moves = state.legal_moves()
        kinds = {move.kind for move in moves}
        can = {"undo": history.can_undo, "redo": history.can_redo, "restart": history.can_undo}
        can |= {"finish": history.can_finish, "deal": "deal" in kinds, "pass": "pass" in kinds}
        return view | {
            "piles": [self._pile(pile) for pile in piles],
            "can": can,
            "dealing": self._dealing(),
            "facts": list(self._facts(view)),
            "message": message,
            "save": history.to_json() if history.can_undo or history.can_redo else None,
        }

    def _pile(self, pile):
        place, title = pile["place"], self.language.pile_name(self._state, pile["name"])
        cards = [self._card(*card) for card in zip(pile["cards"], place["cards"], strict=True)]
        return pile | place | {"title": title, "cards": cards}

    def _card(self, seen, corner):
        place = {"x": corner[0], "y": corner[1]}
        if seen is None:
            return place
        card = pr.Card(seen["card"])
        face = {"suit": card.suit, "colour": card.colour, "joker": card.is_joker}
        return place | seen | face | {"name": self.language.say(card)}

    def _dealing(self):
        """What the button for ``deal`` would do."""
        stocks = [pile for pile in self._state.piles.values() if pile.role == pr.STOCK]
        if any(pile.cards for pile in stocks) or self._history.start.redeals_left() == 0:
            return "Draw"
        return "Redeal" if self._state.seed is None else "Reshuffle"

    def _facts(self, view):
        state = self._state
        if state.game.players == 1:
            yield f"Progress: {int(100 * state.progress)}%"
            yield from [f"Words: {', '.join(words)}"] if (words := state.locked_words()) else ()
        else:
            yield from map(self._standing, (1, 2))
        if view["points"] is not None:
            yield f"Points: {view['points']}"
        if state.base:
            yield f"Base rank: {RANK_NAMES.get(state.base, state.base)}"
        for name, number in state.tallies.items():
            yield f"{name.capitalize()}: {number}"
        if self._history.start.redeals_left():
            yield f"Redeals left: {', '.join(map(str, view['redeals_left']))}"

    def _standing(self, player):
        state = self._state
        locks = [move for move in state.legal_moves(player) if move.target == pr.LOCK]
        notes = [f"score {state.score(player)}", *state.locked_words(player)]
        notes += [f"may lock {state.word_for(move)}" for move in locks]
        notes += ["has passed"] if player in state.passed else []
        notes += ["to move"] if player == state.turn else []
        return f"Player {player}: {', '.join(notes)}"


def _game(name, rules):
    return pr.get_game(name) if rules is None else pr.Game.from_toml(rules)


def _declaration(game):
    try:
        return game.to_toml()
    except pr.DefinitionError:
        lines = [
            "# Part of this game is written in Python. Add lines to change the rest,",
            "# such as: tableau.count = 9. These are its piles and its deal:",
            *(f"#   {part!r}" for part in game.piles),
            *(f"#   {getattr(step, '__name__', step)}" for step in game.setup),
            f"variant_of = {json.dumps(game.slug)}",
            f"title = {json.dumps(game.title)}",
        ]
        return "\n".join(lines) + "\n"


def _named_piles(error):
    """The keys of the piles that a refusal speaks of."""
    values, owner = error.refusal.values, pr.Move.parse(error.move).player
    names = filter(None, [values.get("pile"), *values.get("piles", ())])
    return [key for name in names for key in (name, f"p{owner}.{name}")]


def serve(report):
    """A function from a request to its answer, both in JSON."""
    host = Host(report)

    def answer(request):
        name, arguments = json.loads(request)
        try:
            return json.dumps({"result": getattr(host, name)(**arguments)})
        except pr.IllegalMoveError as error:
            return json.dumps({"error": host.language.say(error), "piles": _named_piles(error)})
        except pr.PatienceError as error:
            return json.dumps({"error": str(error)})

    return answer
