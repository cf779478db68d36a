"""The public records with which a final scoring starts each sitting, where records last the whole run."""

import math
from dataclasses import replace

import numpy as np

from arena.evolution.scoring import Roster, Scorer
from arena.ranking.competition import Competition
from arena.runs.session import Session
from arena.runs.storage.database import Database


def give_records(
    session: Session, final: Competition, tables: int, hands: int, roster: Roster | None = None
) -> None:
    """Entrants with no record yet, such as the field, first play at least so many unscored tables.

    `roster` is by default the session's pool, with blank records.
    """
    with session.folder.database() as database:
        restore_records(database, final)
    if final.records is not None:
        return
    roster = roster or Roster(session.plan.players, session.plan.names)
    records = roster.blank_records() if roster.records is None else roster.records.copy()
    entrants = [final.places[entrant] for entrant in final.entrants]
    if newcomers := [place for place in entrants if records[place]["hands"] == 0]:
        scorer = Scorer(session, hands)
        others = scorer.seats - 1
        enough_for_all = math.ceil(len(entrants) / others) if others else 0
        opponents = np.resize(entrants, (max(tables, enough_for_all), others))
        scorer.outcomes(f"{final.name} warm-up", replace(roster, records=records), newcomers, opponents)
    final.records = records[list(final.places)]
    with session.saving() as database:
        database.put_arrays(f"{final.name} records", {"records": final.records})


def restore_records(database: Database, final: Competition) -> None:
    final.records = database.get_arrays(f"{final.name} records").get("records")
