"""The results that a blackjack player expects, from the sums that the tables kept."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, Record
from arena.games.banking.ratios import MOMENTS, ratio_from, ratio_moments
from arena.games.blackjack.layout import MAX_COUNT, SUMS, TALLY, TENTHS
from arena.games.blackjack.settings import HI_LO, BlackjackSettings
from arena.games.scenes import Finding

Sums = Mapping[str, float]
_COLUMNS = TALLY.itemsize // 8
_EDGES = 2 * MAX_COUNT + 2
"""One for each count, and then one for all."""


def tally(tables: Array) -> Array:
    seats = int(tables["spot"]["seats"].max(initial=0))
    tallies = tables["tallies"][:, :seats].copy()
    funds = tables["boxes"]["funds"][:, :seats] + tables["spot"]["won"][:, :seats]
    tallies["sittings"] = 1
    tallies["ruined"] = funds < tables["spot"]["min_bet"][:, None] * TENTHS
    return tallies.view(np.float64).reshape(len(tables), seats, _COLUMNS)


def tally_round(tallies: Array) -> Array:
    """After the tally come the moments of each edge."""
    by_count = np.ascontiguousarray(tallies).view(TALLY)[..., 0]["by_count"]
    won, bet = by_count["won"], by_count["bet"]
    each = ratio_moments(won, bet).reshape(*tallies.shape[:-1], -1)
    return np.concatenate([tallies, each, ratio_moments(won.sum(axis=-1), bet.sum(axis=-1))], axis=-1)


def findings(settings: BlackjackSettings, tallies: Mapping[str, Array]) -> list[Finding]:
    bots = {name: numbers[:_COLUMNS].copy().view(TALLY)[0] for name, numbers in tallies.items()}
    moments = {name: _moments(numbers) for name, numbers in tallies.items()}
    unit = settings.betting.min_bet * TENTHS
    system = "Hi-Lo true count" if settings.results.count == HI_LO else "true count"
    return [
        Finding(
            "outcomes",
            "Outcomes, in percent: the edge on the first bets, the rounds played, and the money that moved",
            [{"name": name, **_outcomes(bot, moments[name][-1])} for name, bot in bots.items()],
        ),
        Finding(
            "risks",
            f"Risk, in minimum bets; ruin in percent, from a bankroll of {settings.bankroll_at_risk:,}",
            [{"name": name, **_risks(bot, settings, unit)} for name, bot in bots.items()],
        ),
        Finding(
            "counts",
            f"Frequency and edge in percent, by the {system} at the bet, rounded down",
            [
                {"name": name, **row}
                for name, bot in bots.items()
                for row in _by_count(bot, moments[name], unit)
            ],
            brief=False,
            drawing=("count", "edge"),
        ),
    ]


def _moments(numbers: Array) -> Array:
    """By edge. A stored run may have none."""
    missing = _COLUMNS + _EDGES * MOMENTS - len(numbers)
    return np.pad(numbers[_COLUMNS:], (0, missing)).reshape(_EDGES, MOMENTS)


def overall(bot: Record) -> Sums:
    return {name: float(bot["by_count"][name].sum()) for name in SUMS.names or ()}


def edge(sums: Sums) -> dict[str, float | None]:
    """Winnings divided by first bets, and the 95% interval of that ratio, for one seat on new shoes."""
    names = "won", "bet", "played", "won_squared", "bet_by_won", "bet_squared"
    ratio = ratio_from(np.array([sums[name] for name in names]))
    return {"edge": ratio.value, "low": ratio.low, "high": ratio.high}


def _tournament_edge(sums: Sums, moments: Array) -> dict[str, float | None]:
    """A bot's seats may share a dealer or a shoe, so the interval is over the rounds of the schedule.

    It is never narrower than that over single hands, since a progression's big bets cancel within a
    round until the day that they don't.
    """
    by_hand, by_round = edge(sums), ratio_from(moments)
    value, high = by_hand["edge"], by_hand["high"]
    if value is None or high is None or by_round.value is None or by_round.high is None:
        return {"edge": value, "low": None, "high": None}
    share = moments[1] / sums["bet"]  # below 1 if the run was begun without the moments
    margin = max(high - value, (by_round.high - by_round.value) * math.sqrt(share))
    return {"edge": value, "low": value - margin, "high": value + margin}


def _outcomes(bot: Record, moments: Array) -> dict[str, Any]:
    sums = overall(bot)
    played, gained = sums["played"], float(bot["gained"])
    return {
        **_tournament_edge(sums, moments),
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


def _by_count(bot: Record, moments: Array, unit: int) -> list[dict[str, Any]]:
    rounds = overall(bot)["rounds"]
    bands = [dict(zip(SUMS.names or (), sums, strict=True)) for sums in bot["by_count"].tolist()]
    return [
        {
            "count": count,
            "frequency": _percent(sums["rounds"], rounds),
            **_tournament_edge(sums, moments[count + MAX_COUNT]),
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
