"""A finished competition's tables, as rows in the game's own unit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from arena.compiling.kernel import Array
from arena.ranking.intervals import finite, interval, margin, possible_ranks
from arena.ranking.nash import nash_averages, nash_ranks
from arena.ranking.round_sums import HANDS, RAW, SCORE
from arena.ranking.stage import Stage
from arena.runs.storage.database import Row
from arena.runs.storage.pairs import Pairs

_HISTORY_POINTS = 128
_MAX_PAIRED = 300
_BASIC_COLUMNS = ("rank", "name", "hands", "mean", "low", "high", "faults")


def style_of(records: Array) -> dict[str, float]:
    """How one player played, in percent, from any number of its public records."""
    record = {field: int(records[field].sum()) for field in records.dtype.names or ()}
    hands, decisions = max(record["hands"], 1), max(record["decisions"], 1)
    return {
        "enters": 100 * record["entered"] / hands,
        "raises": 100 * record["raises"] / decisions,
        "folds": 100 * record["folds"] / decisions,
        "shows_down": 100 * record["showdowns"] / hands,
    }


@dataclass
class Standings:
    """The leaderboard, pairs, styles and history that the stages add up to."""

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

    @property
    def challenger(self) -> str | None:
        """A gauntlet's first bot, where it is compared with each other one at their shared tables."""
        if self.stages and self.stages[0].has_challenger:
            return self.names[self.stages[0].entrants[0]]
        return None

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
        estimate, raw, comparison = stage.estimate(), stage.estimate(RAW), stage.comparison()
        margins, raw_margins = estimate.margins(stage.alpha), raw.margins(stage.alpha)
        rows = []
        for rank, place in enumerate(comparison.order[np.isin(comparison.order, places)], above + 1):
            player = stage.entrants[place]
            hands = int(stage.ledger.totals["hands"][player])
            row: Row = {"rank": rank, "name": self.names[player], "hands": hands}
            row |= interval(estimate.means[place], margins[place], self.scale)
            row["faults"] = sum(int(each.ledger.totals["faults"][player]) for each in self.stages)
            row |= possible_ranks(comparison.leads, place)
            if stage.removes_luck:
                row |= interval(raw.means[place], raw_margins[place], self.scale, "raw_")
                variance = estimate.seen_variances[place]
                row["luck_gain"] = finite(raw.seen_variances[place] / variance) if variance else None
            if self.nash and len(self.stages) == 1:
                row |= {key: values[place].item() for key, values in self.nash.items()}
            rows.append(row)
        return rows

    @cached_property
    def nash(self) -> dict[str, Array]:
        """Only for two seats, and only once every pair has met."""
        first = self.stages[0]
        payoffs = np.where(np.eye(len(first.entrants), dtype=bool), 0, first.head_to_head().means)
        heads_up = first.timetable.schedule.seats == 2 and not self.against_house
        if not heads_up or len(payoffs) < 3 or np.isnan(payoffs).any():
            return {}
        weights, ratings = nash_averages((payoffs - payoffs.T) / 2)
        return {"nash_rank": nash_ranks(ratings), "nash_rating": ratings * self.scale, "nash_weight": weights}

    @cached_property
    def pairs(self) -> list[Row]:
        return self.pair_arrays.rows()

    @cached_property
    def pair_arrays(self) -> Pairs:
        """For each ordered pair, in the last stage that both reached: the gap, and their head-to-head."""
        names = [row["name"] for row in self._ranked[:_MAX_PAIRED]]
        if self.challenger and self.challenger not in names:
            names.append(self.challenger)
        pairs, rows = Pairs.blank(names, self.scale), {name: row for row, name in enumerate(names)}
        for stage in self.stages:
            entrants = [self.names[player] for player in stage.entrants]
            places = [place for place, name in enumerate(entrants) if name in rows]
            targets = [rows[entrants[place]] for place in places]
            source, target = np.ix_(places, places), np.ix_(targets, targets)
            comparison, met = stage.comparison(), stage.head_to_head()
            pairs.leads[target], pairs.gaps[target] = comparison.leads[source], comparison.gaps[source]
            pairs.gap_margins[target] = comparison.margins[source]
            pairs.hands[target], pairs.means[target] = met.hands[source], met.means[source]
            pairs.margins[target] = margin(met.variances[source], met.meetings[source], stage.alpha)
        return pairs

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
        timed = int(totals["timed"].sum())
        return {
            "name": name,
            **style_of(totals["record"]),
            "decisions": int(totals["record"]["decisions"].sum()),
            "microseconds": max(int(totals["timed_nanoseconds"].sum()), 0) / timed / 1000 if timed else None,
            "adjusted": int(totals["adjusted"].sum()),
            "faults": int(totals["faults"].sum()),
        }

    @property
    def learning(self) -> dict[str, list[Row]]:
        """By the table's name, for the bots of the last stage that adapt."""
        curves: list[Row] = []
        changes: list[Row] = []
        for stage in self.stages[-1:]:
            if stage.learning:
                hands, at_risk = stage.timetable.hands, float(stage.at_risk(RAW).max())
                curves, changes = stage.learning.tables(self.names, hands, at_risk, self.scale, stage.alpha)
        return {"learning": changes, "learning_curves": curves}

    @property
    def history(self) -> list[Row]:
        """Each player's running mean, at evenly spaced points of each stage."""
        rows = []
        for number, stage in enumerate(self.stages, 1):
            running = stage.ledger.blocks.cumsum(axis=0)
            points = np.unique(np.linspace(0, len(running) - 1, _HISTORY_POINTS).round().astype(int))
            for player in stage.entrants:
                row = {"stage": number, "name": self.names[player]}
                for hands, score in running[points, player][:, [HANDS, SCORE]].tolist():
                    rows.append(row | {"hands": int(hands), "mean": score / hands * self.scale})
        return rows
