"""Plays some hands with a bot's machine code and its Python side by side, and refuses any difference.

The deals come from a seed of the trial's own, so they say nothing of any run's.
"""

import ctypes
import logging
import random
from collections.abc import Mapping
from typing import Any

import numpy as np

from arena.compiling.pointers import address_of
from arena.errors import ArenaError
from arena.games.actions import FAILED, ILLEGAL, SAFE, Action
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.hosts.compiled.arithmetic import take_limit_met
from arena.hosts.compiled.compile_errors import refusal_at, refusal_for_limit
from arena.hosts.global_generators import globals_seeded
from arena.hosts.python import Host, describe_failure
from arena.hosts.silence import bots_silenced
from arena.hosts.tracing import LineCounter, OutOfLines
from arena.players.methods import ACT, BEGIN, HAND_OVER, METHODS
from arena.players.spec import BotSpec, Genes
from arena.players.trees.declaration import Tree

_SITTINGS, _SITTING_HANDS = 3, 100
_MOST_LINES = 2_000_000
"""Of the bot's Python, which is a second or two. A count ends the trial at the same place on any machine."""
_BYTES_A_LINE = 1000
"""Copying and comparing this much of a bot's memory takes about as long."""
_RANDOM_SHARES = (0, 0.3, 1)
"""Of a hand's actions, so that the bot meets spots to which its own play wouldn't lead."""
_Method = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_char_p)

log = logging.getLogger(__name__)


def play_both_ways(spec: BotSpec, ruleset: Ruleset, addresses: Mapping[str, int]) -> None:
    """The bot holds every seat. It has its default genes in the first sitting, and then random ones."""
    rng, lines, hands = random.Random(0), LineCounter(_MOST_LINES), 0
    try:
        with globals_seeded(0), bots_silenced(), np.errstate(all="ignore"):
            for number in range(_SITTINGS):
                genes = _random_genes(spec, rng) if number else _default_genes(spec)
                sitting = _Sitting(spec, genes, ruleset, addresses, lines, number)
                for hand in range(_SITTING_HANDS):
                    if not sitting.play_hand(hand, rng):
                        break
                    hands += 1
    except OutOfLines:
        log.warning(
            "%s is so slow as plain Python that its compiled play was compared with that for only %d hands.",
            spec.name or spec.bot.__name__,
            hands,
        )


def _default_genes(spec: BotSpec) -> Genes:
    return {name: gene.default for name, gene in spec.genes.items()}


def _random_genes(spec: BotSpec, rng: random.Random) -> Genes:
    return dict(_default_genes(spec)) | {
        name: gene.from_fractions([rng.random() for _ in range(gene.size or 1)])
        for name, gene in spec.genes.items()
        if not isinstance(gene, Tree)
    }


