"""Pontoon: its settings, rules, views and results, gathered as a Game."""

from collections.abc import Mapping

import numpy as np

from arena.cards.deck import fill_deck
from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Array, Record
from arena.config.section import KeyProblem
from arena.errors import counted
from arena.games.banking.limits import ADJUSTMENTS, write_limits
from arena.games.banking.ratios import MOMENTS, ratio_from, ratio_moments
from arena.games.describing import bet_range, phrases, shuffle_in_words
from arena.games.game import Game, Rules, Unit
from arena.games.pontoon import history
from arena.games.pontoon.actions import throw_in
from arena.games.pontoon.layout import DEALS, MOST_SEATS, TABLE
from arena.games.pontoon.redealing import redeal
from arena.games.pontoon.rules import act, start_hand
from arena.games.pontoon.settings import PontoonSettings
from arena.games.pontoon.showing import show
from arena.games.pontoon.tracking import PontoonTracker
from arena.games.pontoon.views import PontoonOpening, PontoonResult, PontoonView
from arena.games.scenes import Finding

_RATIOS = (
    ("deals", "rounds"),
    ("dealer_won", "dealer_staked"),
    ("player_won", "player_staked"),
    ("naturals", "rounds"),
)


class Pontoon(Game[PontoonSettings]):
    name = "pontoon"
    public_endings = True
    summary = "Blackjack among friends: cards face down, and a dealer who wins ties until the deal passes."
    seats = range(2, MOST_SEATS + 1)
    default_seats = 4
    usual_bot = "bell"
    panel = ("threshold", "bell")
    settings_type = PontoonSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, knowledge = redeal, staticmethod(history.knowledge)
    secret_actions = ([throw_in(card) for card in range(DECK_SIZE)],)
    tracker = PontoonTracker
    view_type = PontoonView
    opening_type = PontoonOpening
    result_type = PontoonResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    narrate, scene = staticmethod(history.narrate), staticmethod(history.scene)
    adjustments = ADJUSTMENTS

    def check_seats(self, settings: PontoonSettings, seats: int) -> None:
        if settings.rules.stacking and settings.shuffling.perfect:
            raise KeyProblem(
                "rules.stacking", "has no effect under a perfect shuffle; give shuffling.riffles too"
            )

    def set_table(self, table: Record, settings: PontoonSettings, seats: int) -> None:
        rules = settings.rules
        fill_deck(table["deck"], range(DECK_SIZE))
        settings.shuffling.write(table["deck"])
        write_limits(table["spot"], settings.betting)
        table["deal"], table["next_dealer"] = DEALS.index(rules.deal), seats - 1
        table["split_hands"], table["stacking"] = rules.split_hands, rules.stacking

    def rules_in_words(self, settings: PontoonSettings) -> str:
        return phrases(
            bet_range(settings.betting.min_bet, settings.betting.max_bet),
            f"the deal {settings.rules.deal}",
            f"up to {counted(settings.rules.split_hands, 'hand')}",
            settings.rules.stacking and "stacking",
            shuffle_in_words(settings.shuffling),
        )

    def unit(self, settings: PontoonSettings) -> Unit:
        return Unit("minimum bets per 100 rounds", 100 / settings.betting.min_bet)

    def allows_duplicate(self, settings: PontoonSettings) -> bool:
        """Each seat's first two cards, and so the passing of the deal, don't depend on the play."""
        return settings.shuffling.perfect

    def tally(self, tables: Array) -> Array:
        scores = tables["scores"][:, : tables["spot"]["seats"].max(initial=0)]
        return np.stack([scores[name] for ratio in _RATIOS for name in ratio], axis=-1)

    def tally_round(self, tallies: Array) -> Array:
        return ratio_moments(tallies[..., ::2], tallies[..., 1::2]).reshape(*tallies.shape[:-1], -1)

    def findings(self, settings: PontoonSettings, tallies: Mapping[str, Array]) -> list[Finding]:
        rows = []
        for name, tally in tallies.items():
            deals, dealer, player, naturals = map(ratio_from, tally.reshape(-1, MOMENTS))
            rows.append(
                {"name": name, "deals": deals.value}
                | {"dealer_edge": dealer.value, "dealer_low": dealer.low, "dealer_high": dealer.high}
                | {"player_edge": player.value, "naturals": naturals.value}
            )
        return [Finding("roles", "By role, in percent: edges on the first bets, with a 95% interval", rows)]


GAME = Pontoon()
