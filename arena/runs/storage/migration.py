"""Brings a run of format 1 or 2 to the newest format. No other code knows what those were.

It names keys as text, since they are those of the formats, whatever the records come to call them.
"""

import json
import logging
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from arena.config.document import read_document
from arena.dealer.faults import kind_of
from arena.dealer.layout import OUTCOME
from arena.errors import ArenaError
from arena.games.conditions import Conditions
from arena.games.registry import find_game, game_names
from arena.runs.storage.database import FORMAT_VERSION, Database, Row
from arena.runs.storage.inputs import CONFIG, inputs_in
from arena.runs.storage.pairs import Pairs

_EVOLUTION_AS_PLAYED = {"scheme": "ten-dyke", "evolve_all": True, "records_last": "evenings"}
_BEGUN_EARLIER = "An earlier release began this run, so arena rerun may give other results."
_TWO_FIELDS = (
    "Unless its pool marks a field, its learning curves mix random genomes and the panel as opponents."
)
_UNUSED = ("raced", "keeps curves", "lengths")

log = logging.getLogger(__name__)


def migrate(database: Database, folder: Path, for_good: bool) -> None:
    """`for_good` says that the database is the folder's own, and not a copy that is only read."""
    facts = {row["key"]: json.loads(row["value"]) for row in database.rows("facts")}
    old_keys = list(facts)
    config = _config_of(folder)
    if config:
        _add_inputs(facts, folder, config, for_good)
    facts["played"] = facts.get("played") or _played(facts["game"], config)
    _add_checksum(facts, folder)
    _add_columns(database)
    facts["migration_notes"] = [] if facts.get("finished") else [_BEGUN_EARLIER]
    if facts.get("kind") == "evolution":
        _migrate_evolution(database, facts)
    if not facts.get("finished") and database.rows("curves"):
        facts["migration_notes"] += [_TWO_FIELDS]
    database.replace("stops", [*_stops(facts), *_stops_of_study(database)])
    _gather_stages(database, facts)
    facts["game_tables"] = [
        dict(zip(("name", "title", "brief", "drawing"), each, strict=True))
        for each in facts.pop("findings", [])
    ]
    facts["standing"] = next(
        (each for each in facts.get("notes", []) if each.startswith("There is no winner")), None
    )
    facts["tasks_done"] = {table: facts.pop(f"{table} done", 0) for table in ("champions", "history")}
    facts["faults_while_evolving"] = facts.pop("faults while evolving", {})
    for leaks in (facts.get("leaks") or {}).values():
        leaks.setdefault("has_decisions", False)
    database.delete("facts", "key", old_keys)
    for key, value in facts.items():
        if key not in _UNUSED:
            database.put(key, value)
    _pairs_as_arrays(database)
    database.format = FORMAT_VERSION


def _config_of(folder: Path) -> Row:
    """A run's results can be read without one."""
    try:
        return read_document(folder / CONFIG, "config").data
    except ArenaError:
        return {}


def _add_inputs(facts: Row, folder: Path, config: Row, for_good: bool) -> None:
    if not facts.get("inputs"):
        if for_good:
            log.warning("%s has no record of its bots and its config, so only its seed is checked.", folder)
        facts["inputs"] = asdict(inputs_in(folder))
        facts["inputs"]["config"]["seed"] = facts["seed"]
    evolution = config.get("evolution")
    if isinstance(evolution, dict):
        facts["config_additions"] = {
            f"evolution.{key}": value for key, value in _EVOLUTION_AS_PLAYED.items() if key not in evolution
        }


def _played(name: str, config: Row) -> str:
    """Reading results runs no user's code, so a user's own game goes by its name."""
    if config and name in game_names():
        with suppress(ArenaError):
            game = find_game(name)
            sections = {key: config[key] for key in game.settings_type.model_fields if key in config}
            seats = (config.get("tables") or {}).get("seats")
            return str(Conditions.read(game, sections | {"tables": {"seats": seats}}))
    return name


def _add_checksum(facts: Row, folder: Path) -> None:
    recorded = facts.get("recorded")
    if recorded and "crc32" not in recorded:
        recorded["crc32"] = None  # a file that is missing or cut short may yet be put back
        for file in folder.glob("hands.*"):
            if file.suffix in (".phhs", ".jsonl") and 0 < recorded["bytes"] <= file.stat().st_size:
                recorded["crc32"] = zlib.crc32(np.memmap(file, np.uint8, "r")[: recorded["bytes"]].data)


def _add_columns(database: Database) -> None:
    database.replace(
        "highlights", [row | {"number": row.get("number")} for row in database.rows("highlights")]
    )
    faults = database.rows("faults")
    for row in faults:
        kind = kind_of(row["method"], row["problem"], row["traceback"])
        for column, value in {"number": None, "bot": "", "kind": kind, "count": 1}.items():
            row.setdefault(column, value)
    database.replace("faults", faults)


