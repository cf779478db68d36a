"""A program in any language that plays hold'em over the ACPC protocol, version 2.0.0."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from arena.cards.notation import spell
from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.games.betting.actions import CALL, FOLD, RAISE, raise_to
from arena.games.holdem.layout import BOARD_SIZES
from arena.players.adapters.acpc.betting import BettingString
from arena.players.adapters.acpc.command import program_name, words_of
from arena.players.adapters.acpc.connection import (
    Connection,
    await_program,
    close_connections,
    start_program,
    warn_once,
)
from arena.players.adapters.action_stream import Adapter, require_plain_betting
from arena.players.declarations import Setting

_MAX_STARTS = 3
_MAX_SECONDS = 10**6
_ANSWER = re.compile(r"([fck])|[rb](\d{0,15})", re.IGNORECASE)


def program_named(rest: str, base: Path) -> tuple[type[Adapter], str, dict[str, Any]]:
    """The bot, its name and its settings, for `acpc`, `acpc:COMMAND` or `acpc:PORT`."""
    if rest.isdecimal():
        return AcpcProgram, "acpc", {"directory": str(base), "port": int(rest[:6])}
    return AcpcProgram, program_name(rest), {"directory": str(base), "command": rest}


class AcpcProgram(Adapter):
    """Started for each sitting as `COMMAND HOST PORT`, or else waited for, once, on a loopback port."""

    command = Setting("")
    directory = Setting("")
    port = Setting(0)
    clock_seconds = Setting(10.0)
    connect_seconds = Setting(60.0)
    sized_raises = Setting(True)
    stakes = Setting("")
    button_seat = Setting(0)
    _unconfinable = "An ACPC program has a clock but no sandbox, so a sandboxed tournament refuses it."
    _end_run = staticmethod(close_connections)

    @classmethod
    def _connects_to_us(cls, own: Mapping[str, Any]) -> bool:
        return bool(own["port"])

    @classmethod
    def _fit(cls, own: dict[str, Any], settings: Section) -> dict[str, Any]:
        unknown = "straddles", "ante", "big_blind_ante", "carry", "rise_every"
        require_plain_betting(settings, "An ACPC program", ("limit", "no-limit"), *unknown)
        if bool(words_of(own["command"])) == bool(own["port"]) or not 0 <= own["port"] < 2**16:
            raise ArenaError("Give an ACPC program a command or a port, as in acpc:./client or acpc:18791.")
        for key in "clock_seconds", "connect_seconds":
            if not 0 < own[key] <= _MAX_SECONDS:
                raise ArenaError(f"{key} should be above 0, and at most {_MAX_SECONDS:,}.")
        betting = vars(settings)["betting"]
        if betting.structure != "limit" and len(set(betting.stack)) > 1:
            raise ArenaError(
                "An ACPC program can't play with a different stack for each seat. Give one betting.stack."
            )
        fitted = {"sized_raises": betting.structure != "limit", "stakes": _stakes(betting)}
        return fitted | {"button_seat": betting.acpc_button or 0}

    def begin(self, table: Any) -> None:
        self._connection: Connection | None = None
        self._starts, self._hand = 0, -1

    def act(self, view: Any) -> Action:
        with self._reporting_failure():
            connection = self._catch_up(view, over=False)
            state = self._state(view)
            answer = connection.answer_to(state)
        if not _fits_stakes(answer, view, self.sized_raises):
            problem = f"{self._name} answered {answer[:20]!r} to {state}, and no such raise is allowed."
            warn_once((self._name, "raise"), f"{problem} {self._hint()}")
        return read_answer(answer, view, self.sized_raises)

    def hand_over(self, result: Any) -> None:
        if self._hand != result.hand or not (self._connection and self._connection.broken):
            with self._reporting_failure():
                self._catch_up(result, over=True)

    def _leave(self) -> None:
        if connection := vars(self).get("_connection"):
            connection.release()

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        """Says so at once: with a clock to run out at every start, the run's end may be hours away."""
        try:
            yield
        except ArenaError as error:
            if self._connection and self._connection.last_sent:
                error.add_note(f"It was last sent {self._connection.last_sent}. {self._hint()}")
            notes = getattr(error, "__notes__", [])
            warn_once((self._name, "failure"), " ".join([f"{self._name} is making faults: {error}.", *notes]))
            raise

    def _hint(self) -> str:
        return (
            f"The table plays {self.stakes}, which the protocol doesn't tell it. "
            "If it expects other stakes, give its .game file as the game: --game FILE.game"
        )

    def _catch_up(self, view: Any, over: bool) -> Connection:
        """Sends the state after every action that the program has yet to hear of."""
        new_hand = self._hand != view.hand
        if new_hand:
            self._hand = view.hand
            self._connect()
        connection = self._connection
        if connection is None or connection.broken:
            raise ArenaError(connection.broken if connection else "the program couldn't be started")
        if new_hand:
            self._betting, self._number = BettingString(view, self.sized_raises), connection.next_hand()
            connection.send(self._state(view, ended=not view.actions))
        for ended in self._betting.catch_up(view, over):
            connection.send(self._state(view, ended))
        return connection

    def _connect(self) -> None:
        clocks = self.connect_seconds, self.clock_seconds
        if self.port:
            self._connection = self._connection or await_program(self.port, *clocks)
        elif (self._connection is None or self._connection.broken) and self._starts < _MAX_STARTS:
            self._starts += 1
            self._connection = start_program(self.command, self.directory, *clocks)

    def _state(self, view: Any, ended: bool = False) -> str:
        held = {each.seat: each.cards for each in getattr(view, "shown", ()) if ended} | {
            view.seat: view.cards
        }
        first = view.button + 1 - self.button_seat  # the protocol's position 0
        order = [(first + place) % view.seats for place in range(view.seats)]
        holes = "|".join(spell(held.get(seat, ()), "") for seat in order)
        streets = range(self._betting.street)
        board = "".join(
            "/" + spell(view.board[BOARD_SIZES[each] : BOARD_SIZES[each + 1]], "") for each in streets
        )
        return f"MATCHSTATE:{order.index(view.seat)}:{self._number}:{self._betting.text}:{holes}{board}"


def _stakes(betting: Any) -> str:
    def listed(values: list[int]) -> str:
        return "/".join(map(str, values))

    blinds = f"{betting.structure} with blinds of {listed(betting.blinds)}"
    if betting.structure == "limit":
        return f"{blinds}, bets of {listed(betting.bets)} and caps of {listed(betting.max_bets_per_street)}"
    return f"{blinds} and stacks of {betting.stack[0]}"


def _fits_stakes(answer: str, view: Any, sized: bool) -> bool:
    """False for a raise of another game: sized in limit, or in no-limit unsized or past the stack."""
    match = _ANSWER.fullmatch(answer.strip())
    if match is None or match[1]:
        return True
    if not (sized and match[2]):
        return sized == bool(match[2])
    return int(match[2]) <= view.paid[view.seat] + view.stack


def read_answer(answer: str, view: Any, sized: bool) -> Action:
    """As the protocol's own dealer does: a bad size is fitted, and any other invalid action is a call."""
    match = _ANSWER.fullmatch(answer.strip())
    if match is None or match[1]:
        return FOLD if match and match[1].lower() == "f" and view.to_call else CALL
    earlier_streets = view.paid[view.seat] - view.bet
    return raise_to(int(match[2]) - earlier_streets) if sized and match[2] else RAISE
