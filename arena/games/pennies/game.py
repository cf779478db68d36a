"""Matching pennies: its settings, rules, views and results, gathered as a Game."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, Record
from arena.config.section import Section
from arena.games.actions import Action
from arena.games.game import Game, Knowledge, Rules, Transcript, Unit
from arena.games.pennies.actions import HEADS, PICKS_HEADS, PICKS_TAILS, TAILS
from arena.games.pennies.layout import MATCHER, OTHER, STRETCH_ENDS, TABLE
from arena.games.pennies.rules import act, redeal, show, start_hand
from arena.games.pennies.views import PenniesOpening, PenniesResult, PenniesView, letters, side
from arena.games.scenes import Finding, Place, Scene, result_line, winners_first
from arena.games.table import NOBODY

_ROLES = ("wants a match", "wants a difference")
_HISTORIES = ("matcher_picks", "other_picks")
_STRETCHES = [
    *(f"{start + 1}_to_{end}" for start, end in pairwise((0, *STRETCH_ENDS))),
    f"after_{STRETCH_ENDS[-1]}",
]


class PenniesSettings(Section):
    """Pennies has no settings."""


class Pennies(Game[PenniesSettings]):
    name = "pennies"
    public_endings = True
    summary = "Matching pennies: a game of nothing but reading the opponent."
    seats = range(2, 3)
    default_seats = 2
    usual_bot = "recogniser"
    panel = ("coin", "repeater", "win-stay-lose-shift", "habits", "recogniser")
    settings_type = PenniesSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal = redeal
    secret_actions = ((HEADS, TAILS),)
    view_type = PenniesView
    opening_type = PenniesOpening
    result_type = PenniesResult

    def set_table(self, table: Record, settings: PenniesSettings, seats: int) -> None:
        """There are no cards, and nothing to set."""

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        over = table["spot"]["to_act"] == NOBODY
        return Knowledge([], (int(table["hidden_pick"]), int(table["spot"]["won"][seat])) if over else ())

    def rules_in_words(self, settings: PenniesSettings) -> str:
        return "a penny a play"

    def unit(self, settings: PenniesSettings) -> Unit:
        return Unit("pennies per 100 plays", 100)

    def sitting_hands(self, settings: PenniesSettings) -> int:
        return STRETCH_ENDS[-1]

    def transcribe(self, table: Record) -> Transcript:
        view = table["spot"]
        earlier = [letters(_actions(view[name][: view["remembered"]])) for name in _HISTORIES]
        picks = list(enumerate(_actions(view["shown"])))
        return Transcript(int(view["hand"]), {"earlier": earlier}, picks, view["won"][:2].tolist())

    def restore(self, table: Record, deal: dict[str, Any]) -> None:
        view = table["spot"]
        view["remembered"] = len(deal["earlier"][MATCHER])
        for name, picks in zip(_HISTORIES, deal["earlier"], strict=True):
            view[name][: view["remembered"]] = [
                (PICKS_HEADS, PICKS_TAILS)["HT".index(each)] for each in picks
            ]

    def scene(self, table: Record) -> Scene:
        picks = _actions(np.array([table["hidden_pick"], table["spot"]["shown"][OTHER]]))
        notes = [
            f"{side(pick)}, {role}" if pick.code else role for pick, role in zip(picks, _ROLES, strict=True)
        ]
        return Scene([Place("", note) for note in notes], caption=f"Play {table['spot']['hand'] + 1}")

    def narrate(self, table: Record, names: Sequence[str]) -> list[str]:
        view = table["spot"]
        picks = zip(names, _ROLES, _actions(view["shown"]), strict=True)
        return [
            *(f"  {name} {role}, and picks {side(pick)}" for name, role, pick in picks),
            result_line(winners_first(names, view["won"].tolist())),
        ]

    def tell_action(self, table: Record, view: Any, action: Action, is_private: bool) -> str:
        return "picks a side" if is_private else f"picks {side(action)}"

    def tally(self, tables: Array) -> Array:
        wins = tables["wins"]
        return np.concatenate([wins, wins + wins[:, ::-1]], axis=-1)

    def findings(self, settings: PenniesSettings, tallies: Mapping[str, Array]) -> list[Finding]:
        rows = []
        for name, tally in tallies.items():
            counts = zip(_STRETCHES, *tally.reshape(2, -1).tolist(), strict=True)
            rows.append(
                {"name": name} | {plays: 100 * won / played for plays, won, played in counts if played}
            )
        return [Finding("plays_won", "Plays won, in percent, by their place in the sitting", rows)]


def _actions(codes: Array) -> list[Action]:
    return [Action(code) for code in codes.tolist()]


GAME = Pennies()
