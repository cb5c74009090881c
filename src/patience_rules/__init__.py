"""The rules of patience games, so that other programs need not know them.

Everything public is here, or in ``patience_rules.analysis`` and ``patience_rules.testing``.

Example:
    >>> import patience_rules as pr
    >>> state = pr.get_game("zerline").deal(7)
    >>> state.play(state.legal_moves()[0]).is_won
    False
"""

import importlib as _importlib
import typing as _typing

from patience_rules.cards import ACE, JACK, KING, QUEEN, Card, Deck, french_deck, letter_deck
from patience_rules.errors import (
    DefinitionError,
    IllegalMoveError,
    LayoutError,
    NotationError,
    PatienceError,
    Refusal,
    RefusalCode,
    SaveError,
    UnknownGameError,
    WordListError,
)

# The DSL, the engine and all above them are loaded on first use, to keep the import quick.
if _typing.TYPE_CHECKING:
    from patience_rules.clicks import moves_for_click, targets
    from patience_rules.dsl.card_sets import ANY_CARD, NO_CARD, only
    from patience_rules.dsl.conditions import (
        ALL_HOME,
        BASE_SET,
        all_empty,
        any_empty,
        highest_score,
        holding,
        in_order,
        redealt,
    )
    from patience_rules.dsl.dealing import (
        bring_forward,
        fill_after_base,
        pull,
        reverse_pack,
        set_base,
        shift,
        sink,
        throw_out,
    )
    from patience_rules.dsl.dealing_rows import deal_out, heights, rounds, triangle
    from patience_rules.dsl.discarding import outranked, pairs, sets
    from patience_rules.dsl.functions import looks_at
    from patience_rules.dsl.matching import after, matching, ranks_before
    from patience_rules.dsl.moving import ANY_GROUP, TOP_CARD, TOP_OR_WHOLE, cards_from, runs
    from patience_rules.dsl.piles import Piles
    from patience_rules.dsl.playing import allow, send, tallied, tally, turn_up, when
    from patience_rules.dsl.presets import (
        Cells,
        Discards,
        Foundations,
        Lock,
        Reserve,
        Tableau,
        Waste,
        Wilds,
    )
    from patience_rules.dsl.ranks import BASE
    from patience_rules.dsl.redealing import TOP_UP, TURN_OVER, gather, repack, reshuffle
    from patience_rules.dsl.relations import (
        ALTERNATE_COLOURS,
        ANY_SUIT,
        OTHER_SUIT,
        SAME_COLOUR,
        SAME_SUIT,
        adding_to,
        any_rank,
        by_ranks,
        down,
        jokers_wild,
        one_way,
        onto,
        same_rank,
        up,
        up_or_down,
    )
    from patience_rules.dsl.rule import all_of, any_of, none_of
    from patience_rules.dsl.scoring import points
    from patience_rules.dsl.shapes import grid, overlapping, pyramid
    from patience_rules.dsl.spelling import spelling
    from patience_rules.dsl.stock import UNLIMITED, Stock
    from patience_rules.engine.dealing.shuffle import random_deal_number
    from patience_rules.engine.pile import Pile
    from patience_rules.engine.rules.endings import Outcome
    from patience_rules.game import Game, State
    from patience_rules.games.registry import get_game, list_games, register_game
    from patience_rules.language import Language
    from patience_rules.model.custom import (
        Board,
        BuildRule,
        Dealer,
        FillRule,
        Offer,
        PickUpRule,
        SetupStep,
        Table,
        WinRule,
    )
    from patience_rules.model.move import Move
    from patience_rules.model.names import (
        CELLS,
        FOUNDATIONS,
        LOCK,
        RESERVE,
        STOCK,
        TABLEAU,
        WASTE,
        WILDS,
        Role,
    )
    from patience_rules.model.points import (
        KLONDIKE_BY_THREES_POINTS,
        KLONDIKE_POINTS,
        SPIDER_POINTS,
        VEGAS_POINTS,
    )
    from patience_rules.play.changes import Change, Hop
    from patience_rules.play.history import History
    from patience_rules.play.observation import all_moves, observe
    from patience_rules.play.pictures import to_svg
    from patience_rules.play.pointer import moves_for_drag, pile_keys
    from patience_rules.play.results import Results
    from patience_rules.play.solver_board import to_fc_solve
    from patience_rules.play.standard_notation import from_standard_notation, to_standard_notation
    from patience_rules.play.supermoves import supermove
    from patience_rules.play.view import CardView, PileView, PlayerView, player_view
    from patience_rules.render.table.place import Place
    from patience_rules.render.theme import Theme
    from patience_rules.words.wordlist import WordList
