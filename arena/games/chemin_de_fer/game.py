"""Chemin-de-fer: its settings, rules, views and results, gathered as a Game."""

import math
from collections.abc import Mapping

import numpy as np

from arena.cards.deck import fill_deck
from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Array, Record
from arena.games.banking.limits import ADJUSTMENTS, write_limits
from arena.games.banking.ratios import MOMENTS, ratio_from, ratio_moments
from arena.games.chemin_de_fer import history
from arena.games.chemin_de_fer.layout import MOST_CARDS, ROLES, TABLE
from arena.games.chemin_de_fer.redealing import redeal
from arena.games.chemin_de_fer.rules import act, show, start_hand, value_of
from arena.games.chemin_de_fer.settings import CheminSettings
from arena.games.chemin_de_fer.tracking import CheminTracker
from arena.games.chemin_de_fer.views import CheminOpening, CheminResult, CheminView
from arena.games.describing import bet_range, phrases, shuffle_in_words
from arena.games.game import Game, Rules, Unit
from arena.games.scenes import Finding


class CheminDeFer(Game[CheminSettings]):
    name = "chemin-de-fer"
    public_endings = True
    summary = "Baccarat for two, in which the player chooses on 5 and the banker always."
    seats = range(2, 3)
    default_seats = 2
    usual_bot = "optimal"
    panel = ("always-draw", "never-draw", "optimal")
    settings_type = CheminSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, knowledge = redeal, staticmethod(history.knowledge)
    tracker = CheminTracker
    view_type = CheminView
    opening_type = CheminOpening
    result_type = CheminResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    narrate, scene = staticmethod(history.narrate), staticmethod(history.scene)
    adjustments = ADJUSTMENTS

    def check_seats(self, settings: CheminSettings, seats: int) -> None:
        settings.check_shuffling()

    def set_table(self, table: Record, settings: CheminSettings, seats: int) -> None:
        rules = settings.rules
        pack = list(range(DECK_SIZE)) * (1 if rules.replacement else rules.decks)
        fill_deck(table["deck"], pack)
        settings.shuffling.write(table["deck"])
        write_limits(table["spot"], settings.betting)
        table["replacement"] = rules.replacement
        table["full_shoe"] = np.bincount([value_of(card) for card in pack])
        if not rules.full_shoe_each_coup:
            table["cut_card"] = min(math.ceil(rules.penetration * len(pack)), len(pack) - MOST_CARDS + 1)

    def rules_in_words(self, settings: CheminSettings) -> str:
        rules = settings.rules
        return phrases(
            f"{rules.decks} decks",
            "a full shoe each coup" if rules.full_shoe_each_coup else f"{rules.penetration:.0%} dealt",
            bet_range(settings.betting.min_bet, settings.betting.max_bet),
            shuffle_in_words(settings.shuffling),
        )

    def unit(self, settings: CheminSettings) -> Unit:
        return Unit("minimum bets per 100 coups", 100 / settings.betting.min_bet)

    def allows_duplicate(self, settings: CheminSettings) -> bool:
        """Further into a shoe, a third card taken or left changes every later deal."""
        return settings.shuffling.perfect and settings.rules.full_shoe_each_coup

    def tally(self, tables: Array) -> Array:
        scores = tables["scores"]
        counts = np.stack([scores["coups"], scores["wins"], scores["ties"]], axis=-1)
        by_role = np.concatenate([ratio_moments(scores["won"], scores["staked"]), counts], axis=-1)
        return np.concatenate(by_role.transpose(2, 0, 1, 3), axis=-1)

    def findings(self, settings: CheminSettings, tallies: Mapping[str, Array]) -> list[Finding]:
        rows = []
        for name, tally in tallies.items():
            for role, sums in zip(ROLES, tally.reshape(len(ROLES), -1), strict=True):
                coups, wins, ties = sums[MOMENTS:].tolist()
                if coups:
                    edge = ratio_from(sums[:MOMENTS])
                    rows.append(
                        {"name": name, "role": role, "coups": int(coups)}
                        | {"edge": edge.value, "low": edge.low, "high": edge.high}
                        | {"wins": 100 * wins / coups, "ties": 100 * ties / coups}
                    )
        return [Finding("roles", "By role, in percent: the edge on the stakes, with its 95% interval", rows)]


GAME = CheminDeFer()