def _migrate_evolution(database: Database, facts: Row) -> None:
    if facts.get("exploitability"):
        facts["kind"] = "evolved-exploit"
    facts |= facts.pop("pool", {})
    evenings = facts.get("snapshots", [])
    snapshots = [
        {"evening": each, "genomes": json.dumps(facts.pop(f"snapshot {each}."))} for each in evenings
    ]
    database.replace("snapshots", snapshots)
    if facts.get("evenings") and evenings[:1] != [1]:
        since = evenings[0] if evenings else facts["evenings"]
        facts["migration_notes"] += [
            f"Its conclusion leaves out the first {since:,} evenings, from which no pool was stored."
        ]
    if facts.get("race"):
        return
    if facts["finished"]:  # its champion was chosen without a race
        number = facts["champion"]["name"].rpartition("-")[2]
        for place, (_, _, own_number, *_) in facts["living"]:
            if str(own_number) == number:
                facts["race"] = {"evening": facts["evenings"], "champion": place, "note": ""}
    else:  # a race may choose another champion than the one that was being scored
        for key in [key for key in facts if key.startswith("final")]:
            del facts[key]


def _is_stage(value: object) -> bool:
    return isinstance(value, dict) and "last_look" in value


def _stops(facts: Row, part: str = "") -> Iterator[Row]:
    """Where each loop ended, which each kind of run kept in a way of its own."""
    reopened = facts.get("reopened", [])

    def stop(loop: str, reached: int, planned: int | None = None, leg: int = 0) -> Row:
        own = {"part": part, "extension": len(reopened), "loop": loop, "leg": leg}
        return own | {"planned": planned, "reached": reached}

    for key, value in list(facts.items()):
        if _is_stage(value):
            yield from (
                stop(key, reached, planned, leg) for leg, (planned, reached) in enumerate(value["legs"])
            )
        elif key.endswith(" steps"):
            yield stop(key.removesuffix(" steps"), facts.pop(key))
    for extension, evening in enumerate(reopened):
        yield stop("evenings", evening) | {"extension": extension}
    if facts.get("ending"):
        yield stop("evenings", facts["evenings"])
    if "measuring" in facts:
        yield from _stops(facts.pop("measuring"), "exploit")


def _stops_of_study(database: Database) -> Iterator[Row]:
    for row in database.rows("champions"):
        loop = {"part": f"{row['variant']}.{row['replicate']}", "extension": 0, "loop": "evenings", "leg": 0}
        yield loop | {"planned": None, "reached": row["evenings"]}


def _gather_stages(database: Database, facts: Row) -> None:
    without_aivat: Row = {"unused_policies": [], "false_policy": None}
    facts["stages"] = {key: without_aivat | facts.pop(key) for key in list(facts) if _is_stage(facts[key])}
    for name in [row["key"] for row in database.rows("arrays")]:
        arrays = database.get_arrays(name)
        is_ledger = "totals" in arrays
        has_stray = arrays.pop("allow_pickle", None) is not None  # NumPy 2.0 and 2.1 saved that keyword
        if is_ledger or has_stray:
            database.put_arrays(name, _ledger(arrays) if is_ledger else arrays)


def _ledger(arrays: Row) -> Row:
    totals = np.zeros(arrays["totals"].shape, OUTCOME)
    for name in arrays["totals"].dtype.names:
        totals[name] = arrays["totals"][name]
    if "pairs" in arrays:  # those that haven't met too
        pairs = arrays.pop("pairs")
        pairs = pairs.reshape(-1, pairs.shape[-1])
        arrays["met"] = np.flatnonzero(pairs[:, 0])
        arrays["met_sums"] = pairs[arrays["met"]]
    return arrays | {"totals": totals}


def _pairs_as_arrays(database: Database) -> None:
    rows = database.rows("pairs")
    if not rows:
        return
    places = {name: place for place, name in enumerate(dict.fromkeys(row["name"] for row in rows))}
    pairs = Pairs.blank(list(places), 1.0)
    for row in rows:
        at = places[row["name"]], places[row["other"]]
        figures = {key: np.nan if value is None else value for key, value in row.items()}
        pairs.leads[at], pairs.hands[at] = row["verdict"] == "better", row["hands"]
        pairs.gaps[at], pairs.gap_margins[at] = figures["gap_mean"], figures["gap_high"] - figures["gap_mean"]
        pairs.means[at], pairs.margins[at] = figures["mean"], figures["high"] - figures["mean"]
    database.replace("pairs", [])
    pairs.save(database)
