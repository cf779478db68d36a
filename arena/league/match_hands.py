"""Keeps every hand of a match, as its actions, and shows them to an entrant as his bot saw them.

The cards follow from the match's seed, which is stored here and never leaves the server.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from arena.analysis.traced_job import TracedJob
from arena.compiling.kernel import Array
from arena.dealer.jobs import Job, Setup
from arena.dealer.stepped_sittings import opened_table, replay_hand
from arena.errors import ArenaError
from arena.games.game import AnyGame
from arena.games.registry import reference_of
from arena.games.ruleset import find_ruleset
from arena.report.replays import Replay
from arena.runs.storage.database import Row, pack_arrays, unpack_arrays


@dataclass
class HandKeeper:
    """Takes a match's jobs in order."""

    _parts: dict[str, list[Array]] = field(default_factory=dict)
    _about: dict[str, object] = field(default_factory=dict)

    def add(self, traced: TracedJob) -> None:
        job, ends, setup = traced.job, traced.hands.ends, traced.setup
        self._about = {"seed": setup.seed, "stage": job.stage, "hands": job.hands}
        self._about |= {"game": setup.ruleset.game.name, "rules": setup.ruleset.as_json}
        seat_hands = {
            "sitting": (job.first_sitting + ends["place"].astype(int)).astype(np.int32),
            "hand": ends["hand"].astype(np.int32),
            "seat": ends["seat"].astype(np.int8),
            "faults": traced.hands.faults > 0,
            "won": ends["code"].astype(np.int64),
        }
        parts = {name: values[ends["dealt"]] for name, values in seat_hands.items()}
        parts |= {"versions": np.array(list(map(int, job.names)))[job.lineups], "deals": job.deals}
        decisions = traced.hands.decisions
        parts |= {
            "codes": decisions["code"],
            "turns": np.bincount(decisions["place"], minlength=len(job.lineups)),
        }
        for name, array in parts.items():
            self._parts.setdefault(name, []).append(array)

    def numbered(self, fault: Row) -> Row:
        """With the number that its hand has in the viewer."""
        if fault["method"] == "begin" or not self._about:
            return fault
        return fault | {"number": 1 + fault["sitting"] * self._about["hands"] + fault["hand"]}

    def packed(self) -> bytes:
        arrays = {name: np.concatenate(parts) for name, parts in self._parts.items()}
        return pack_arrays(arrays | {"about": np.array(json.dumps(self._about))}, compressed=True)


def _is_first_with_its_deals(deals: Array, is_own: Array) -> Array:
    """For each sitting, among those that are one's own."""
    sittings = np.flatnonzero(is_own)
    firsts = sittings[np.unique(deals[sittings], return_index=True)[1]]
    return np.isin(np.arange(len(deals)), firsts)


class OwnHands:
    """One version's hands in a match. Each is a row: its place among them.

    Of a deal that came again, only the first is here: in the others he held his rivals' cards.
    """

    def __init__(self, content: bytes, game: AnyGame, version: int, names: Mapping[int, str]) -> None:
        self._stored, self.names = unpack_arrays(content), names
        stored, about = self._stored, json.loads(str(self._stored["about"]))
        if about["game"] != game.name:
            raise ArenaError("That match was of another game, which the league no longer plays.")
        own = stored["versions"][stored["sitting"], stored["seat"]] == version
        is_shown = _is_first_with_its_deals(stored["deals"], (stored["versions"] == version).any(axis=1))
        self.withheld = int(np.count_nonzero(own & ~is_shown[stored["sitting"]]))
        own &= is_shown[stored["sitting"]]
        self._sittings, self._hands, self._seats = (stored[name][own] for name in ("sitting", "hand", "seat"))
        self.won, self.faults = stored["won"][own], stored["faults"][own]
        self.numbers = 1 + self._sittings.astype(int) * about["hands"] + self._hands
        ruleset = find_ruleset(game, None, json.loads(about["rules"]))
        self._setup = Setup(reference_of(game), ruleset.settings, ruleset.seats, [], about["seed"])
        self._job = Job(about["stage"], 0, stored["versions"], stored["deals"], about["hands"], [])

    def replays(self, rows: Sequence[int]) -> Iterator[tuple[int, Replay]]:
        """In the order of their numbers."""
        starts = np.cumsum([0, *self._stored["turns"]])
        for sitting, own in groupby(sorted(rows), lambda row: int(self._sittings[row])):
            table, played = opened_table(self._setup, self._job, sitting), 0
            codes = iter(self._stored["codes"][starts[sitting] : starts[sitting + 1]].tolist())
            names = [self.names[version] for version in self._stored["versions"][sitting].tolist()]
            for row in own:
                while played <= self._hands[row]:
                    list(replay_hand(table, played, codes))
                    played += 1
                transcript = table.game.transcribe(table.record)
                yield row, Replay(self._setup.ruleset, transcript, names, int(self._seats[row]))

    def as_text(self) -> Iterator[str]:
        for row, replay in self.replays(range(len(self.numbers))):
            fault = ["Your bot made a fault in this hand."] if self.faults[row] else []
            yield "\n".join([f"Hand {self.numbers[row]}", *replay.story(), *fault, "", ""])
