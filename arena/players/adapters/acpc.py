"""A program in any language that plays hold'em over the ACPC protocol, version 2.0.0."""

import re
from pathlib import Path
from typing import Any

from arena.cards.notation import spell
from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.games.betting.actions import CALL, FOLD, RAISE, raise_to
from arena.players.adapters.acpc_line import Line, connected_line, started_line
from arena.players.adapters.retelling import (
    BOARD_SIZES,
    Adapter,
    Moment,
    catch_up,
    opening_moment,
    require_plain_betting,
)
from arena.players.declarations import Setting

_MAX_STARTS = 3
_ANSWER = re.compile(r"([fck])|[rb](\d{0,15})", re.IGNORECASE)


def acpc_settings(reference: str, base: Path) -> dict[str, Any] | None:
    """What `acpc`, `acpc:COMMAND` or `acpc:PORT` sets; None for any other name."""
    kind, _, rest = reference.partition(":")
    if kind.lower() != "acpc":
        return None
    rest = rest.strip()
    return {"directory": str(base)} | ({"port": int(rest[:6])} if rest.isdecimal() else {"command": rest})


class AcpcProgram(Adapter):
    """Started for each sitting as `COMMAND HOST PORT`, or else waited for, once, on a loopback port."""

    command = Setting("")
    directory = Setting("")
    port = Setting(0)
    clock_seconds = Setting(10.0)
    connect_seconds = Setting(60.0)
    sized_raises = Setting(True)

    @classmethod
    def _fit(cls, own: dict[str, Any], settings: Section) -> dict[str, Any]:
        unknown = "straddles", "ante", "big_blind_ante", "carry", "rise_every"
        require_plain_betting(settings, "An ACPC program", ("limit", "no-limit"), *unknown)
        if bool(own["command"]) == bool(own["port"]) or not 0 <= own["port"] < 2**16:
            raise ArenaError("Give an ACPC program a command or a port, as in acpc:./client or acpc:18791.")
        return {"sized_raises": vars(settings)["betting"].structure != "limit"}

    def begin(self, table: Any) -> None:
        self._line: Line | None = None
        self._starts, self._hand = 0, -1

    def act(self, view: Any) -> Action:
        line = self._catch_up(view)
        answer = line.answer_to(self._state(view))
        return read_answer(answer, view, self.sized_raises)

    def hand_over(self, result: Any) -> None:
        if self._hand != result.hand or not (self._line and self._line.broken):
            self._catch_up(result)

    def _leave(self) -> None:
        if line := vars(self).get("_line"):
            line.release()

    def _catch_up(self, view: Any) -> Line:
        """Sends the state after every action that the program has yet to hear of."""
        new_hand = self._hand != view.hand
        if new_hand:
            self._hand = view.hand
            self._connect()
        line = self._line
        if line is None or line.broken:
            raise ArenaError(line.broken if line else "the program couldn't be started")
        if new_hand:
            self._moment, self._betting, self._number = opening_moment(view), "", line.next_hand()
            line.send(self._state(view, ended=not view.actions))
        for move, street in catch_up(self._moment, view):
            self._betting += _letter(move, self._moment, self.sized_raises) + "/" * (street - move.street)
            self._moment.street = street
            line.send(self._state(view, ended=len(self._moment.moves) == len(view.actions)))
        return line

    def _connect(self) -> None:
        if self.port:
            self._line = self._line or connected_line(self.port, self.connect_seconds, self.clock_seconds)
        elif (self._line is None or self._line.broken) and self._starts < _MAX_STARTS:
            self._starts += 1
            self._line = started_line(self.command, self.directory, self.clock_seconds)

    def _state(self, view: Any, ended: bool = False) -> str:
        held = {each.seat: each.cards for each in getattr(view, "shown", ()) if ended} | {
            view.seat: view.cards
        }
        order = [(view.button + 1 + place) % view.seats for place in range(view.seats)]
        holes = "|".join(spell(held.get(seat, ()), "") for seat in order)
        streets = range(self._moment.street)
        board = "".join(
            "/" + spell(view.board[BOARD_SIZES[each] : BOARD_SIZES[each + 1]], "") for each in streets
        )
        return f"MATCHSTATE:{view.position}:{self._number}:{self._betting}:{holes}{board}"


def _letter(move: Any, moment: Moment, sized: bool) -> str:
    if move.action == RAISE:
        return f"r{moment.paid[move.seat]}" if sized else "r"
    return "f" if move.action == FOLD else "c"


def read_answer(answer: str, view: Any, sized: bool) -> Action:
    """As the protocol's own dealer does: a bad size is fitted, and any other invalid action is a call."""
    match = _ANSWER.fullmatch(answer.strip())
    if match is None or match[1]:
        return FOLD if match and match[1].lower() == "f" and view.to_call else CALL
    earlier_streets = view.paid[view.seat] - view.bet
    return raise_to(int(match[2]) - earlier_streets) if sized and match[2] else RAISE
