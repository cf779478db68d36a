"""Finds what a bot said through `self.explain`, by showing a sitting again to its plain self.

So explaining costs a compiled bot nothing in play, and a run stores none of it.
"""

from collections.abc import Iterable
from typing import NamedTuple

from arena.cards.streams import derive
from arena.dealer.jobs import Job, Setup
from arena.dealer.stepped_sittings import stream_of
from arena.games.actions import SAFE
from arena.hosts.compiled.translation import code_of
from arena.hosts.global_generators import generators_state, globals_seeded
from arena.hosts.python import Host
from arena.hosts.silence import bots_silenced
from arena.players.methods import ACT, METHODS
from arena.players.spec import BotSpec

_NOT_REPEATED = (
    "Its reasons can't be shown, since its play can't be repeated outside the run. "
    "If it uses a global random generator, let it use self.random() instead."
)


class BotCall(NamedTuple):
    """What one seat was shown, while the table stands as it then did."""

    method: int
    seat: int
    hand: int
    view: bytes
    code: int = SAFE
    """Its answer, or SAFE after a fault."""


def explains_again(spec: BotSpec) -> bool:
    """A slow bot's reasons are stored instead, and a sandboxed bot's code is never run here."""
    return not spec.is_slow and any(
        "explain" in code.co_names for code in code_of(spec.bot, ["act", "policy"])
    )


def reasons_given(setup: Setup, job: Job, seat: int, calls: Iterable[BotCall]) -> list[str]:
    """One for each of the seat's decisions among the calls, which are those of the job's first sitting."""
    player = job.players[job.lineups[0, seat]]
    spec, reasons, is_repeated = setup.specs[player.spec], [], True
    host = Host(setup.ruleset, lambda _: spec.instance(player.genes, stream_of(setup, job, 0, seat)))
    try:
        with globals_seeded(derive(setup.seed, "explaining")), bots_silenced():
            before = generators_state()
            for call in (call for call in calls if call.seat == seat):
                if call.method == ACT:
                    is_repeated &= host.ask(seat, call.view) == call.code or call.code == SAFE
                    reasons.append(vars(host.bots[seat]).pop("_reason", ""))
                elif spec.defines(METHODS[call.method]):
                    host.call_hook(call.method, seat, call.view)
            is_repeated &= generators_state() == before
    finally:
        host.dismiss()
    return reasons if is_repeated else [_NOT_REPEATED] * len(reasons)
