"""Measures what an exact reply gains on each of the last streets, and where the bot gives that away."""

from contextlib import closing
from dataclasses import dataclass, field, replace

from arena.cards.streams import derive
from arena.dealer.jobs import Setup
from arena.runs.storage.run_folder import RunFolder
from arena.runs.training import Budget, Threads, train
from arena.solving.betting_tree import has_open_sizes
from arena.solving.config import Exploit
from arena.solving.ranges.advice import RangeChanges
from arena.solving.ranges.asking import Strategy
from arena.solving.ranges.boards import is_small
from arena.solving.ranges.sampling import BOARDS_A_STEP, SampledGains
from arena.solving.replies.weaknesses import Changes

_BOARDS, _HANDS_A_BOARD = 400, 75_000
"""For the turn."""
_RIVERS_A_TURN = 20
"""So many times as many boards are sampled for the river, where each takes far less time."""
_RIVER_SHARE, _TURN_SHARE = 0.05, 0.25
"""Of `exploit.seconds`."""
_TRIAL_SHARE = 0.2
_RIVERS_TO_GO_ON = 32
"""A bot that was asked about fewer rivers in their time couldn't be asked about enough turns in theirs."""


@dataclass
class Gains:
    """In chips a hand, over the strategy that is played on the earlier streets."""

    by_street: dict[int, float] = field(default_factory=dict)
    boards: dict[int, int] = field(default_factory=dict)
    variances: list[tuple[float, int]] = field(default_factory=list)
    """Of each independent part, with its number of samples."""
    changes: list[Changes] = field(default_factory=list)
    lacked_time: bool = False
    """Whether the turn was left out for that."""


class _Stages:
    """Each has boards of its own, so that the cheap river is sampled far more often than the turn."""

    def __init__(
        self, setup: Setup, target: Strategy, base: Strategy, folder: RunFolder, pool: Threads, name: str
    ) -> None:
        self._strategies, self._setup, self._folder, self._pool = (target, base), setup, folder, pool
        self._name, self.gains = name, Gains()

    def add(self, streets: range, budget: Budget) -> int:
        """Returns the number of boards that it had time for."""
        where = self._setup.ruleset.game.view_type._street_in_words(streets.start)  # type: ignore[attr-defined]
        with closing(SampledGains(self._setup, *self._strategies, streets)) as sampled:
            name, label = f"{self._name}-{streets.start}", f"Working out a reply {where}"
            boards = train(sampled, budget, self._pool, self._folder, name, label).work
        self.gains.by_street |= sampled.gains()
        self.gains.boards |= dict.fromkeys(streets, boards)
        self.gains.variances.append((sampled.variance(), sampled.pairs))
        self.gains.changes.append(RangeChanges(sampled.tallies()))
        return boards


def measure_gains(
    setup: Setup,
    target: Strategy,
    base: Strategy,
    config: Exploit,
    folder: RunFolder,
    pool: Threads,
    trial: str | None = None,
) -> Gains:
    """A trial is shorter, and has a name. All trials share their boards, which aren't the figure's."""
    share = _TRIAL_SHARE if trial else 1
    if trial:
        setup = replace(setup, seed=derive(setup.seed, "trial"))
    cards = setup.ruleset.game.shared_cards
    stages = _Stages(setup, target, base, folder, pool, trial or "ranges")
    assert cards is not None
    last = len(cards.board_sizes) - 1
    turns = config.boards or (min(config.hands // _HANDS_A_BOARD, _BOARDS) if config.hands else _BOARDS)
    turns, seconds = max(int(turns * share), BOARDS_A_STEP), config.seconds * share
    whole_time = seconds * (_RIVER_SHARE + _TURN_SHARE)
    if is_small(cards):
        stages.add(range(last + 1), Budget(turns if target.traits.randomises else BOARDS_A_STEP, whole_time))
    elif has_open_sizes(setup.ruleset):
        stages.add(range(last, last + 1), Budget(turns * _RIVERS_A_TURN, whole_time))
    else:
        rivers = stages.add(range(last, last + 1), Budget(turns * _RIVERS_A_TURN, seconds * _RIVER_SHARE))
        stages.gains.lacked_time = rivers < _RIVERS_TO_GO_ON
        if not stages.gains.lacked_time:
            stages.add(range(last - 1, last), Budget(turns, seconds * _TURN_SHARE))
    return stages.gains
