"""Leduc hold'em: its settings, rules, views and results, gathered as a Game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from arena.cards.deck import fill_deck, stack_deck
from arena.cards.notation import parse_cards, spell
from arena.compiling.kernel import Record
from arena.config.section import Section
from arena.games.actions import Action
from arena.games.betting.history import (
    betting_scene,
    last_move_in_words,
    narrate_betting,
    restore_betting,
    transcribe_betting,
)
from arena.games.betting.knowledge import cards_seen
from arena.games.betting.risk import poker_risk
from arena.games.betting.settings import PokerBetting
from arena.games.game import Game, Knowledge, Rules, Transcript, Unit
from arena.games.leduc.layout import PACK, SEATS, TABLE
from arena.games.leduc.ranking import FIGURES, SHARED_CARDS, hand_class
from arena.games.leduc.rules import ADJUSTMENTS, act, redeal, show, start_hand
from arena.games.leduc.tracking import LeducTracker
from arena.games.leduc.views import LeducOpening, LeducResult, LeducView
from arena.games.scenes import Scene


class LeducBetting(PokerBetting):
    """Limit betting over two rounds."""

    streets: ClassVar[int] = 2


BETTING = LeducBetting(blinds=[], ante=1, bets=[2, 4], max_bets_per_street=[2], stack=[100])


class LeducSettings(Section):
    """Leduc has no settings: it is a yardstick, and its published figures hold for these stakes."""


class Leduc(Game[LeducSettings]):
    """The two-player game of Southey and others (2005), as OpenSpiel deals it."""

    name = "leduc"
    public_endings = True
    summary = "Leduc hold'em: six cards, an ante of 1, and two rounds with bets of 2 and 4."
    seats = range(SEATS, SEATS + 1)
    default_seats = SEATS
    usual_bot = "threshold"
    panel = ("caller", "raiser", "random", "threshold", "leduc-bred")
    styles = "poker"
    shared_cards = SHARED_CARDS
    tracker = LeducTracker
    settings_type = LeducSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, deals_in_private = redeal, True
    most_moves = 8
    view_type = LeducView
    opening_type = LeducOpening
    result_type = LeducResult
    adjustments = ADJUSTMENTS

    def set_table(self, table: Record, settings: LeducSettings, seats: int) -> None:
        fill_deck(table["deck"], PACK)
        BETTING.write(table["spot"]["betting"], table["stakes"])

    def rules_in_words(self, settings: LeducSettings) -> str:
        return "ante 1, bets of 2 and then 4, up to two bets a round"

    def unit(self, settings: LeducSettings) -> Unit:
        return BETTING.unit

    def most_at_risk(self, settings: LeducSettings) -> int:
        return poker_risk(BETTING)

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        betting = table["spot"]["betting"]
        board = table["spot"]["board"][: betting["street"]]
        return Knowledge([*cards_seen(betting, table["holes"], seat), *board.tolist()])

    def transcribe(self, table: Record) -> Transcript:
        return transcribe_betting(table, table["holes"].tolist(), board=_board(table))

    def restore(self, table: Record, deal: dict[str, Any]) -> None:
        stack_deck(table["deck"], [*restore_betting(table, deal), *parse_cards(deal["board"])])

    def narrate(self, table: Record, names: Sequence[str]) -> list[str]:
        return narrate_betting(
            table,
            names,
            lambda seat: spell(table["holes"][seat].tolist()),
            ["Round 1", f"Round 2, {_board(table)}"][: 1 + table["spot"]["board_count"]],
            lambda seat: hand_class(table["values"][seat]),
        )

    def tell_action(self, table: Record, view: Any, action: Action, is_private: bool) -> str:
        return last_move_in_words(table)

    def scene(self, table: Record) -> Scene:
        def holding(seat: int) -> tuple[str, float]:
            (card,) = table["holes"][seat].tolist()
            return spell([card]), float(FIGURES[card, table["spot"]["board"][0], 0])

        return betting_scene(table, holding, _board(table))


def _board(table: Record) -> str:
    return spell(table["spot"]["board"][: table["spot"]["board_count"]].tolist())


GAME = Leduc()
