"""Chooses a champion by racing: it drops those who are clearly worse, and spends the hands on the rest."""

import json
from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from arena.errors import counted
from arena.evolution.genome import seed_breeding
from arena.evolution.judging.trial import LEAST_ROUNDS, Trial
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Scorer
from arena.progress import progress
from arena.ranking.intervals import alpha_for_look, interval, margin, rounded_alike
from arena.ranking.standings import Standings
from arena.runs.loop import RunLoop
from arena.runs.plan import distinct
from arena.runs.storage.database import Row

CHAMPION, UNDECIDED, WORSE, CUT = "champion", "undecided", "worse", "cut"
_HEATS = 10
_NEVER_CUT = 32
"""While more than this are left, each heat cuts the worse half, since they would share out all the hands."""
_LEAST_HANDS, _AMPLE_HANDS, _LEAST_EVENINGS = 10_000, 1_000_000, 8
_NAMES_LISTED = 3


class Race(NamedTuple):
    """Its result."""

    champion: int
    """A place in the pool."""
    rows: list[Row]
    """For each contender, from the champion down: how far it was from the leader when its race ended."""
    note: str


def race_hands(scheme: Scheme, played: int) -> int:
    """The budget, after an evolution of so many hands."""
    least = scheme.plan.setup.default_budget(_LEAST_HANDS)
    usual = scheme.plan.config.tournament.hands or min(max(played, least), _AMPLE_HANDS)
    return scheme.evolution.race_hands or max(usual, _LEAST_EVENINGS * scheme.hands_each)


def run_race(loop: RunLoop, scheme: Scheme, hands: int) -> Race:
    places, names = _one_of_each(scheme), distinct(scheme.pool.names)
    if len(places) == 1:
        why = "had no rival with other genes"
        if len(scheme.contenders()) == 1:
            why = "is the average of the search, whose samples only probe around it"
        return Race(places[0], [], f"There was no race: {names[places[0]]} {why}.")
    seed_breeding(scheme.seed, -1)
    trial = scheme.trial()
    loop.workers.expect(hands)
    with progress("Choosing a champion", hands) as advance:
        ends = list(_heats(Scorer(loop, scheme.hands, advance), trial, places, hands))[::-1]
    rows = [{"name": names[place], **row} for place, row in ends]
    return Race(ends[0][0], rows, _in_words(rows, trial))


def _one_of_each(scheme: Scheme) -> list[int]:
    """No number of hands would part those who have the same genes."""
    first: dict[str, int] = {}
    for place in scheme.contenders():
        player = scheme.pool.players[place]
        first.setdefault(json.dumps([player.spec, player.genes]), place)
    return list(first.values())


def _heats(scorer: Scorer, trial: Trial, places: list[int], budget: int) -> Iterator[tuple[int, Row]]:
    """Yields each place as it leaves the race, the champion last."""
    each, results = trial.round_hands(scorer), np.empty((len(places), 0, trial.columns))
    for heat in count(1):
        share = (budget - scorer.counts["hands"]) // max(_HEATS - heat + 1, 1)
        rounds = max(share // (len(places) * each), LEAST_ROUNDS if heat == 1 else 1)
        results = np.hstack([results, trial.play(scorer, f"race {heat}", places, rounds)])
        estimate = trial.estimate(results, [trial.roster.players[place] for place in places])
        order = np.argsort(-estimate.means, kind="stable").tolist()
        gaps = estimate.means - estimate.means[order[0]]
        variances = ((estimate.residuals - estimate.residuals[:, order[:1]]) ** 2).sum(axis=0)
        if not trial.fitness:  # whose unit needn't be winnings
            variances[order[1:]] += scorer.unseen(results.shape[1] * each) ** 2
        margins = margin(variances, len(estimate.residuals), alpha_for_look(heat))
        close = [index for index in order if gaps[index] + margins[index] >= 0]
        kept = close[: max(len(places) // 2, _NEVER_CUT)]
        spent = scorer.counts["hands"] + len(kept) * each > budget
        over = len(kept) == 1 or (spent and len(kept) <= _NEVER_CUT)
        results_of = dict.fromkeys(order, WORSE) | dict.fromkeys(close, CUT) | dict.fromkeys(kept, UNDECIDED)
        results_of[order[0]] = CHAMPION
        leaving = [index for index in order if over or results_of[index] in (WORSE, CUT)]
        for index in reversed(leaving):
            row = {"result": results_of[index], "heats": heat, "hands": results.shape[1] * each}
            yield places[index], row | interval(gaps[index], margins[index], prefix="gap_")
        if over:
            return
        places, results = [places[index] for index in kept], results[kept]


def _in_words(rows: list[Row], trial: Trial) -> str:
    champion, hands = rows[0]["name"], sum(row["hands"] for row in rows)
    race = f"a race of {len(rows):,} genomes against {trial.against}, over {hands:,} hands"
    close, cut = ([row for row in rows if row["result"] == result] for result in (UNDECIDED, CUT))
    if not (close or cut):
        return f"{champion} clearly won {race}."
    words = f"{champion} led {race}."
    if close:
        rivals = ", ".join(row["name"] for row in close) if len(close) <= _NAMES_LISTED else None
        (most,) = rounded_alike(max(row["gap_high"] for row in close))
        words += (
            f" The race couldn't tell it from {rivals or counted(len(close), 'other')}, "
            f"which could be better by up to {most} {trial.unit}."
        )
    if cut:
        words += f" For lack of hands, {len(cut):,} left the race before they were clearly worse."
    return f"{words} Raise evolution.race_hands for a surer choice."


def on_its_rank(champion: str, rivals: Sequence[str], standings: Standings) -> Iterator[str]:
    """Explains a leaderboard that has some of the champion's rivals above it."""
    above = takewhile(lambda name: name != champion, (row["name"] for row in standings.leaderboard))
    ahead = set(above).intersection(rivals)
    pairs = (row for row in standings.pairs if row["name"] in ahead and row["other"] == champion)
    if clear := [row["name"] for row in pairs if row["verdict"] == "better"]:
        yield (
            f"The leaderboard has {clear[0]} clearly ahead of the champion. It ranks winnings at its own "
            "tables, where the race went by the evolution's opponents and fitness."
        )
    elif ahead:
        yield (
            f"The leaderboard has {counted(len(ahead), 'genome')} above the champion, but none clearly: "
            "it is played on other deals than the race, and luck reorders close bots."
        )
