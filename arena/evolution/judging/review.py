"""Looks back over a finished evolution, and gives the tables and the words that say how it went."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from arena.evolution.judging.conclusion import BEST_REPLY, UNMEASURED, conclude, on_distance
from arena.evolution.judging.improvement import measure_past, with_genomes
from arena.evolution.judging.race import race_hands
from arena.evolution.judging.snapshots import Snapshot
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster
from arena.runs.session import Session
from arena.runs.storage.database import Database, Row
from arena.runs.storage.states import EvolutionState

MeasureDistance = Callable[[Scheme, Roster], list[Row] | None]
"""What the best reply wins from the roster's players. It is handed in, since solving lies above."""

_RACE_SHARE, _MOST_HANDS = 2, 750_000


@dataclass
class Review:
    """What is stored of it."""

    conclusion: str = UNMEASURED
    curve: list[Row] = field(default_factory=list)
    grid: list[Row] = field(default_factory=list)
    distance: list[Row] = field(default_factory=list)
    measured: dict[str, str] = field(default_factory=dict)
    """Words for the report's captions."""

    def save(self, database: Database) -> None:
        state = EvolutionState(database)
        state.conclusion, state.measured = self.conclusion, self.measured
        database.replace("curve", self.curve)
        database.replace("grid", self.grid)
        database.replace("distance", self.distance)


def review_evolution(
    session: Session,
    scheme: Scheme,
    snapshots: Sequence[Snapshot],
    champion: int,
    measure_distance: MeasureDistance | None,
) -> Review:
    review, unit = Review(), scheme.plan.unit.name
    if len(snapshots) < 2:
        return review
    with session.folder.database() as database:
        hands = min(race_hands(scheme, EvolutionState(database).hands) // _RACE_SHARE, _MOST_HANDS)
    curve, grid = measure_past(session, scheme, snapshots, hands)
    sentences = [conclude(curve, grid, unit, scheme.judged_by_leader)]
    review.curve, review.grid = curve.rows, grid.rows if grid else []
    review.measured = {"against": curve.trial.against, "unit": curve.trial.unit}
    genomes = [*(each.leader for each in snapshots), scheme.pool.genomes[champion]]
    roster = with_genomes(Roster([], []), scheme, genomes)
    distance = measure_distance(scheme, roster) if measure_distance else None
    if distance:
        sentences.append(on_distance(distance, curve.evenings, unit))
        leaders = zip(curve.evenings, distance[:-1], strict=True)
        review.distance = [{"evening": evening, **figures} for evening, figures in leaders]
        review.measured["opponent"] = BEST_REPLY
    review.conclusion = " ".join(sentences)
    return review
