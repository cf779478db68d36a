"""Keeps each version's sums from a match, and adds them up into an entrant's leaks."""

import json
from collections.abc import Sequence

import numpy as np

from arena.analysis.costs import decision_rows
from arena.analysis.gaps import frequency_rows, part_rows
from arena.analysis.steps import Steps
from arena.analysis.sums import BLOCKS, COUNT, OVERALL, Sums
from arena.analysis.traced_job import TracedJob
from arena.compiling.kernel import Array
from arena.games.choices import ChoiceNames, Holding
from arena.games.tracking import UNKNOWN, Split
from arena.runs.storage.database import Row, pack_arrays, unpack_arrays
from arena.runs.storage.leaks import FIELD, Leaks

_Stored = dict[str, Array]
"""One version's sums from one match."""
_BLOCKS_KEPT = 20
"""A block of the leaks adds up that block of every match, so opponents' differences aren't taken for luck."""
_PRIVATE = ("starting strength", "starting hand", "hand and dealer's card")
_CAVEAT = (
    "The field is the other entrants, so a difference of style can look like a leak. "
    "Their cards are private, so a leak doesn't say with which they play otherwise, "
    "and the splits by starting hand have only your own figures."
)


class SumsKeeper:
    """Takes a match's jobs. A block has whole sets of rotations, which share their deals."""

    def __init__(self, versions: Sequence[int], seats: int) -> None:
        self._versions, self._sums = versions, Sums(len(versions), [], seats, seats)
        self._deals_met: set[int] = set()

    def add(self, traced: TracedJob) -> None:
        """In a deal that comes again, a bot's starting hand was a rival's, so it isn't counted."""
        is_repeat = np.zeros(len(traced.job.deals), bool)
        for place, deals in enumerate(traced.job.deals.tolist()):
            is_repeat[place] = deals in self._deals_met
            self._deals_met.add(deals)
        for number, split in enumerate(traced.splits):
            if split.name in _PRIVATE:
                part_of = np.where(is_repeat[traced.hands.ends["place"]], UNKNOWN, split.part_of)
                traced.splits[number] = split._replace(part_of=part_of)
        self._sums.add(traced, np.arange(len(self._versions)))

    def packed(self) -> dict[int, bytes]:
        """By version."""
        splits = np.array(
            json.dumps(
                [split._replace(part_of=np.empty(0)) for split in self._sums.splits.values()], default=list
            )
        )
        names = {"splits": splits, "choices": np.array(json.dumps(self._sums.choice_names))}
        return {
            version: pack_arrays(names | self._arrays(slot), compressed=True)
            for slot, version in enumerate(self._versions)
        }

    def _arrays(self, slot: int) -> dict[str, Array]:
        keys, sums = self._sums.steps_of(slot).folded(_BLOCKS_KEPT)
        return _folded(self._sums.of(slot, BLOCKS)) | {"step keys": keys, "step sums": sums}


def _folded(sums: dict[str, Array]) -> dict[str, Array]:
    return {
        name: each.reshape(2, -1, _BLOCKS_KEPT, each.shape[-1]).sum(axis=1) for name, each in sums.items()
    }


def leaks_from(name: str, own: Sequence[bytes], field: Sequence[bytes], scale: float) -> Leaks:
    matches, field_matches = ([unpack_arrays(each) for each in side] for side in (own, field))
    splits = {fields[0]: Split(*fields) for fields in json.loads(str(matches[0]["splits"]))}
    sums, others = (_added(splits, each) for each in (matches, field_matches))
    blocks = max(int(sums[OVERALL][COUNT].any(axis=1).sum()), 2)  # short matches fill few
    sums, others = ({name: each[:, :blocks] for name, each in side.items()} for side in (sums, others))
    for private in others.keys() & set(_PRIVATE):
        others[private][:] = 0
    grids = {name: (*split.grid, split.parts) for name, split in splits.items() if split.grid}
    rows, frequencies = part_rows(splits, sums, others, scale), frequency_rows(splits, sums, others)
    notes, decided = [_CAVEAT], [each for each in matches if "choices" in each]
    if decided:
        rows += _decision_rows(decided, [each for each in field_matches if "choices" in each], blocks, scale)
    if 0 < len(decided) < len(matches):
        notes.append(f"Decisions were stored for only {len(decided):,} of your matches.")
    return Leaks(name, FIELD, rows, frequencies, grids, notes, has_decisions=bool(decided))


def _decision_rows(own: Sequence[_Stored], field: Sequence[_Stored], blocks: int, scale: float) -> list[Row]:
    spots, held, against, *rest = json.loads(str(own[0]["choices"]))
    names = ChoiceNames(spots, [Holding(*each) for each in held], [Holding(*each) for each in against], *rest)
    steps, others = (
        Steps.added([Steps(each["step keys"], each["step sums"]) for each in side]).folded(blocks)
        for side in (own, field)
    )
    hands = np.sum([each[OVERALL][COUNT, :blocks].ravel() for each in own], axis=0)
    return decision_rows(names, steps, others, hands, scale, with_cards=False)


def _added(splits: dict[str, Split], matches: Sequence[_Stored]) -> dict[str, Array]:
    totals = {name: np.zeros((2, _BLOCKS_KEPT, len(split.parts))) for name, split in splits.items()}
    for arrays in matches:
        for name, total in totals.items():
            total += arrays[name]
    return totals
