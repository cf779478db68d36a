"""Plays an evolution's champion, and the same bot unevolved, against the panel."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.errors import counted
from arena.evolution.config import FIXED
from arena.evolution.judging.conclusion import plus_or_minus
from arena.evolution.judging.trial import LEAST_ROUNDS
from arena.evolution.outsiders import UNEVOLVED_BOT, panel_or_unevolved, unevolved
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster, Scorer, chips_a_hand
from arena.players.spec import Player
from arena.progress import progress
from arena.ranking.intervals import ALPHA, Estimate, clear_of_zero, interval
from arena.runs.session import Session
from arena.runs.storage.database import Database, Row
from arena.runs.storage.states import PANEL_FIGURES, EvolutionState

_SHARE_OF_PLAY, _MOST_HANDS = 10, 8_000_000
_FEWEST_HANDS = 40_000


class Verdict(NamedTuple):
    """How much better the champion is than the unevolved bot."""

    figures: dict[str, Row]
    """Of each of PANEL_FIGURES, over the opponents that it never trained on."""
    rows: list[Row]
    """For each opponent."""
    words: str

    def save(self, database: Database) -> None:
        state = EvolutionState(database)
        state.panel, state.verdict = self.figures, self.words
        database.replace("panel", self.rows)


def judge_by_panel(session: Session, scheme: Scheme, champion: int) -> Verdict:
    """Each sits alone among one opponent's copies, in every seat, on the same deals as the other."""
    with session.folder.database() as database:
        played = EvolutionState(database).hands
    own = scheme.pool.genomes[champion]
    panel = panel_or_unevolved(scheme.plan, own.spec)
    roster = Roster(
        [*panel.players, scheme.pool.player_of(own), unevolved(scheme.plan, own.spec)],
        [*panel.names, scheme.pool.names[champion], UNEVOLVED_BOT],
    )
    count, least = max(len(panel.players), 1), scheme.plan.setup.default_budget(_FEWEST_HANDS)
    sittings, sitting_hands = 2 * count * scheme.seats, scheme.hands
    if scheme.plan.setup.has_slow_bots:  # each hand may cost money
        sitting_hands = int(np.clip(least // (LEAST_ROUNDS * sittings), 1, sitting_hands))
    round_hands = sittings * sitting_hands
    rounds = max(int(np.clip(played // _SHARE_OF_PLAY, least, _MOST_HANDS)) // round_hands, LEAST_ROUNDS)
    tables = np.repeat(np.tile(np.arange(count), rounds)[:, None], scheme.seats - 1, axis=1)
    session.workers.expect(rounds * round_hands)
    with progress("Playing the panel", rounds * round_hands) as advance:
        scorer = Scorer(session, sitting_hands, advance, warms_up=scheme.evolution.scores_with_records)
        outcomes = scorer.outcomes("panel", roster, [len(panel.players), len(panel.players) + 1], tables)
    results = chips_a_hand(outcomes).reshape(2, rounds, count) * scheme.plan.unit.scale
    results = np.concatenate([results, results[:1] - results[1:]])
    hands = rounds * scheme.seats * sitting_hands
    is_met = np.array([_is_trained_on(scheme, each) for each in panel.players] or [False])
    counts = is_met if is_met.all() else ~is_met
    overall = _estimate(results[..., counts].mean(axis=2).T, scorer.unseen(hands * counts.sum()))
    figures = dict(zip(PANEL_FIGURES, map(interval, overall.means, overall.margins(ALPHA)), strict=True))
    by_figure = {
        name: _estimate(each, scorer.unseen(hands)) for name, each in zip(PANEL_FIGURES, results, strict=True)
    }
    rows = [
        {"opponent": name, "trained_on": bool(is_met[place])} | _row(by_figure, place)
        for place, name in enumerate(panel.names)
    ]
    against = _in_words(panel, is_met)
    sentences = [_headline(figures, against, scheme.plan.unit.name), *_losses(by_figure, panel.names)]
    for name, faults in zip(("The champion", "The unevolved bot"), outcomes["faults"], strict=True):
        if faults.any():
            sentences.append(f"{name} made {counted(int(faults.sum()), 'fault')} in these hands.")
    return Verdict(figures, rows, " ".join(sentences))


def _is_trained_on(scheme: Scheme, opponent: Player) -> bool:
    """Whether a fixed bot, or one that evolved, is the same bot with the same genes."""
    plan, pool = scheme.plan, scheme.pool
    meets_fixed = FIXED in (scheme.evolution.opponents or [FIXED])
    entries = {plan.players[place].spec for place in (*pool.genomes, *(pool.fixed if meets_fixed else ()))}
    return opponent.spec >= len(plan.entries) and any(
        plan.setup.specs[entry].bot is plan.setup.specs[opponent.spec].bot
        and unevolved(plan, entry).genes == opponent.genes
        for entry in entries
    )


def _estimate(results: Array, unseen: float) -> Estimate:
    """`results` are by round and column."""
    whole = Estimate.of(results, np.ones_like(results))
    return Estimate(whole.means, whole.residuals, unseen)


def _row(by_figure: dict[str, Estimate], place: int) -> Row:
    row: Row = {}
    for name, each in by_figure.items():
        row |= interval(each.means[place], each.margins(ALPHA)[place], prefix=f"{name}_")
    return row


def _in_words(panel: Roster, is_met: Array) -> str:
    if not panel.players:
        return "the house"
    if is_met.all():
        return "the panel, all of which it trained on"
    if is_met.sum() == len(is_met) - 1:
        return panel.names[is_met.argmin()]
    return f"{(~is_met).sum()} opponents that it never trained on"


def _headline(figures: dict[str, Row], against: str, unit: str) -> str:
    champion, before, gain = (figures[name] for name in PANEL_FIGURES)
    margin = gain["high"] - gain["mean"]
    if gain["low"] > 0 or gain["high"] < 0:
        how = "better" if gain["mean"] > 0 else "worse"
        verdict = f"The champion is {how} than the unevolved bot, by {_size(gain)}"
    else:
        verdict = (
            "It is unclear whether the champion is better than the unevolved bot: "
            f"it gains {plus_or_minus(gain['mean'], margin)}"
        )
    return f"{verdict} {unit}. Against {against}, it {_result(champion)}, where that bot {_result(before)}."


def _result(row: Row) -> str:
    return f"{'loses' if row['mean'] < 0 else 'wins'} {_size(row)}"


def _size(row: Row) -> str:
    return plus_or_minus(abs(row["mean"]), row["high"] - row["mean"])


def _losses(by_figure: dict[str, Estimate], names: list[str]) -> Iterator[str]:
    """One opponent is named already, by the headline."""
    for figure, words in (
        ("champion", "It still loses to"),
        ("gain", "It does worse than the unevolved bot against"),
    ):
        each = by_figure[figure]
        clear = clear_of_zero(each.means, each.variances, len(each.residuals), ALPHA) & (each.means < 0)
        if len(names) > 1 and clear.any():
            *first, last = (names[place] for place in np.argsort(each.means) if clear[place])
            yield f"{words} {', '.join(first)} and {last}." if first else f"{words} {last}."
