"""Says how long the evolution of a plain Python bot will take, and what compiling it would save."""

import time

import numpy as np

from arena.evolution.outsiders import styles_of
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster, Scorer
from arena.parallel.workers import Workers
from arena.players.spec import Player
from arena.runs.loop import RunLoop

_TIMED_HANDS = 2000


def pace_in_words(scheme: Scheme, cores: int) -> str | None:
    """By a few hands of its first genome. A style, which is compiled, stands in for its compiled self."""
    plan, own = scheme.plan, scheme.pool.players[next(iter(scheme.pool.genomes))]
    spec, styles = plan.setup.specs[own.spec], styles_of(plan, 1, 0)
    if spec.compiled_methods or spec.is_slow or plan.setup.sandbox or scheme.evolution.seconds:
        return None
    with Workers(plan.setup, 1) as workers:
        scorer = Scorer(RunLoop(plan, workers), scheme.hands)
        plain = _seconds_a_hand(scorer, [own, *styles])
        compiled = _seconds_a_hand(scorer, styles) if styles else None
    minutes = plain * scheme.expected_hands / cores / 60
    length = "under a minute" if minutes < 1 else f"about {minutes:,.0f} min"
    saving = "`arena check` says what @compiled would save."
    if scorer.counts["faults"]:
        saving = "It made faults in a short trial: `arena check` shows them."
    elif compiled:
        saving = f"With @compiled it would play about {plain / compiled:.0f} times as fast."
    return f"{spec.name} is plain Python, so its evenings will take {length}. {saving}"


def _seconds_a_hand(scorer: Scorer, players: list[Player]) -> float:
    """The first plays a mixture of them all, twice, since views are made ready as they are read."""
    roster = Roster(players, ["a timed bot"] * len(players))
    count = max(_TIMED_HANDS // (scorer.seats * scorer.hands), len(players))
    tables = np.resize(np.arange(len(players)), (count, scorer.seats - 1))
    for _ in range(2):
        started = time.perf_counter()
        scorer.outcomes("pace", roster, [0], tables)
    return (time.perf_counter() - started) / (count * scorer.seats * scorer.hands)
