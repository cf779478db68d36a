"""A finished competition's tables, as rows in the game's own unit."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.ranking.intervals import ALPHA, margin, possible_ranks
from arena.ranking.ledger import (
    HANDS,
    HANDS_BY_SCORE,
    HANDS_SQUARED,
    MEETINGS,
    PAIR_HANDS,
    PAIR_SCORE,
    RAW,
    SCORE,
    SCORE_SQUARED,
)
from arena.ranking.stage import Stage
from arena.storage.database import Row

_HISTORY_POINTS = 128
_MAX_PAIRED = 300
_BASIC_COLUMNS = ("rank", "name", "hands", "mean", "low", "high", "faults")


@dataclass
class Standings:
    stages: Sequence[Stage]
    names: Sequence[str]
    scale: float
    against_house: bool
    disqualified: Mapping[str, str]

    @cached_property
    def leaderboard(self) -> list[Row]:
        """The disqualified come last, with no figures; so does anyone left with nobody to play."""
        ranked = self._ranked
        if not self.disqualified:
            return ranked
        blank = dict.fromkeys(ranked[0] if ranked else _BASIC_COLUMNS) | {"hands": 0, "faults": 0}
        unplayed = [name for name in self.names if not ranked and name not in self.disqualified]
        rows = [*ranked, *(blank | {"name": name, "rank": 1} for name in unplayed)]
        rows += [blank | {"name": name} for name in self.disqualified]
        return [row | {"disqualified": self.disqualified.get(row["name"])} for row in rows]

    @property
    def winner(self) -> str | None:
        player = self.stages[-1].winner() if self.stages else None
        return None if player is None else self.names[player]

    @cached_property
    def _ranked(self) -> list[Row]:
        """Those who lasted longest come first, each with the figures of its own last stage."""
        rows: list[Row] = []
        for number, stage in reversed(list(enumerate(self.stages, 1))):
            placed = {row["name"] for row in rows}
            leaving = [
                place for place, player in enumerate(stage.entrants) if self.names[player] not in placed
            ]
            extra = {"stage": number} if len(self.stages) > 1 else {}
            rows += [row | extra for row in self._stage_rows(stage, leaving, len(rows))]
        return rows

    def _stage_rows(self, stage: Stage, places: list[int], above: int) -> list[Row]:
        estimate, raw = stage.estimate(), stage.estimate(RAW)
        margins, raw_margins, beats = (
            estimate.margins(stage.alpha),
            raw.margins(stage.alpha),
            estimate.beats(stage.alpha),
        )
        rows = []
        for rank, place in enumerate(sorted(places, key=lambda place: -estimate.means[place]), above + 1):
            player = stage.entrants[place]
            row = {
                "rank": rank,
                "name": self.names[player],
                "hands": int(stage.ledger.totals["hands"][player]),
            }
            row |= self._interval("", estimate.means[place], margins[place])
            row["faults"] = sum(int(each.ledger.totals["faults"][player]) for each in self.stages)
            row |= possible_ranks(beats, place)
            if stage.terms.luck_samples:
                row |= self._interval("raw_", raw.means[place], raw_margins[place])
                row["luck_gain"] = (
                    _number(raw.variances[place] / variance)
                    if (variance := estimate.variances[place])
                    else None
                )
            if self.nash and len(self.stages) == 1:
                row |= {key: values[place].item() for key, values in self.nash.items()}
            rows.append(row)
        return rows

    def _interval(self, prefix: str, mean: float, half_width: float) -> Row:
        values = {"mean": mean, "low": mean - half_width, "high": mean + half_width}
        return {prefix + key: _number(value * self.scale) for key, value in values.items()}

    @cached_property
    def head_to_head(self) -> Array:
        """What each entrant won, a hand, at the tables that it shared with each other one. NaN if none."""
        first = self.stages[0]
        sums = first.ledger.pairs[np.ix_(first.entrants, first.entrants)]
        with np.errstate(invalid="ignore"):
            return sums[..., PAIR_SCORE] / sums[..., PAIR_HANDS]

    @cached_property
    def nash(self) -> dict[str, Array]:
        """Only for two seats, and only once every pair has met."""
        first = self.stages[0]
        payoffs = np.where(np.eye(len(first.entrants), dtype=bool), 0, self.head_to_head)
        if (
            first.fixtures.schedule.seats != 2
            or self.against_house
            or len(payoffs) < 3
            or np.isnan(payoffs).any()
        ):
            return {}
        from arena.ranking.nash import nash_averages, nash_ranks  # scipy.optimize is slow to import

        weights, ratings = nash_averages((payoffs - payoffs.T) / 2)
        return {"nash_rank": nash_ranks(ratings), "nash_rating": ratings * self.scale, "nash_weight": weights}

    @cached_property
    def pairs(self) -> list[Row]:
        """For each ordered pair in the first stage: the gap in the totals, and the result when they met."""
        if not self.stages:
            return []
        stage = self.stages[0]
        estimate, sums = stage.estimate(), stage.ledger.pairs[np.ix_(stage.entrants, stage.entrants)]
        beats, met = estimate.beats(stage.alpha), self.head_to_head
        gap_margins = margin(estimate.difference_variances(), len(estimate.residuals), stage.alpha)
        with np.errstate(divide="ignore", invalid="ignore"):
            squares = (
                sums[..., SCORE_SQUARED]
                - 2 * met * sums[..., HANDS_BY_SCORE]
                + met**2 * sums[..., HANDS_SQUARED]
            )
            meetings = sums[..., MEETINGS]
            variances = np.maximum(squares, 0) / sums[..., PAIR_HANDS] ** 2 * meetings / (meetings - 1)
        met_margins = margin(variances, meetings, stage.alpha if stage.terms.until else ALPHA)
        order = np.argsort(-estimate.means, kind="stable")[:_MAX_PAIRED]
        return [
            {"name": self.names[stage.entrants[own]], "other": self.names[stage.entrants[other]]}
            | {"verdict": "better" if beats[own, other] else "worse" if beats[other, own] else "unclear"}
            | self._interval("gap_", estimate.means[own] - estimate.means[other], gap_margins[own, other])
            | {"hands": int(sums[own, other, PAIR_HANDS])}
            | self._interval("", met[own, other], met_margins[own, other])
            for own in order
            for other in order
            if own != other
        ]

    @property
    def tallies(self) -> dict[str, Array]:
        """The game's own numbers for each bot, from the last stage that it reached."""
        last = {
            self.names[each]: stage.ledger.tallies[each] for stage in self.stages for each in stage.entrants
        }
        return {row["name"]: last[row["name"]] for row in self._ranked}

    @property
    def styles(self) -> list[Row]:
        players = {name: player for player, name in enumerate(self.names)}
        return [self._style(row["name"], players[row["name"]]) for row in self._ranked]

    def _style(self, name: str, player: int) -> Row:
        totals = np.array([stage.ledger.totals[player] for stage in self.stages])
        record = {field: int(totals["record"][field].sum()) for field in totals["record"].dtype.names or ()}
        hands, decisions, timed = (
            max(record["hands"], 1),
            max(record["decisions"], 1),
            int(totals["timed"].sum()),
        )
        return {
            "name": name,
            "enters": 100 * record["entered"] / hands,
            "raises": 100 * record["raises"] / decisions,
            "folds": 100 * record["folds"] / decisions,
            "shows_down": 100 * record["showdowns"] / hands,
            "decisions": record["decisions"],
            "microseconds": max(int(totals["timed_nanoseconds"].sum()), 0) / timed / 1000 if timed else None,
            "adjusted": int(totals["adjusted"].sum()),
            "faults": int(totals["faults"].sum()),
        }

    @property
    def history(self) -> list[Row]:
        """Each player's running mean, at evenly spaced points of each stage."""
        rows = []
        for number, stage in enumerate(self.stages, 1):
            running = stage.ledger.blocks.cumsum(axis=0)
            points = np.unique(np.linspace(0, len(running) - 1, _HISTORY_POINTS).round().astype(int))
            rows += [
                {
                    "stage": number,
                    "name": self.names[player],
                    "hands": int(sums[HANDS]),
                    "mean": sums[SCORE] / sums[HANDS] * self.scale,
                }
                for player in stage.entrants
                for sums in running[points, player].tolist()
            ]
        return rows


def _number(value: Any) -> float | None:
    return float(value) if math.isfinite(value) else None