else:
    _ON_FIRST_USE = {
        "dsl.card_sets": "ANY_CARD NO_CARD only",
        "dsl.conditions": "all_empty any_empty holding in_order BASE_SET redealt ALL_HOME "
        "highest_score",
        "dsl.dealing": "pull bring_forward throw_out sink shift set_base reverse_pack "
        "fill_after_base",
        "dsl.dealing_rows": "rounds deal_out heights triangle",
        "dsl.discarding": "pairs sets outranked",
        "dsl.matching": "matching after ranks_before",
        "dsl.moving": "TOP_CARD ANY_GROUP TOP_OR_WHOLE runs cards_from",
        "dsl.piles": "Piles",
        "dsl.playing": "send turn_up tally tallied when allow",
        "dsl.presets": "Foundations Discards Tableau Cells Reserve Waste Wilds Lock",
        "dsl.ranks": "BASE",
        "dsl.redealing": "TURN_OVER TOP_UP gather repack reshuffle",
        "dsl.relations": "ANY_SUIT SAME_SUIT SAME_COLOUR ALTERNATE_COLOURS OTHER_SUIT "
        "up down up_or_down one_way same_rank any_rank by_ranks adding_to onto jokers_wild",
        "dsl.functions": "looks_at",
        "dsl.rule": "all_of any_of none_of",
        "dsl.scoring": "points",
        "dsl.shapes": "grid pyramid overlapping",
        "dsl.spelling": "spelling",
        "dsl.stock": "UNLIMITED Stock",
        "engine.dealing.shuffle": "random_deal_number",
        "engine.pile": "Pile",
        "engine.rules.endings": "Outcome",
        "game": "Game State",
        "games.registry": "list_games get_game register_game",
        "language": "Language",
        "model.custom": "Board Offer BuildRule FillRule PickUpRule WinRule Dealer Table SetupStep",
        "model.move": "Move",
        "model.names": "Role FOUNDATIONS TABLEAU CELLS RESERVE STOCK WASTE WILDS LOCK",
        "model.points": "VEGAS_POINTS KLONDIKE_POINTS KLONDIKE_BY_THREES_POINTS SPIDER_POINTS",
        "play.changes": "Hop Change",
        "play.history": "History",
        "play.observation": "observe all_moves",
        "play.pictures": "to_svg",
        "play.pointer": "moves_for_drag pile_keys",
        "clicks": "targets moves_for_click",
        "play.solver_board": "to_fc_solve",
        "play.standard_notation": "from_standard_notation to_standard_notation",
        "play.supermoves": "supermove",
        "play.view": "CardView PileView PlayerView player_view",
        "play.results": "Results",
        "render.theme": "Theme",
        "render.table.place": "Place",
        "words.wordlist": "WordList",
    }

    def __getattr__(name: str) -> object:
        for module, names in _ON_FIRST_USE.items():
            if name in names.split():
                found = getattr(_importlib.import_module(f"{__name__}.{module}"), name)
                return globals().setdefault(name, found)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, *(name for name in globals() if name.startswith("__"))]


__version__ = "0.3.0"

__all__ = [
    "ACE",
    "ALL_HOME",
    "ALTERNATE_COLOURS",
    "ANY_CARD",
    "ANY_GROUP",
    "ANY_SUIT",
    "BASE",
    "BASE_SET",
    "CELLS",
    "FOUNDATIONS",
    "JACK",
    "KING",
    "KLONDIKE_BY_THREES_POINTS",
    "KLONDIKE_POINTS",
    "LOCK",
    "NO_CARD",
    "OTHER_SUIT",
    "QUEEN",
    "RESERVE",
    "SAME_COLOUR",
    "SAME_SUIT",
    "SPIDER_POINTS",
    "STOCK",
    "TABLEAU",
    "TOP_CARD",
    "TOP_OR_WHOLE",
    "TOP_UP",
    "TURN_OVER",
    "UNLIMITED",
    "VEGAS_POINTS",
    "WASTE",
    "WILDS",
    "Board",
    "BuildRule",
    "Card",
    "CardView",
    "Cells",
    "Change",
    "Dealer",
    "Deck",
    "DefinitionError",
    "Discards",
    "FillRule",
    "Foundations",
    "Game",
    "History",
    "Hop",
    "IllegalMoveError",
    "Language",
    "LayoutError",
    "Lock",
    "Move",
    "NotationError",
    "Offer",
    "Outcome",
    "PatienceError",
    "PickUpRule",
    "Pile",
    "PileView",
    "Piles",
    "Place",
    "PlayerView",
    "Refusal",
    "RefusalCode",
    "Reserve",
    "Results",
    "Role",
    "SaveError",
    "SetupStep",
    "State",
    "Stock",
    "Table",
    "Tableau",
    "Theme",
    "UnknownGameError",
    "Waste",
    "Wilds",
    "WinRule",
    "WordList",
    "WordListError",
    "adding_to",
    "after",
    "all_empty",
    "all_moves",
    "all_of",
    "allow",
    "any_empty",
    "any_of",
    "any_rank",
    "bring_forward",
    "by_ranks",
    "cards_from",
    "deal_out",
    "down",
    "fill_after_base",
    "french_deck",
    "from_standard_notation",
    "gather",
    "get_game",
    "grid",
    "heights",
    "highest_score",
    "holding",
    "in_order",
    "jokers_wild",
    "letter_deck",
    "list_games",
    "looks_at",
    "matching",
    "moves_for_click",
    "moves_for_drag",
    "none_of",
    "observe",
    "one_way",
    "only",
    "onto",
    "outranked",
    "overlapping",
    "pairs",
    "pile_keys",
    "player_view",
    "points",
    "pull",
    "pyramid",
    "random_deal_number",
    "ranks_before",
    "redealt",
    "register_game",
    "repack",
    "reshuffle",
    "reverse_pack",
    "rounds",
    "runs",
    "same_rank",
    "send",
    "set_base",
    "sets",
    "shift",
    "sink",
    "spelling",
    "supermove",
    "tallied",
    "tally",
    "targets",
    "throw_out",
    "to_fc_solve",
    "to_standard_notation",
    "to_svg",
    "triangle",
    "turn_up",
    "up",
    "up_or_down",
    "when",
]
