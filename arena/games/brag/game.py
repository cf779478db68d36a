"""Brag: its settings, rules, views and results, gathered as a Game."""

from arena.cards.brag import rank_hands
from arena.cards.deck import fill_deck
from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Record
from arena.compiling.pointers import address_of
from arena.errors import counted
from arena.games.betting.base import BettingGame
from arena.games.betting.describing import stacks_in_words
from arena.games.betting.knowledge import shown_down
from arena.games.betting.risk import effective_stack
from arena.games.brag import history
from arena.games.brag.layout import TABLE
from arena.games.brag.rules import act, redeal, show, start_hand
from arena.games.brag.settings import BragSettings
from arena.games.brag.tracking import BragTracker
from arena.games.brag.views import BragOpening, BragResult, BragView
from arena.games.describing import bet_range, phrases, shuffle_in_words
from arena.games.equity import load_usual_brag_ranking
from arena.games.game import Knowledge, Rules, Unit
from arena.games.table import MAX_SEATS


class Brag(BettingGame[BragSettings]):
    name = "brag"
    summary = "Three-card brag, by Bell's rules or the traditional ones."
    seats = range(2, MAX_SEATS + 1)
    default_seats = 4
    usual_bot, sparring_bots = "rounds", ("brag-adaptive",)
    model_bots = ("brag-solved",)
    panel = ("caller", "raiser", "rounds", "position", "pot-odds", "bluffer", "sized-threshold", *model_bots)
    styles = "brag"
    tracker = BragTracker
    settings_type = BragSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, deals_in_private = redeal, True
    pointers = ("ranking",)
    view_type = BragView
    opening_type = BragOpening
    result_type = BragResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    narrate, scene = staticmethod(history.narrate), staticmethod(history.scene)

    def load(self) -> None:
        load_usual_brag_ranking()

    def most_at_risk(self, settings: BragSettings) -> int:
        return min(effective_stack(settings.betting), settings.betting.longest_hand)

    def set_table(self, table: Record, settings: BragSettings, seats: int) -> None:
        betting = settings.betting
        fill_deck(table["deck"], range(DECK_SIZE))
        settings.shuffling.write(table["deck"])
        betting.write_stacks(table["spot"]["betting"], table["stakes"], betting.ante)
        table["stakes"]["antes"] = betting.ante
        table["stakes"]["min_bet"] = betting.min_bet
        table["spot"]["traditional"] = betting.structure == "traditional"
        table["deal_blind"] = betting.start_blind
        table["rounds"] = betting.rounds
        table["limit"] = betting.max_bet or 0
        table["spot"]["wild"] = sum(1 << card for card in settings.rules.ranking.wild)
        table["ranking"] = address_of(rank_hands(settings.rules.ranking))  # its cache keeps it in memory

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        own = [] if table["spot"]["blind"] >> seat & 1 else [seat]
        return Knowledge(table["holes"][[*own, *shown_down(table["spot"]["betting"])]].ravel().tolist())

    def rules_in_words(self, settings: BragSettings) -> str:
        betting, rules = settings.betting, settings.rules
        return phrases(
            "Bell's rules" if betting.structure == "bell" else "traditional rules",
            f"ante {betting.ante:,}",
            bet_range(betting.min_bet, betting.max_bet),
            f"up to {counted(betting.rounds, 'round')}",
            betting.start_blind and "starting blind",
            stacks_in_words(betting),
            rules.wild and f"{' and '.join(rules.wild)} wild",
            rules.ace_two_three == "lowest" and "A-2-3 lowest",
            shuffle_in_words(settings.shuffling),
        )

    def unit(self, settings: BragSettings) -> Unit:
        return Unit("antes per 100 hands", 100 / settings.betting.ante)


GAME = Brag()
