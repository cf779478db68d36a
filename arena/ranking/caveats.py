"""What a reader of the leaderboard should know: how it was played, and where it may mislead."""

from collections.abc import Iterator, Sequence
from statistics import median

from arena.aivat.estimator import suits_aivat
from arena.errors import counted
from arena.hosts.sandbox.machine_code import machine_code_of
from arena.parallel.workers import has_a_caller
from arena.ranking.competition import Competition
from arena.ranking.stage import Stage
from arena.ranking.standings import Standings
from arena.runs.faults import faults_made

_FEW_ROUNDS = 20
_SHORT_SITTING = 20
_MANY_FAULTS = 0.1
"""Of a bot's decisions."""
_WAITING_MICROSECONDS = 50_000
_NAMES_LISTED = 3
_SCHEDULES = {"round-robin": "Round robin", "balanced": "Balanced random tables", "gauntlet": "Gauntlet"}


def write_notes(competition: Competition, standings: Standings) -> list[str]:
    voided = [
        f"{name} is disqualified, and its sittings are void: it {why}."
        for name, why in standings.disqualified.items()
    ]
    if not standings.stages:
        return [*voided, "Too few bots are left to play."]
    return [
        *_on_play(competition, standings),
        *_on_luck(competition, standings),
        *_on_faults(standings),
        *_on_waiting(competition, standings),
        *(f"{name} played as plain Python. {why}" for name, why in not_compiled(competition).items()),
        *_on_result(standings),
        *voided,
        *competition.plan.warnings,
    ]


def not_compiled(competition: Competition) -> dict[str, str]:
    """By `@compiled` bot, why it played as plain Python in the sandbox."""
    setup = competition.plan.setup
    if not setup.sandbox:
        return {}
    problems = {
        spec.name: machine_code_of(spec, setup.game, setup.sandbox, setup.ruleset.as_json).problem
        for spec in setup.specs
    }
    return {name: problem for name, problem in problems.items() if problem}


def _on_play(competition: Competition, standings: Standings) -> Iterator[str]:
    stage = standings.stages[-1]
    schedule, rounds = stage.timetable.schedule, int(stage.ledger.rounds)
    if len(standings.stages) > 1:
        sizes = ", then ".join(str(len(each.entrants)) for each in standings.stages)
        yield (
            f"Elimination: {sizes} players. Each bot's figures are from the last stage that it reached, "
            "and each pair's from the last that both did."
        )
    rotated = (
        "the same deals in every rotation of the seats" if competition.duplicate else "the seats rotated"
    )
    deals = "the same deals for every bot" if stage.timetable.common_deals else rotated
    yield (
        f"{_SCHEDULES[schedule.kind]}: {counted(rounds, 'round')} "
        f"of {counted(schedule.sittings, 'sitting')}, each of {counted(stage.timetable.hands, 'hand')}, "
        f"with {deals}."
    )
    if stage.timetable.hands < _SHORT_SITTING and not competition.plan.config.tables.hands:
        has_programs = any(spec.bot._unconfinable for spec in competition.plan.setup.specs)
        restarts = ", and an outside program is started again for each" if has_programs else ""
        yield (
            "This budget makes the sittings short. A bot starts each afresh, so it learns next to nothing "
            f"of its opponents{restarts}. For longer ones, set tables.hands."
        )
    if competition.rules.duplicate and not competition.duplicate:
        yield "Duplicate play is off: " + (
            "a program on one connection would meet each deal twice."
            if has_a_caller(competition.plan.setup)
            else "under these settings the deals depend on how the hands are played."
        )
    if len(schedule.players) < schedule.seats:
        yield (
            f"{len(schedule.players)} bots filled {schedule.seats} seats, so they played beside "
            "separate copies of themselves. Each figure is for one seat."
        )
    if standings.challenger:
        yield (
            f"{standings.challenger} sat at every table, so its mean is over the whole field, and the "
            "others' are against it. It is ranked by how it did against each at their shared tables."
        )
    elif schedule.kind == "gauntlet":
        yield f"{standings.names[schedule.players[0]]} sat at every table."
    if schedule.kind == "balanced" and schedule.seats == 2 < len(schedule.players) and not standings.nash:
        yield "There is no Nash ranking, which needs every pair to have met. Use the round-robin schedule."
    if rounds < _FEW_ROUNDS:
        intervals = "there are no intervals" if rounds == 1 else "the intervals are rough"
        yield f"With so few rounds {intervals}. Give more hands, or shorter sittings (tables.hands)."
    yield from _on_rare_pots(stage)
    yield from _on_stopping(stage)


def _on_rare_pots(stage: Stage) -> Iterator[str]:
    estimate = stage.estimate()
    if (estimate.unseen**2 > estimate.seen_variances).any():
        yield (
            "Some intervals are mostly an allowance for big pots that may be too rare to have come up yet. "
            "It halves when the hands are doubled."
        )


