"""The results that a blackjack player expects, from the sums that the tables kept."""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, Record
from arena.games.blackjack.layout import MAX_COUNT, SUMS, TALLY, TENTHS
from arena.games.blackjack.settings import HI_LO, BlackjackSettings
from arena.games.scenes import Finding
from arena.ratios import residual_squares

Sums = Mapping[str, float]
_DEVIATIONS_AT_95 = NormalDist().inv_cdf(0.975)


def tally(tables: Array) -> Array:
    seats = int(tables["spot"]["seats"].max(initial=0))
    tallies = tables["tallies"][:, :seats].copy()
    funds = tables["boxes"]["funds"][:, :seats] + tables["spot"]["won"][:, :seats]
    tallies["sittings"] = 1
    tallies["ruined"] = funds < tables["spot"]["min_bet"][:, None] * TENTHS
    return tallies.view(np.float64).reshape(len(tables), seats, TALLY.itemsize // 8)


def findings(settings: BlackjackSettings, tallies: Mapping[str, Array]) -> list[Finding]:
    bots = {name: np.ascontiguousarray(numbers).view(TALLY)[0] for name, numbers in tallies.items()}
    unit = settings.betting.min_bet * TENTHS
    system = "Hi-Lo true count" if settings.results.count == HI_LO else "true count"
    return [
        Finding(
            "outcomes",
            "Outcomes, in percent: the edge on the first bets, the rounds played, and the money that moved",
            [{"name": name, **_outcomes(bot)} for name, bot in bots.items()],
        ),
        Finding(
            "risks",
            f"Risk, in minimum bets; ruin in percent, from a bankroll of {settings.bankroll_at_risk:,}",
            [{"name": name, **_risks(bot, settings, unit)} for name, bot in bots.items()],
        ),
        Finding(
            "counts",
            f"Frequency and edge in percent, by the {system} at the bet, rounded down",
            [{"name": name, **row} for name, bot in bots.items() for row in _by_count(bot, unit)],
            brief=False,
            drawing=("count", "edge"),
        ),
    ]


def overall(bot: Record) -> Sums:
    return {name: float(bot["by_count"][name].sum()) for name in SUMS.names or ()}


def edge(sums: Sums) -> dict[str, float | None]:
    """Winnings divided by first bets, and the 95% interval of that ratio, taking rounds to be independent."""
    if sums["played"] < 2:
        return {"edge": _percent(sums["won"], sums["bet"]), "low": None, "high": None}
    ratio = sums["won"] / sums["bet"]
    squares = residual_squares(ratio, sums["won_squared"], sums["bet_by_won"], sums["bet_squared"])
    margin = _DEVIATIONS_AT_95 * math.sqrt(squares / (1 - 1 / sums["played"])) / sums["bet"]
    return {"edge": 100 * ratio, "low": 100 * (ratio - margin), "high": 100 * (ratio + margin)}


def _outcomes(bot: Record) -> dict[str, Any]:
    sums = overall(bot)
    played, gained = sums["played"], float(bot["gained"])
    return {
        **edge(sums),
        "wins": _percent(bot["wins"], played),
        "losses": _percent(bot["losses"], played),
        "ties": _percent(played - bot["wins"] - bot["losses"], played),
        "naturals": _percent(bot["naturals"], played),
        "money_won": _percent(gained, 2 * gained - sums["won"]),
    }


def _risks(bot: Record, settings: BlackjackSettings, unit: int) -> dict[str, Any]:
    """Rounds sat out count as rounds, since they take as long."""
    sums = overall(bot)
    mean = sums["won"] / sums["rounds"] / unit
    variance = max(sums["won_squared"] / sums["rounds"] / unit**2 - mean**2, 0)
    bankroll, winning = settings.bankroll_at_risk / settings.betting.min_bet, mean > 0 and variance > 0
    row = {
        "average_bet": _average_bet(sums, unit),
        "sat_out": 100 - 100 * sums["played"] / sums["rounds"],
        "win_per_100": 100 * mean,
        "deviation": math.sqrt(variance),
        "score": 1e6 * mean**2 / variance if winning else None,
        "n0": variance / mean**2 if winning else None,
        "risk_of_ruin": 100 * math.exp(-2 * mean * bankroll / variance) if winning else 100.0 * (mean < 0),
    }
    return row | ({"ruined": _percent(bot["ruined"], bot["sittings"])} if settings.betting.bankroll else {})


def _by_count(bot: Record, unit: int) -> list[dict[str, Any]]:
    rounds = overall(bot)["rounds"]
    bands = [dict(zip(SUMS.names or (), sums, strict=True)) for sums in bot["by_count"].tolist()]
    return [
        {
            "count": count,
            "frequency": _percent(sums["rounds"], rounds),
            **edge(sums),
            "average_bet": _average_bet(sums, unit),
            "rounds": int(sums["rounds"]),
        }
        for count, sums in enumerate(bands, -MAX_COUNT)
        if sums["rounds"]
    ]


def _average_bet(sums: Sums, unit: int) -> float | None:
    return sums["bet"] / sums["played"] / unit if sums["played"] else None


def _percent(part: float, whole: float) -> float | None:
    return float(100 * part / whole) if whole else None