class _Sitting:
    """Each seat has a compiled bot's state and a plain twin, which start every call with the same memory."""

    def __init__(
        self,
        spec: BotSpec,
        genes: Genes,
        ruleset: Ruleset,
        addresses: Mapping[str, int],
        lines: LineCounter,
        number: int,
    ) -> None:
        self._spec, self._ruleset, self._lines = spec, ruleset, lines
        self._methods = {name: _Method(address) for name, address in addresses.items()}
        self._table = SteppedTable(ruleset, f"compiled against plain, sitting {number}")
        self._table.common["hands"] = _SITTING_HANDS
        streams = [number * ruleset.seats + seat for seat in range(ruleset.seats)]
        self._host = Host(ruleset, lambda seat: spec.instance(genes, streams[seat]))
        first = np.zeros(spec.state_layout.itemsize, np.uint8)
        self._gene_arrays = spec.write_state(first, genes)
        self._states, self._plain_state = np.tile(first, (ruleset.seats, 1)), spec.record_in(first)
        for seat, stream in enumerate(streams):
            spec.record_in(self._states[seat])["_stream"] = stream
            self._call(BEGIN, seat, self._table.opening(seat))

    def play_hand(self, number: int, rng: random.Random) -> bool:
        """False if the sitting can't go on."""
        table, random_share = self._table, rng.choice(_RANDOM_SHARES)
        if not table.start_hand(number):
            return False
        while (seat := table.seat) is not None:
            view = table.view()
            code = max(self._call(ACT, seat, view), SAFE)
            if rng.random() < random_share and getattr(view, "_MENU", None):
                code = rng.choice([action.code for action in view._choices().values()] or [code])
            if table.act(code) == ILLEGAL:
                table.act(SAFE)
        for seat in range(table.seats):
            if table.common["dealt"] >> seat & 1:
                self._call(HAND_OVER, seat, table.result(seat))
        return True

    def _call(self, method: int, seat: int, view: Any) -> int:
        spec, name = self._spec, METHODS[method]
        if not spec.defines(name):
            return 0
        state = spec.record_in(self._states[seat])
        plain = self._call_plain(method, seat, view, state)
        if name not in self._methods:
            spec.remember(self._host.bots[seat], state)
            return plain
        spec.remember(self._host.bots[seat], self._plain_state)
        before = self._states[seat].copy()
        answer: int = self._methods[name](address_of(self._states[seat]), view._data)
        if limit := take_limit_met():
            raise refusal_for_limit(spec, limit)
        if answer != plain and max(answer, plain) >= 0:
            said = self._in_words(method, seat, plain)
            if answer == FAILED:  # NumPy's numbers only warn of a division by zero, so this finds its line
                with np.errstate(all="raise"):
                    self._call_plain(method, seat, view, spec.record_in(before))
            raise self._refusal(method, view, said, self._in_words(method, None, answer))
        if answer >= 0 and (difference := self._difference_in_memory(state)):
            raise self._refusal(method, view, *difference)
        return answer

    def _call_plain(self, method: int, seat: int, view: Any, state: Any) -> int:
        """It goes first, since an endless loop can be ended only here."""
        self._spec.recall(self._host.bots[seat], state)
        self._lines.left -= state.nbytes // _BYTES_A_LINE
        with self._lines.counting():
            if method == ACT:
                return self._host.ask(seat, view._data)
            return self._host.call_hook(method, seat, view._data)

    def _difference_in_memory(self, state: Any) -> tuple[str, str] | None:
        """Floats may differ in their last digits, as NumPy adds in another order and may keep fewer."""
        for name, memory in self._spec.memories.items():
            plain, compiled = np.ravel(self._plain_state[name]), np.ravel(state[name])
            if plain.tobytes() == compiled.tobytes():
                continue
            is_same = plain == compiled
            if memory.type is float:
                is_same = np.isclose(plain, compiled, rtol=1e-4, atol=1e-5, equal_nan=True)
            for index in np.flatnonzero(~is_same)[:1]:
                return f"left {plain[index]} in {name}", f"left {compiled[index]}"
        return None

    def _in_words(self, method: int, seat: int | None, answer: int) -> str:
        """`seat` is that of a plain twin."""
        if answer >= 0:
            return f"returned {Action(answer)}" if method == ACT else "ran to its end"
        if seat is None:
            return "raised an exception" if answer == FAILED else "returned no action"
        return describe_failure(answer, self._host.failures[seat]).problem

    def _refusal(self, method: int, view: Any, plain: str, compiled: str) -> ArenaError:
        spot = str(view) if method == ACT else f"Seat {view.seat} of {view.seats}, in hand {view.hand}."
        code = getattr(self._spec.bot, METHODS[method]).__code__
        file, line, _ = self._lines.latest or (code.co_filename, code.co_firstlineno, "")
        reason = (
            f"in a trial, {METHODS[method]}() as plain Python got this far and {plain}, but compiled it "
            f"{compiled}. The spot: {' '.join(spot.split())}"
        )
        return refusal_at(self._spec, str(file), line, reason)