def _on_stopping(stage: Stage) -> Iterator[str]:
    if stage.stop_rule.until:
        sought = "a clear verdict" if stage.has_challenger else "a clear winner"
        question = sought if stage.stop_rule.until == "winner" else "the precision asked for"
        outcome = (
            f"Stopped on reaching {question}"
            if stage.ended_by == "answer"
            else f"The {stage.ended_by} ran out before {question}"
        )
        yield f"{outcome}, at look {stage.looks}. The intervals are widened to hold across all looks."
    elif stage.ended_by == "seconds":
        yield "Stopped at the time limit."
    if len(stage.legs) > 1 and not stage.stop_rule.until:
        yield f"Hands were added, so this is look {len(stage.legs)}. The intervals are widened to match."


def _on_luck(competition: Competition, standings: Standings) -> Iterator[str]:
    gains = [row["luck_gain"] for row in standings.leaderboard if row.get("luck_gain")]
    stage, names = standings.stages[-1], standings.names
    if gains:
        known = _listed([names[player] for player in stage.policies_used])
        how = f" by AIVAT, with the policy of {known}" if known else ""
        yield f"Luck is removed{how}: " + (
            f"raw results would need {median(gains):.1f} times the hands to be as precise."
            if round(median(gains), 1) >= 1
            else "here that widened the intervals, so the raw results are the better figures."
        )
    elif competition.rules.remove_luck and not stage.removes_luck:
        unknown = ""
        if suits_aivat(competition.plan.setup):
            unknown = ", and no bot here draws from a policy that AIVAT can use"
        yield (
            f"Luck isn't removed: {competition.plan.game.name} has no measure of it under these settings"
            f"{unknown}."
        )
    unused = {player: why for each in standings.stages for player, why in each.unused_policies.items()}
    for player, problem in unused.items():
        yield f"AIVAT leaves out {names[player]}, whose policy {problem}."
    for each in standings.stages:
        if each.false_policy:
            player, problem = each.false_policy
            where = f" in {each.name}" if len(standings.stages) > 1 else ""
            yield f"AIVAT isn't used{where}, since {names[player]}'s policy {problem}."
    if competition.rules.aivat and not competition.known_policies:
        yield "AIVAT isn't used: it needs heads-up hold'em or Leduc, and a bot that draws from its policy."


def _on_faults(standings: Standings) -> Iterator[str]:
    faulty = [row for row in standings.leaderboard if row["faults"]]
    if faulty:
        names = _listed([row["name"] for row in faulty])
        yield faults_made(names, sum(row["faults"] for row in faulty), "the leaderboard's hands")
    often = [row for row in standings.styles if row["faults"] > _MANY_FAULTS * max(row["decisions"], 100)]
    if often:
        shares = [f"{row['name']} ({min(row['faults'] / max(row['decisions'], 1), 1):.0%})" for row in often]
        yield (
            f"So many decisions were faults for {_listed(shares)} that the figures say little of how it "
            "would play without them."
        )


def _on_waiting(competition: Competition, standings: Standings) -> Iterator[str]:
    setup, players = competition.plan.setup, dict(zip(standings.names, competition.players, strict=True))
    slow = [row["name"] for row in standings.styles if (row["microseconds"] or 0) > _WAITING_MICROSECONDS]
    unmarked = [name for name in slow if not setup.specs[players[name].spec].is_slow]
    if unmarked and not setup.sandbox:
        yield (
            f"Decisions by {_listed(unmarked)} were slow. If a bot waits for a server, give its entry in the "
            "pool `at_once`, so that its calls overlap and are stored."
        )


def on_the_leader(standings: Standings) -> Iterator[str]:
    if not standings.stages:
        return
    leader = next(row["name"] for row in standings.leaderboard if row["rank"])
    stage, own = standings.stages[-1], standings.challenger or leader
    comparison, names = stage.comparison(), [standings.names[player] for player in stage.entrants]
    others: dict[str, list[str]] = {"better": [], "worse": [], "unclear": []}
    place = names.index(own)
    for other in comparison.order[comparison.order != place]:
        others[comparison.verdict(place, other)].append(names[other])
    if standings.winner:
        among = " in the last stage" if len(standings.stages) > 1 else ""
        yield f"{own} is clearly ahead on winnings{among}."
    elif standings.challenger:
        phrases = {"better": "beats", "worse": "loses to", "unclear": "can't yet be told apart from"}
        results = "; ".join(f"{phrases[key]} {_listed(bots)}" for key, bots in others.items() if bots)
        yield f"There is no winner: {own} {results}."
    elif others["unclear"]:
        yield f"{own} leads, but can't yet be told apart from {_listed(others['unclear'])}."


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= _NAMES_LISTED else f"{len(names):,} bots"


def _on_result(standings: Standings) -> Iterator[str]:
    leader, *rest = (row for row in standings.leaderboard if row["rank"])
    yield from on_the_leader(standings)
    if leader.get("nash_rank", 1) > 1:
        met = [row for row in standings.pairs if row["name"] == leader["name"]]
        worst, best = min(met, key=lambda row: row["mean"]), max(met, key=lambda row: row["mean"])
        top = " and ".join(row["name"] for row in rest if row["nash_rank"] == 1)
        sure = "loses" if worst["high"] is not None and worst["high"] < 0 else "may lose"
        yield (
            f"The rankings disagree: {leader['name']} tops the totals, winning most from {best['other']}, "
            f"but {sure} to {worst['other']}. Nash averaging puts {top} first."
        )
