"""Finds where bots win and lose, beside a strong bot in the same seats or beside the rest of the field."""

import logging
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from arena.analysis.beliefs import Beliefs
from arena.analysis.costs import decision_rows
from arena.analysis.dealing_again import LABEL, NOT_AS_PLAYED, Audit, jobs_of
from arena.analysis.explaining import explains_again
from arena.analysis.gaps import frequency_rows, part_rows
from arena.analysis.rebuilt_run import RebuiltRun
from arena.analysis.sums import BLOCKS, COUNT, OVERALL, Sums
from arena.analysis.traced_job import trace_jobs
from arena.config.document import Document
from arena.dealer.jobs import Job, Setup
from arena.errors import ArenaError
from arena.parallel.task_pool import Where
from arena.players.finding import can_play
from arena.players.spec import Player
from arena.progress import progress
from arena.ranking.config import TournamentConfig
from arena.ranking.round_sums import RAW
from arena.runs.plan import make_plan
from arena.runs.storage.leaks import FIELD, Leaks

DEFAULT_HANDS = 2_000_000
MOST_BOTS = 100

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Substitute:
    """A bot that plays another's seats, on the same deals against the same opponents."""

    name: str
    setup: Setup
    player: Player


def find_leaks(
    played: RebuiltRun, bots: Sequence[str], beside: str | None, hands: int | None, where: Where
) -> list[Leaks]:
    """In the first stage, which every bot played. About `hands` of the run's are dealt again."""
    _check(played, bots)
    stage, substitute = played.stages[0], _substitute(played, beside)
    per_round = stage.timetable.hands_a_round
    rounds = range(min(max((hands or DEFAULT_HANDS) // per_round, 2), int(stage.ledger.rounds)))
    players = [played.names.index(bot) for bot in bots]
    needs_answers = {player for player in players if substitute and _would_ask(played, player, substitute)}
    if needs_answers and beside:
        raise ArenaError(
            f"For {beside} to play those seats, a slow bot would have to be asked. Use --beside field."
        )
    specs = [played.plan.setup.specs[stage.players[player].spec] for player in players]
    beliefs = {each: Beliefs(each) for each, spec in zip(players, specs, strict=True) if explains_again(spec)}
    own, audit = _own_sums(played, players, rounds, where, list(beliefs.values()))
    replaced = [
        player
        for player in players
        if substitute
        and player not in needs_answers
        and (beside or not _is_the_same(played, player, substitute))
    ]
    theirs = (
        _sums_of(substitute, played, players, replaced, rounds, where) if substitute and replaced else own
    )
    grids = {name: (*split.grid, split.parts) for name, split in own.splits.items() if split.grid}
    caveats, blocks, found = list(_caveats(played, len(rounds))), min(len(rounds), BLOCKS), []
    at_risk = float(stage.at_risk(RAW).max())
    if not audit.repeats:
        log.warning(NOT_AS_PLAYED)
        caveats.append(NOT_AS_PLAYED)
    for slot, (bot, player) in enumerate(zip(bots, players, strict=True)):
        sums = own.of(slot, blocks)
        if substitute and player in replaced:
            name, others, notes = substitute.name, theirs.of(slot, blocks), caveats
            steps = theirs.steps_of(slot)
        else:
            name, others, steps = FIELD, own.of_all_but(slot, blocks), own.steps_of_all_but(slot)
            notes = [*_on_the_field(played, bot, _has_slow_opponents(played, player)), *caveats]
        scale, by_block = played.plan.unit.scale, sums[OVERALL][COUNT].ravel()
        rows = part_rows(own.splits, sums, others, scale, at_risk)
        rows += decision_rows(own.choice_names, own.steps_of(slot), steps, by_block, scale, at_risk)
        frequencies = frequency_rows(own.splits, sums, others)
        if player in beliefs:
            notes = [*notes, *beliefs[player].in_words()]
        found.append(Leaks(bot, name, rows, frequencies, grids, notes, has_decisions=True))
    return found


def _would_ask(played: RebuiltRun, player: int, substitute: _Substitute) -> bool:
    return substitute.setup.specs[substitute.player.spec].is_slow or _has_slow_opponents(played, player)


def _has_slow_opponents(played: RebuiltRun, player: int) -> bool:
    stage, setup = played.stages[0], played.plan.setup
    others = [stage.players[other] for other in stage.entrants if other != player]
    return setup.seats > 1 and any(setup.specs[each.spec].is_slow for each in others)


def _is_the_same(played: RebuiltRun, player: int, substitute: _Substitute) -> bool:
    own, other = played.stages[0].players[player], substitute.player
    return (
        own.genes == other.genes
        and played.plan.setup.specs[own.spec].bot is substitute.setup.specs[other.spec].bot
    )


def _on_the_field(played: RebuiltRun, bot: str, needs_answers: bool) -> Iterator[str]:
    others = [row["name"] for row in played.run.rows("leaderboard") if row["rank"] and row["name"] != bot]
    if not others:
        return
    advice = (
        "No other bot can be put in its seats, since a slow bot would have to be asked again."
        if needs_answers
        else f"It is surer to name a strong bot, as in --beside {shlex.quote(others[0])}, "
        "or an earlier version."
    )
    warning = "The field is only as good a guide as its bots, and a difference of style can look like a leak."
    yield f"{warning} {advice}"


def _check(played: RebuiltRun, bots: Sequence[str]) -> None:
    played.require_finished()
    for bot in bots:
        played.require_bot(bot, played.entrants)
    if not bots or len(bots) > MOST_BOTS:
        raise ArenaError(
            f"Leaks are found for 1 to {MOST_BOTS} bots at a time, not {len(bots):,}. Name a bot."
        )


def _substitute(played: RebuiltRun, beside: str | None) -> _Substitute | None:
    """None for the field."""
    plan, setup = played.plan, played.plan.setup
    name = beside or next((bot for bot in plan.game.model_bots if can_play(bot, plan.conditions)), FIELD)
    if beside in played.entrants:
        return _Substitute(name, setup, played.stages[0].players[played.names.index(name)])
    if name in (FIELD, "field"):
        return None
    sandbox = {"sandbox": plan.config.tournament.model_dump()["sandbox"]}
    config = plan.conditions.as_config() | {"game": setup.game, "pool": [name], "tournament": sandbox}
    alone = make_plan(Document(config, names_keys=False), TournamentConfig)
    both = replace(setup, specs=[*setup.specs, *alone.setup.specs], teams=[*setup.teams, None])
    return _Substitute(
        f"the other {alone.names[0]}" if beside and alone.names[0] in played.entrants else alone.names[0],
        both,
        Player(len(setup.specs), alone.players[0].genes),
    )


def _own_sums(
    played: RebuiltRun, players: list[int], rounds: range, where: Where, beliefs: list[Beliefs]
) -> tuple[Sums, Audit]:
    stage = played.stages[0]
    sums, audit = _new_sums(played, players), Audit(stage, rounds)
    slots = np.full(len(played.names), len(players))
    slots[players] = range(len(players))
    total = len(rounds) * stage.timetable.hands_a_round
    with played.workers(where) as workers, progress(LABEL, total) as advance:
        for noted in trace_jobs(workers, jobs_of(played, stage, rounds, workers), advance):
            sums.add(noted, slots)
            audit.add(noted)
            for each in beliefs:
                each.see(noted)
    return sums, audit


def _sums_of(
    substitute: _Substitute,
    played: RebuiltRun,
    players: list[int],
    replaced: list[int],
    rounds: range,
    where: Where,
) -> Sums:
    stage, sums = played.stages[0], _new_sums(played, players)
    total = int(stage.ledger.totals["hands"][replaced].sum()) * len(rounds) // int(stage.ledger.rounds)
    label = f"Playing {substitute.name} in the same seats"
    with played.workers(where, substitute.setup) as workers, progress(label, total) as advance:
        for player in replaced:
            slots = np.array([*[len(players)] * len(played.names), players.index(player)])
            jobs = _substituted(jobs_of(played, stage, rounds, workers), player, substitute)
            for noted in trace_jobs(workers, jobs, advance):
                sums.add(noted, slots)
    return sums


def _substituted(jobs: Iterator[Job], player: int, substitute: _Substitute) -> Iterator[Job]:
    """Only the player's own sittings, in which each seat keeps its random stream."""
    for job in jobs:
        places = np.flatnonzero((job.lineups == player).any(axis=1))
        if len(places):
            lineups = np.where(job.lineups[places] == player, len(job.players), job.lineups[places])
            players, names = [*job.players, substitute.player], [*job.names, substitute.name]
            streams, deals = job.first_sitting + places, job.deals[places]
            records = None if job.records is None else job.records[[*range(len(job.players)), player]]
            yield Job(
                job.stage,
                job.first_sitting,
                lineups,
                deals,
                job.hands,
                players,
                records,
                streams=streams,
                names=names,
            )


def _new_sums(played: RebuiltRun, players: list[int]) -> Sums:
    schedule = played.stages[0].timetable.schedule
    return Sums(len(players) + 1, played.names, schedule.seats, schedule.sittings)


def _caveats(played: RebuiltRun, rounds: int) -> Iterator[str]:
    stage = played.stages[0]
    if played.has_evenings:
        yield "These are the hands of the final scoring, not of the evenings."
    if len(played.stages) > 1:
        yield "These are the hands of the first stage, which every bot played."
    if rounds < stage.ledger.rounds:
        used = rounds * stage.timetable.hands_a_round
        yield f"They come from the first {used:,} of {stage.ledger.hands:,} hands. For more, give --hands."
    if rounds < 2:
        yield "There are no intervals, since the run had only one round."
    if stage.removes_luck:
        yield "Luck isn't removed here, so the bot's result is the leaderboard's raw figure."
    if any(played.plan.setup.teams):
        yield "Partners' winnings aren't shared here."
