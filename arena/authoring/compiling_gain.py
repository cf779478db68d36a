"""Whether a plain bot would compile as it is, and how much faster it would then play."""

import inspect
import json
import subprocess
import sys
import tempfile
import time
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.config.document import open_config
from arena.errors import ArenaError
from arena.evolution.scoring import Roster, Scorer
from arena.parallel.workers import Workers
from arena.players.bot import Bot, compiled, draws_from_policy
from arena.players.methods import HOOKS
from arena.players.trust import set_trusting
from arena.ranking.config import TournamentConfig
from arena.runs.loop import RunLoop
from arena.runs.plan import Plan, make_plan

_SITTINGS, _SITTING_HANDS = 32, 50
_TIMINGS, _AMPLE_SECONDS = 3, 1.0
_MOST_SECONDS = 40


@contextmanager
def trying_to_compile(config: dict[str, Any], folder: Path) -> Iterator[Callable[[], float | None]]:
    """Yields a function that waits to say how many times as fast the pool's first bot would play.

    It plays among copies of the last. The answer is None if it is compiled already, or wouldn't compile, or
    would then play otherwise. The trial has a process of its own, since compiled code may loop for ever where
    plain code doesn't, and goes on during the block.
    """
    setup = _plan(config).setup
    if setup.specs[0].compiled_methods or setup.sandbox or setup.specs[0].bot._one_sitting_at_a_time:
        yield lambda: None
        return
    answer = folder / "compiled_gain.json"
    command = [sys.executable, "-m", __name__, str(answer)]

    def wait_for_gain() -> float | None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_MOST_SECONDS)
        return json.loads(answer.read_bytes()) if answer.exists() else None

    with tempfile.TemporaryFile() as given:
        given.write(json.dumps(config, default=str).encode())
        given.seek(0)
        with subprocess.Popen(command, stdin=given, stdout=DEVNULL, stderr=DEVNULL) as process:
            try:
                yield wait_for_gain
            finally:
                process.kill()


def _plan(config: dict[str, Any]) -> Plan[TournamentConfig]:
    document = open_config(config)
    document.warns = False
    return make_plan(document, TournamentConfig)


def _gain(plan: Plan[Any]) -> float | None:
    plain, *others = plan.setup.specs
    specs = [replace(plain, bot=_compiled_twin(plain.bot)), *others]
    try:
        outcomes, seconds = _timed(replace(plan, setup=replace(plan.setup, specs=specs)), "compiled", 2)
    except ArenaError:
        return None
    plain_outcomes, plain_seconds = _timed(plan, "plain", 1)
    is_same = all((outcomes[key] == plain_outcomes[key]).all() for key in ("record", "faults"))
    return plain_seconds / seconds if is_same else None


def _compiled_twin(bot: type[Bot]) -> type[Bot]:
    marked = {}
    for name in ("policy" if draws_from_policy(bot) else "act", *HOOKS):
        method = inspect.getattr_static(bot, name, None)
        if inspect.isfunction(method):
            parts = method.__code__, method.__globals__, name, method.__defaults__, method.__closure__
            marked[name] = compiled(types.FunctionType(*parts))  # a copy, so that the bot itself stays plain
    return type(bot.__name__, (bot,), marked | {"folder": bot.folder})


def _timed(plan: Plan[Any], label: str, least: int) -> tuple[Array, float]:
    """The best of a few timings, since the first includes some loading, and the check plays meanwhile.

    Only the first is on the other twin's deals, since a quality that is sampled is kept for the same cards.
    """
    seats, seconds, outcomes = plan.setup.seats, list[float](), list[Array]()
    tables = np.full((max(_SITTINGS // seats, 1), seats - 1), len(plan.players) - 1)
    with Workers(plan.setup, 1) as workers:
        scorer = Scorer(RunLoop(plan, workers), _SITTING_HANDS)
        while len(seconds) < least or (len(seconds) < _TIMINGS and sum(seconds) < _AMPLE_SECONDS):
            stage, started = f"{label} {len(seconds)}" if seconds else "compiling", time.perf_counter()
            outcomes.append(scorer.outcomes(stage, Roster(plan.players, plan.names), [0], tables))
            seconds.append(time.perf_counter() - started)
    return outcomes[0], min(seconds[1:] or seconds)


if __name__ == "__main__":
    set_trusting(True)  # the check has already loaded this bot outside the sandbox
    gain = _gain(_plan(json.load(sys.stdin.buffer)))
    Path(sys.argv[1]).write_text(json.dumps(gain), encoding="utf-8")
