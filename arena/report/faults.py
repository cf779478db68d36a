"""A report's section on faults: by bot, and by the line that they came from."""

from collections import defaultdict
from collections.abc import Collection

from arena.dealer.faults import OTHER_KINDS
from arena.errors import counted
from arena.report.findings import Section
from arena.report.page_parts import Detail
from arena.runs.faults import fault_details, fault_in_brief, fault_line
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import StudyState
from arena.runs.storage.viewer_hands import hand_key


def fault_groups(run: StoredRun, evolved: bool) -> dict[str, list[list[Row]]]:
    """Each bot's kept faults of each kind, the commonest first.

    Copies go by the name of the first to make one, and an evolution's genomes by their class and file.
    """
    kinds: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    names: dict[int, str] = {}
    for fault in run.rows("faults"):
        first = names.setdefault(fault["entry"], fault["name"])
        who = fault["bot"] if evolved and fault["bot"] else first
        kinds[who][fault["kind"]].append(fault)
    return {name: sorted(own.values(), key=_count, reverse=True) for name, own in kinds.items()}


def faults_section(run: StoredRun, viewable: Collection[str], evolved: bool = False) -> Section:
    """`viewable` are the keys of the hands in the viewer."""
    rows, groups = {row["name"]: row for row in run.rows("leaderboard")}, fault_groups(run, evolved)
    details = {}
    faulty = [
        name for name, row in rows.items() if row.get("disqualified") or (row["faults"] and not evolved)
    ]
    for name in dict.fromkeys([*faulty, *groups]):
        own = groups.get(name, [])
        heading = _heading(name, rows.get(name, {}), sum(map(_count, own)), evolved)
        details[heading] = [_detail(faults, viewable) for faults in own]
    about = "A fault is an exception or an illegal answer. The safe action was played for each."
    return Section("Faults", about if details else "None.", details=details)


def _count(faults: list[Row]) -> int:
    return sum(fault["count"] for fault in faults)


def _heading(name: str, row: Row, count: int, evolved: bool) -> str:
    """`count` is of those that are listed under it, and `row` is from the leaderboard."""
    if why := row.get("disqualified"):
        return f"{name} is disqualified, and none of its hands count: it {why}."
    if evolved or not row:
        return f"{name} has {counted(count, 'fault')} on record, over the whole run."
    made = f"{name} made {counted(row['faults'], 'fault')}."
    if count > row["faults"]:
        return f"{made} With those of any copies, and outside the leaderboard's hands, there were {count:,}."
    if count == 0:
        return f"{made} They are counted with those of its copies."
    return made if count == row["faults"] else f"{made} The kind is known of {count:,}."


def _detail(faults: list[Row], viewable: Collection[str]) -> Detail:
    keys = [hand_key(fault["stage"], fault["sitting"], fault["hand"]) for fault in faults]
    fault, key = next(
        (each for each in zip(faults, keys, strict=True) if each[1] in viewable), (faults[0], "")
    )
    times, line = counted(_count(faults), "time"), fault_line(fault)
    if fault["kind"] == OTHER_KINDS:
        heading = f"{times} in other ways, such as this."
    else:
        heading = f"{times} at {line}." if line else f"{times}."
    return Detail(f"{heading} {fault_in_brief(fault)}", fault_details(fault), key)


def study_faults_section(run: StoredRun) -> Section:
    with open_database(run.folder) as database:
        evolving = StudyState(database).faults_while_evolving
    details = {}
    for row in run.rows("leaderboard"):
        own = [each for each in run.rows("history") if each["name"] == row["name"] and each["faults"]]
        if own or evolving.get(row["name"]):
            counts = f"{counted(evolving.get(row['name'], 0), 'fault')} while evolving"
            counts += f", and {sum(each['faults'] for each in own):,} by its champions"
            details[f"{row['name']} had {counts}."] = [
                Detail(
                    f"Replicate {each['replicate']}: {counted(each['faults'], 'fault')}",
                    f"The first: {each['first_fault']}",
                )
                for each in own
            ]
    about = "Each was replaced by the safe action. To see their hands, evolve that variant by itself."
    return Section("Faults", about if details else "None.", details=details, json_tables=["failures"])
