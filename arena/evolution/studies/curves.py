"""Learning curves that can be compared: every variant's leaders against the first variant's field."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from arena.config.document import open_config
from arena.evolution.config import EvolutionConfig
from arena.evolution.evolve import prepare
from arena.evolution.genome import Genome
from arena.evolution.judging.tracking import ProgressTracker
from arena.ranking.intervals import ALPHA, Estimate, interval
from arena.runs.plan import make_plan
from arena.runs.session import open_session
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import scratch_folder


def measure_curve(
    first: dict[str, Any], own_pool: Sequence[Row], leaders: dict[int, Genome], history: Sequence[Row]
) -> list[Row]:
    """Measures a variant's leaders as an evolution of the `first` config would measure its own.

    Its own measurements can't be compared, since a variant changes the field, the rules or the tables.
    """
    entries = sorted({leader.spec for leader in leaders.values()})
    guests = [own_pool[entry] | {"count": 1, "evolve": False} for entry in entries]
    config = first | {"pool": [*first["pool"], *guests]}
    # No leaderboard is played, so the guests mustn't upset its budget or its size.
    config["tournament"] = {"sandbox": first["tournament"]["sandbox"]}
    config["evolution"] = first["evolution"] | {"leaderboard": "champion"}
    scheme = prepare(make_plan(open_config(config), EvolutionConfig))
    tracker = ProgressTracker(scheme)
    for evening, leader in leaders.items():
        scheme.leader = copy.copy(leader)
        scheme.leader.spec = len(first["pool"]) + entries.index(leader.spec)
        tracker.add_leader(evening)
    with scratch_folder() as folder, open_session(scheme.plan, "evolution", folder, 1) as session:
        tracker.measure(session)
    hands = list(accumulate(row["hands"] for row in history))
    return [
        {"evening": row["evening"], "hands": hands[row["evening"] - 1]}
        | {key: row[key] for key in ("mean", "low", "high")}
        for row in tracker.measured
    ]


def mean_curves(curves: Sequence[Row], variants: Sequence[int]) -> list[Row]:
    """Of these variants, over the replicates in which all of them have a curve."""
    points: dict[int, dict[int, dict[int, Row]]] = {each: defaultdict(dict) for each in variants}
    for row in curves:
        if row["variant"] in points:
            points[row["variant"]][row["replicate"]][row["evening"]] = row
    common = sorted(set.intersection(*map(set, points.values())))
    return [row for own in points.values() for row in _mean_curve([own[each] for each in common])]


def _mean_curve(replicates: list[dict[int, Row]]) -> list[Row]:
    """A replicate that has stopped keeps its last figure: to drop it would leave only the slow learners."""
    rows, ends = [], [max(each) for each in replicates]
    for evening in sorted(set().union(*replicates)):
        found = [each.get(min(evening, end)) for each, end in zip(replicates, ends, strict=True)]
        known = [row for row in found if row]
        if len(known) == len(found):
            means = np.array([[row["mean"]] for row in known])
            estimate = Estimate.of(means, np.ones(means.shape))
            rows.append(
                {"name": known[0]["name"], "variant": known[0]["variant"], "evening": evening}
                | {"hands": round(sum(row["hands"] for row in known) / len(known))}
                | interval(estimate.means[0], estimate.margins(ALPHA)[0])
                | {"replicates": len(known), "stopped": sum(end < evening for end in ends)}
            )
    return rows
