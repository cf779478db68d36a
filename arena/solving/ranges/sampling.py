"""Samples boards and lines up to one street, and adds up what an exact reply gains from there on."""

from functools import partial

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.dealer.jobs import Setup
from arena.games.betting.layout import MAX_STREETS
from arena.hosts.global_generators import globals_seeded
from arena.runs.training import Threads, Trainer
from arena.solving.ranges.advice import TALLY, Advice
from arena.solving.ranges.asking import SCORING, Asker, Range, Strategy
from arena.solving.ranges.best_reply import BestReply
from arena.solving.ranges.boards import Boards
from arena.solving.ranges.lines import Line

_BATCHES = 32
BOARDS_A_STEP = 8


class SampledGains(Trainer):
    """Boards come in pairs, one for each position. The gains of `streets` are kept, in chips a hand."""

    def __init__(self, setup: Setup, target: Strategy, base: Strategy, streets: range) -> None:
        self._setup, self._streets = setup, streets
        self._askers = [(Asker(setup, *target), Asker(setup, *base)) for _ in range(BOARDS_A_STEP)]
        self._is_plain = any(asker.bots.needs_python for asker in self._askers[0])
        self.arrays = {
            "pairs": np.zeros(_BATCHES, np.int64),
            "gains": np.zeros(MAX_STREETS),
            "squares": np.zeros(1),
            "tallies": np.zeros((_BATCHES, *TALLY)),
        }

    def step(self, number: int, pool: Threads) -> int:
        """Plain Python bots are asked in this thread, in one order."""
        sample, places = partial(self._sample, number), range(len(self._askers))
        if self._is_plain:
            with globals_seeded(derive(self._setup.seed, "ranges", self._streets.start, number)):
                samples = list(map(sample, places))
        else:
            samples = pool.map(sample, places)
        if [asker for pair in self._askers for asker in pair if asker.bots.found_shared_state()]:
            return self.step(number, pool)
        for one, other in zip(samples[::2], samples[1::2], strict=True):
            batch, gains = self.arrays["pairs"].sum() % _BATCHES, (one[0] + other[0]) / 2
            self.arrays["pairs"][batch] += 1
            self.arrays["gains"] += gains
            self.arrays["squares"] += gains[self._streets].sum() ** 2
            self.arrays["tallies"][batch] += (one[1] + other[1]) / 2
        return len(samples)

    def gains(self) -> dict[int, float]:
        return {street: self.arrays["gains"][street] / self.pairs for street in self._streets}

    @property
    def pairs(self) -> int:
        return int(self.arrays["pairs"].sum())

    def variance(self) -> float:
        """Of the sum of the gains."""
        mean = sum(self.gains().values())
        return max(self.arrays["squares"][0] / self.pairs - mean**2, 0) / (self.pairs - 1)

    def tallies(self) -> Array:
        """The mean of each batch."""
        pairs = self.arrays["pairs"][: self.pairs]
        return self.arrays["tallies"][: self.pairs] / pairs.reshape(-1, *[1] * len(TALLY))

    def close(self) -> None:
        for pair in self._askers:
            for asker in pair:
                asker.bots.close()

    def _sample(self, step: int, place: int) -> tuple[Array, Array]:
        (target, base), street = self._askers[place], self._streets.start
        rng = np.random.default_rng(derive(self._setup.seed, "ranges", street, step, place))
        seat = int(rng.integers(2))
        target.sit_down(seat, int(rng.integers(2**63)))
        base.sit_down(1 - seat, int(rng.integers(2**63)))
        board = rng.choice(target.cards.pack, target.cards.board_sizes[street], replace=False)
        boards = Boards.of(target.cards, board.tolist())
        ranges = {
            seat: target.whole_range(boards, target.samples),
            1 - seat: base.whole_range(boards, [SCORING]),
        }
        line, weight = (
            Line.start(self._setup.ruleset, (seat + place) % 2),
            1 / _joint_chance(*ranges.values()),
        )
        reply, advice = BestReply(target, base), Advice(seat, self._streets)
        while line.view.street < street:
            acting = line.view.seat
            parts = (target if acting == seat else base).split(line, ranges[acting])
            odds = np.array([_odds(each, part, ranges[1 - acting]) for each, part in parts.items()])
            if odds.sum() <= 0:
                return reply.gains, advice.tally
            drawn = rng.choice(len(odds), p=odds / odds.sum())
            line, ranges[acting] = list(parts.items())[drawn]
            weight *= odds.sum() / odds[drawn]
        tree, _ = reply.solve(line, ranges[seat], ranges[1 - seat])
        advice.add(tree, ranges[1 - seat].chances(SCORING), weight)
        return weight * reply.gains, advice.tally


def _odds(line: Line, part: Range, other: Range) -> float:
    """A line is drawn by its chance and by its pot, since more can be gained in a large one."""
    if line.over or not min(line.view.stacks):
        return 0
    return max(_joint_chance(part, other), 0) * (line.view.pot + line.view.to_call)


def _joint_chance(one: Range, other: Range) -> float:
    return float((one.chances(SCORING) * other.boards.opposed(other.chances(SCORING))).sum())
