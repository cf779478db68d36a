"""A report's section on faults: by bot, and by the line that they came from."""

from collections import defaultdict
from collections.abc import Collection

from arena.errors import counted
from arena.report.page_parts import Detail, Section
from arena.runs.faults import fault_details, fault_in_brief, fault_kind, fault_line
from arena.runs.storage.database import Row, open_database
from arena.runs.storage.run import Run
from arena.runs.storage.viewer_hands import hand_key


def fault_groups(run: Run) -> dict[str, list[list[Row]]]:
    """By bot, its kept faults of each kind, the commonest first."""
    kinds: dict[str, dict[object, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for fault in run.rows("faults"):
        kinds[fault["name"]][fault_kind(fault)].append(fault)
    return {name: sorted(own.values(), key=len, reverse=True) for name, own in kinds.items()}


def faults_section(run: Run, viewable: Collection[str]) -> Section:
    """`viewable` are the keys of the hands in the viewer."""
    rows, groups = {row["name"]: row for row in run.rows("leaderboard")}, fault_groups(run)
    faulty = [
        name for name, row in rows.items() if row["faults"] or row.get("disqualified") or name in groups
    ]
    details = {}
    for name in dict.fromkeys([*faulty, *groups]):
        own = groups.get(name, [])
        heading = _heading(name, rows.get(name, {}), sum(map(len, own)), run.kind == "evolution")
        details[heading] = [_detail(faults, viewable) for faults in own]
    about = "A fault is an exception or an illegal answer. A run keeps up to ten of each bot's."
    return Section("Faults", about if details else "None.", details=details)


def _heading(name: str, row: Row, kept: int, evolved: bool) -> str:
    if why := row.get("disqualified"):
        return f"{name} is disqualified, and none of its hands count: it {why}."
    if evolved or not row.get("faults"):
        total = (
            f" It made {counted(row['faults'], 'fault')} in the final scoring." if row.get("faults") else ""
        )
        return f"{name} has {counted(kept, 'kept fault')}, each replaced by the safe action.{total}"
    some = (
        f" The first {kept:,} are kept, and counted here."
        if kept
        else " Those of its copies are kept instead."
    )
    some *= kept != row["faults"]
    return f"{name} made {counted(row['faults'], 'fault')}, each replaced by the safe action.{some}"


def _detail(faults: list[Row], viewable: Collection[str]) -> Detail:
    keys = [hand_key(fault["stage"], fault["sitting"], fault["hand"]) for fault in faults]
    fault, key = next(
        (each for each in zip(faults, keys, strict=True) if each[1] in viewable), (faults[0], "")
    )
    where = f" at {line}" if (line := fault_line(fault)) else ""
    return Detail(
        f"{counted(len(faults), 'time')}{where}. {fault_in_brief(fault)}", fault_details(fault), key
    )


def study_faults_section(run: Run) -> Section:
    with open_database(run.folder) as database:
        evolving = database.get("faults while evolving", {})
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
    return Section("Faults", about if details else "None.", details=details)
