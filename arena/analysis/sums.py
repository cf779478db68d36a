"""Adds up noted hands by bot and by part, in independent blocks of rounds."""

import numpy as np

from arena.analysis.steps import BLOCK, Steps
from arena.analysis.traced_job import AGAINST, TracedJob
from arena.compiling.kernel import Array
from arena.games.choices import ChoiceNames
from arena.games.tracking import UNKNOWN, Split

BLOCKS = 40
AMOUNT, COUNT = range(2)
OVERALL, OPPONENT, FREQUENCY = "overall", "opponent", "frequency"


class Sums:
    """Each split has an array by slot, block and part, of chips and hands; or of times and chances.

    Each bot that is asked about has a slot, and the last slot is for all the others.
    """

    def __init__(self, slots: int, names: list[str], seats: int, sittings_a_round: int) -> None:
        """`names` are those of the opponents. With none, there is no split by opponent."""
        self._slots, self._names, self._seats, self._sittings_a_round = slots, names, seats, sittings_a_round
        self.splits: dict[str, Split] = {}
        self.arrays: dict[str, Array] = {}
        self.choice_names = ChoiceNames([], [], [], [])
        self._steps = [Steps.added([])]
        """Their blocks are numbered on from slot to slot."""

    def add(self, noted: TracedJob, slot_of_player: Array) -> None:
        job, ends = noted.job, noted.hands.ends
        sittings = job.first_sitting + np.arange(len(job.lineups)) if job.streams is None else job.streams
        by_seat = (
            slot_of_player[job.lineups] * BLOCKS + (sittings // self._sittings_a_round % BLOCKS)[:, None]
        )
        cells, won = by_seat[ends["place"], ends["seat"]], ends["code"].astype(float)
        self._add(Split(OVERALL, ["all hands"], np.zeros(len(ends), np.int64)), cells, won)
        for split in noted.splits:
            self._add(split._replace(part_of=np.where(ends["dealt"], split.part_of, UNKNOWN)), cells, won)
        if self._names:
            self._add_opponents(noted, by_seat, won)
        self._add_steps(noted, cells)
        frequencies = noted.tracker.frequencies(noted.hands)
        for index, each in enumerate(frequencies):
            split = Split(
                FREQUENCY, [each.name for each in frequencies], np.where(each.chances, index, UNKNOWN)
            )
            self._add(split, cells, each.times, each.chances)

    def of(self, slot: int, blocks: int) -> dict[str, Array]:
        return {name: sums[:, slot, :blocks] for name, sums in self.arrays.items()}

    def of_all_but(self, slot: int, blocks: int) -> dict[str, Array]:
        rest = {
            name: np.delete(sums, slot, axis=1).sum(axis=1)[:, :blocks] for name, sums in self.arrays.items()
        }
        if self._seats > 2:  # the field's figure would leave out that opponent's own seat
            rest[OPPONENT][:] = 0
        return rest

    def steps_of(self, slot: int) -> Steps:
        steps = self._all_steps()
        return steps.folded(BLOCKS, steps.keys[:, BLOCK] // BLOCKS == slot)

    def steps_of_all_but(self, slot: int) -> Steps:
        steps = self._all_steps()
        return steps.folded(BLOCKS, steps.keys[:, BLOCK] // BLOCKS != slot)

    def _add_steps(self, noted: TracedJob, cells: Array) -> None:
        self.choice_names, owners = noted.choices.names, noted.hands.owners
        self._steps.append(Steps.of(noted.choices, owners, cells[owners]))
        total, *recent = (len(each.keys) for each in self._steps)
        if sum(recent) > total:  # after every job, it would take longer than the play
            self._all_steps()

    def _all_steps(self) -> Steps:
        if len(self._steps) > 1:
            self._steps = [Steps.added(self._steps)]
        return self._steps[0]

    def _add_opponents(self, noted: TracedJob, by_seat: Array, won: Array) -> None:
        """A hand counts once for each other bot at the table."""
        lineups, ends = noted.job.lineups, noted.hands.ends
        seats = np.ravel_multi_index((ends["place"], ends["seat"]), lineups.shape)
        chips, hands = (np.bincount(seats, weights, lineups.size) for weights in (won, None))
        parts, met = [AGAINST + name for name in (*self._names, "a substitute")], [lineups]
        for step in range(1, lineups.shape[1]):
            others = np.roll(lineups, step, axis=1)
            index = np.where((others == met).any(axis=0), UNKNOWN, others)
            self._add(Split(OPPONENT, parts, index.ravel()), by_seat.ravel(), chips, hands)
            met.append(others)

    def _add(self, split: Split, cells: Array, amounts: Array, counts: Array | None = None) -> None:
        if split.name not in self.splits:
            self.splits[split.name] = split._replace(part_of=np.zeros(0))
            self.arrays[split.name] = np.zeros((2, self._slots, BLOCKS, len(split.parts)))
        known = np.flatnonzero(split.part_of != UNKNOWN)
        places, sums = cells[known] * len(split.parts) + split.part_of[known], self.arrays[split.name]
        np.add.at(sums[AMOUNT].reshape(-1), places, amounts[known].astype(float))
        np.add.at(sums[COUNT].reshape(-1), places, 1.0 if counts is None else counts[known].astype(float))
