"""Keeps each version's sums from a match, and adds them up into an entrant's leaks."""

import json
from collections.abc import Sequence

import numpy as np

from arena.analysis.gaps import frequency_rows, leak_rows
from arena.analysis.noted import NotedJob
from arena.analysis.sums import BLOCKS, Sums
from arena.compiling.kernel import Array
from arena.games.tracking import Split
from arena.runs.storage.database import pack_arrays, unpack_arrays
from arena.runs.storage.leaks import FIELD, Leaks

_BLOCKS_KEPT = 20
"""A block of the leaks adds up that block of every match, so opponents' differences aren't taken for luck."""
_PRIVATE = ("starting strength", "starting hand", "hand and dealer's card")
_CAVEAT = (
    "The field is the other entrants, so a difference of style can look like a leak. "
    "Their starting hands are private, so those splits have only your own figures."
)


class SumsKeeper:
    """Takes a match's jobs. A block has whole sets of rotations, which share their deals."""

    def __init__(self, versions: Sequence[int], seats: int) -> None:
        self._versions, self._sums = versions, Sums(len(versions), [], seats, seats)

    def add(self, noted: NotedJob) -> None:
        self._sums.add(noted, np.arange(len(self._versions)))

    def packed(self) -> dict[int, bytes]:
        """By version."""
        splits = np.array(
            json.dumps(
                [split._replace(part_of=np.empty(0)) for split in self._sums.splits.values()], default=list
            )
        )
        return {
            version: pack_arrays({"splits": splits, **_folded(self._sums.of(slot, BLOCKS))}, compressed=True)
            for slot, version in enumerate(self._versions)
        }


def _folded(sums: dict[str, Array]) -> dict[str, Array]:
    return {
        name: each.reshape(2, -1, _BLOCKS_KEPT, each.shape[-1]).sum(axis=1) for name, each in sums.items()
    }


def leaks_from(name: str, own: Sequence[bytes], field: Sequence[bytes], scale: float) -> Leaks:
    splits = {fields[0]: Split(*fields) for fields in json.loads(str(unpack_arrays(own[0])["splits"]))}
    sums, others = (_added(splits, each) for each in (own, field))
    blocks = max(np.count_nonzero(next(iter(sums.values())).any(axis=(0, 2))), 2)  # short matches fill few
    sums, others = ({name: each[:, :blocks] for name, each in side.items()} for side in (sums, others))
    for private in others.keys() & set(_PRIVATE):
        others[private][:] = 0
    grids = {name: (*split.grid, split.parts) for name, split in splits.items() if split.grid}
    rows, frequencies = leak_rows(splits, sums, others, scale), frequency_rows(splits, sums, others)
    return Leaks(name, FIELD, rows, frequencies, grids, [_CAVEAT])


def _added(splits: dict[str, Split], contents: Sequence[bytes]) -> dict[str, Array]:
    totals = {name: np.zeros((2, _BLOCKS_KEPT, len(split.parts))) for name, split in splits.items()}
    for arrays in map(unpack_arrays, contents):
        for name, total in totals.items():
            total += arrays[name]
    return totals
