"""A job's sitting as a State, on which its noted actions can be played again."""

from collections.abc import Iterator

from arena.cards.streams import derive_key, stream_at
from arena.compiling.kernel import Array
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


def noted_actions(decisions: Array, place: int) -> list[int]:
    """The codes of one sitting's, from a job's noted decisions."""
    start, end = decisions["place"].searchsorted([place, place + 1])
    return decisions["code"][start:end].tolist()


def replay_hand(table: SteppedTable, hand: int, codes: Iterator[int]) -> Iterator[tuple[int, int]]:
    """Deals the hand and plays it to its end. Yields each seat and its action, just before that is played."""
    table.start_hand(hand)
    while (seat := table.seat) is not None:
        code = next(codes)
        yield seat, code
        table.act(code)


def stream_of(setup: Setup, job: Job, place: int, seat: int) -> int:
    """Of that bot's `self.random()`."""
    number = job.first_sitting + place if job.streams is None else job.streams[place]
    return int(stream_at(derive_key(setup.seed, job.stage, "bots"), number, seat))
