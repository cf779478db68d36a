"""A job's sitting as a State, on which its noted actions can be played again."""

from arena.cards.streams import derive_key, stream_at
from arena.dealer.jobs import Job, Setup
from arena.games.stepping import SteppedTable


def opened_table(setup: Setup, job: Job, place: int) -> SteppedTable:
    """As the driver opens it, before its first hand."""
    table = SteppedTable(setup.ruleset)
    deck = table.record["deck"]
    deck["key"], deck["deals"] = derive_key(setup.seed, job.stage, "deals"), job.deals[place]
    table.common["hands"] = job.hands
    if job.records is not None:
        table.common["records"][: table.seats] = job.records[job.lineups[place]]
    return table


def stream_of(setup: Setup, job: Job, place: int, seat: int) -> int:
    """Of that bot's `self.random()`."""
    number = job.first_sitting + place if job.streams is None else job.streams[place]
    return int(stream_at(derive_key(setup.seed, job.stage, "bots"), number, seat))
