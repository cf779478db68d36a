"""What a game in a user's own file builds on. See docs/how-to/add-a-game.md."""

from arena.cards.deck import draw, fill_deck, fresh_deck, set_aside, shuffle, stack_deck
from arena.cards.notation import Card, parse_cards, spell
from arena.compiling.kernel import Record, inlined, kernel, layout
from arena.compiling.record_views import stored
from arena.config.section import Section
from arena.games.actions import ACCEPTED, CLOSED, ILLEGAL, SAFE, Action, action_kind
from arena.games.betting.actions import CALL, CALLS, FOLD, FOLDS, RAISE, RAISES
from arena.games.game import Game, Knowledge, Rules, Transcript, Unit
from arena.games.scenes import Finding, Place, Scene, result_line
from arena.games.table import COMMON_FIELDS, NOBODY, table_layout
from arena.games.variants.hand import Hand
from arena.games.variants.twist import Hidden, Private, Public, Twist, sealed_choice
from arena.games.views import Decision, Result, Seated

__all__ = [
    "ACCEPTED",
    "CALL",
    "CALLS",
    "CLOSED",
    "COMMON_FIELDS",
    "FOLD",
    "FOLDS",
    "ILLEGAL",
    "NOBODY",
    "RAISE",
    "RAISES",
    "SAFE",
    "Action",
    "Card",
    "Decision",
    "Finding",
    "Game",
    "Hand",
    "Hidden",
    "Knowledge",
    "Place",
    "Private",
    "Public",
    "Record",
    "Result",
    "Rules",
    "Scene",
    "Seated",
    "Section",
    "Transcript",
    "Twist",
    "Unit",
    "action_kind",
    "draw",
    "fill_deck",
    "fresh_deck",
    "inlined",
    "kernel",
    "layout",
    "parse_cards",
    "result_line",
    "sealed_choice",
    "set_aside",
    "shuffle",
    "spell",
    "stack_deck",
    "stored",
    "table_layout",
]
