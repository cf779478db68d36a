"""Follows populations of a run's bots, which breed by their head-to-head results, and stores the tables."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.config.document import open_config, read_document
from arena.config.section import Section, Whole
from arena.errors import ArenaError, suggestion
from arena.progress import progress
from arena.ranking.dynamics import fixation, moran, replicator
from arena.runs.storage.database import Row
from arena.runs.storage.inputs import CONFIG
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import RunState

MAX_BOTS = 50
_REDRAWS, _POPULATIONS, _TIMES = 200, 1000, 201
_DEVIATIONS_IN_A_MARGIN = 1.96


class Settings(Section):
    """The options of `arena dynamics`."""

    generations: Annotated[Whole, Field(ge=1, le=10_000)]
    population: Annotated[Whole, Field(ge=2, le=1000)]
    selection: Annotated[float, Field(ge=0, le=10)]
    start: dict[str, Annotated[float, Field(gt=0, le=1e9)]] | None


def add_dynamics(run: StoredRun, options: Mapping[str, Any]) -> None:
    settings = open_config(dict(options)).validate(Settings)
    pairs = _heads_up_pairs(run)
    weights = _starting_weights(pairs, settings.start)
    names, start = list(weights), np.array(list(weights.values())) / sum(weights.values())
    means, margins = _payoffs(pairs, names)
    # Each pair's two figures are one measurement, and in a zero-sum game each other's negatives.
    payoffs, margins = (means - means.T) / 2, (margins + margins.T) / 2
    largest = float(max(np.abs(payoffs).max(), margins.max()))  # so that mere noise isn't scaled up
    scale = settings.selection / (largest or 1)
    rng = np.random.default_rng(derive(run.seed, "dynamics"))
    redrawn = _redrawn(payoffs, margins, rng) * scale

    with progress("Following the populations", settings.generations) as advance:
        times = np.linspace(0, settings.generations, _TIMES)
        shares, integrals = replicator(redrawn[: _REDRAWS + 1], start, times)
        runs = moran(redrawn, _members(start, settings.population, rng), settings.generations, rng, advance)
    late = (integrals[..., -1] - integrals[..., _TIMES // 2]) / (times[-1] - times[_TIMES // 2])
    low, high = np.quantile(late, [0.025, 0.975], axis=0)
    takes_over = (runs.counts == settings.population).mean(axis=0)
    summary = [
        {"name": name, "start": start[bot], "end": shares[0, bot, -1], "share": late[0, bot]}
        | {"low": low[bot], "high": high[bot], "takes_over": takes_over[bot]}
        for bot, name in enumerate(names)
    ]
    courses = _course("replicator", names, times, shares[0].T)
    courses += _course("moran", names, np.arange(len(runs.first)), runs.first / settings.population)
    facts = settings.model_dump() | {"largest": largest, "redraws": _REDRAWS, "populations": _POPULATIONS}
    facts["unclear_pairs"] = int(np.triu((np.abs(payoffs) <= margins) & (margins > 0)).sum())
    facts["zero_sum"] = np.allclose(means, payoffs)
    with open_database(run.folder, writing=True) as database:
        database.replace("dynamics", sorted(summary, key=lambda row: -row["share"]))
        database.replace("shares", courses)
        database.replace("fixation", _fixations(names, payoffs * scale, margins * scale, settings.population))
        RunState(database).dynamics = facts


def _heads_up_pairs(run: StoredRun) -> list[Row]:
    pairs = run.rows("pairs")
    if not any(row["hands"] for row in pairs):
        raise ArenaError(f"Dynamics need head-to-head results, and this {run.kind} has none.")
    if (seats := read_document(run.folder / CONFIG, "config").data["tables"]["seats"]) != 2:
        raise ArenaError(
            f"Dynamics need results from tables of two, and these had {seats} seats. There, what a bot wins "
            "beside another depends on who else is seated. Play the tournament with --set tables.seats=2."
        )
    return pairs


def _starting_weights(pairs: Sequence[Row], start: Mapping[str, float] | None) -> Mapping[str, float]:
    everyone = dict.fromkeys((row["name"] for row in pairs), 1.0)
    for name in start or ():
        if name not in everyone:
            hint = suggestion(name, everyone)
            raise ArenaError(f"start: no bot named {name!r} has head-to-head results. {hint}")
    weights = everyone if start is None else start
    if not 2 <= len(weights) <= MAX_BOTS:
        raise ArenaError(
            f"Dynamics take from 2 to {MAX_BOTS} bots, not {len(weights):,}. "
            "Name each that takes part, as in --start caller=1."
        )
    return weights


def _payoffs(pairs: Sequence[Row], names: list[str]) -> tuple[Array, Array]:
    """The means and their margins. A bot wins nothing from its own copies."""
    met = {(row["name"], row["other"]): row for row in pairs}
    means, margins = np.zeros((2, len(names), len(names)))
    for (own, name), (other, rival) in permutations(enumerate(names), 2):
        row = met[name, rival]
        if row["high"] is None:
            raise ArenaError(
                f"Dynamics need every pair's result, with its interval, but {name} and {rival} "
                + ("met only once. Give more hands." if row["hands"] else "never met. Use a round robin.")
            )
        means[own, other], margins[own, other] = row["mean"], row["high"] - row["mean"]
    return means, margins


def _redrawn(payoffs: Array, margins: Array, rng: np.random.Generator) -> Array:
    """The payoffs as measured, and then as other deals might have made them."""
    noise = np.triu(rng.normal(0, margins / _DEVIATIONS_IN_A_MARGIN, (_POPULATIONS, *payoffs.shape)))
    noise[0] = 0
    return payoffs + noise - noise.swapaxes(1, 2)


def _members(start: Array, size: int, rng: np.random.Generator) -> Array:
    """Whole numbers for each population, rounded up or down at random so that no bot is favoured."""
    bounds = np.floor(np.cumsum(start)[:-1] * size + rng.random((_POPULATIONS, 1)))
    return np.diff(bounds.clip(max=size).astype(int), prepend=0, append=size)


def _course(process: str, names: list[str], times: Array, shares: Array) -> list[Row]:
    return [
        {"process": process, "generation": time, "name": name, "share": share}
        for time, row in zip(times.tolist(), shares.tolist(), strict=True)
        for name, share in zip(names, row, strict=True)
    ]


def _fixations(names: list[str], payoffs: Array, margins: Array, size: int) -> list[Row]:
    chance, low, high = (fixation(payoffs + side * margins, size) for side in (0, -1, 1))
    return [
        {"name": names[pair[0]], "other": names[pair[1]]}
        | {"chance": chance[pair], "low": low[pair], "high": high[pair]}
        for pair in permutations(range(len(names)), 2)
    ]
