"""The duel: its settings, rules, views and results, gathered as a Game."""

from collections.abc import Mapping
from typing import Annotated

import numpy as np
from pydantic import Field

from arena.cards.deck import fill_deck
from arena.cards.shuffling import Shuffling
from arena.compiling.kernel import Array, Record
from arena.config.section import Section, Whole
from arena.errors import counted
from arena.games.banking.ratios import MOMENTS, ratio_from, ratio_moments
from arena.games.describing import phrases, shuffle_in_words
from arena.games.duel import history
from arena.games.duel.layout import TABLE
from arena.games.duel.pack import FULL_COUNTS, PACK
from arena.games.duel.rules import act, redeal, show, start_hand
from arena.games.duel.tracking import DuelTracker
from arena.games.duel.views import DuelOpening, DuelResult, DuelView
from arena.games.game import Game, Rules, Unit
from arena.games.scenes import Finding

CONFIDENCE = 0.9
WINS, GAMES, MATCHES, TIES = 0, 1, MOMENTS, MOMENTS + 1
"""Places in a tally."""
_MOST_GAMES = len(PACK) // 2


class DuelRules(Section):
    matches: Annotated[Whole, Field(ge=1, le=1_000_000)] = 1
    """Matches in a sitting."""


class DuelSettings(Section):
    rules: DuelRules = Field(default_factory=DuelRules)
    shuffling: Shuffling = Field(default_factory=Shuffling)


class Duel(Game[DuelSettings]):
    name = "duel"
    public_endings = True
    summary = "Blackjack for two, with one hidden card each, until 224 cards run out."
    seats = range(2, 3)
    default_seats = 2
    usual_bot = "counter"
    panel = ("threshold", "counter")
    settings_type = DuelSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, knowledge = redeal, staticmethod(history.knowledge)
    tracker = DuelTracker
    view_type = DuelView
    opening_type = DuelOpening
    result_type = DuelResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    narrate, scene = staticmethod(history.narrate), staticmethod(history.scene)

    def set_table(self, table: Record, settings: DuelSettings, seats: int) -> None:
        fill_deck(table["deck"], PACK)
        settings.shuffling.write(table["deck"])
        table["spot"]["shoe"], table["matches"] = FULL_COUNTS, settings.rules.matches

    def rules_in_words(self, settings: DuelSettings) -> str:
        return phrases(
            f"{counted(settings.rules.matches, 'match')} a sitting", shuffle_in_words(settings.shuffling)
        )

    def unit(self, settings: DuelSettings) -> Unit:
        return Unit("wins less losses per 100 games", 100)

    def sitting_hands(self, settings: DuelSettings) -> int:
        """As many as the cards could last. They run out sooner, and that ends the sitting."""
        return _MOST_GAMES * settings.rules.matches

    def allows_duplicate(self, settings: DuelSettings) -> bool:
        return False

    def tally(self, tables: Array) -> Array:
        wins = tables["wins"]
        games, matches = (tables[name][:, None].repeat(2, axis=1) for name in ("games", "matches_begun"))
        counts = np.stack([matches, games - wins - wins[:, ::-1]], axis=-1)
        return np.concatenate([ratio_moments(wins, games), counts], axis=-1)

    def findings(self, settings: DuelSettings, tallies: Mapping[str, Array]) -> list[Finding]:
        rows = []
        for name, tally in tallies.items():
            matches, games, wins, ties = map(int, tally[[MATCHES, GAMES, WINS, TIES]])
            chance = ratio_from(tally[:MOMENTS], CONFIDENCE)
            rows.append(
                {"name": name, "matches": matches, "games": games, "games_won": wins, "games_tied": ties}
                | {"wins": chance.value, "low": chance.low, "high": chance.high}
            )
        return [
            Finding(
                "games_won", "Games won, and the chance of winning in percent, with its 90% interval", rows
            )
        ]


GAME = Duel()
