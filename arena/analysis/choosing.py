"""Finds the hands of a run that a reader asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from arena.analysis.dealing_again import visit_hands
from arena.analysis.playback import Playback
from arena.analysis.rebuilt_run import RebuiltRun
from arena.analysis.traced_job import AGAINST, TracedJob
from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.games.tracking import Split
from arena.parallel.task_pool import Where

_SIGNS = {"loss": 1, "win": -1}


@dataclass(frozen=True)
class Choice:
    """A hand is chosen if all of this is true of one seat in it."""

    number: int | None = None
    bot: str | None = None
    loss: float | None = None
    """The least, in chips."""
    street: str | None = None
    parts: Sequence[str] = ()
    """As `arena leaks` names them."""
    faults: bool = False
    adjusted: bool = False
    sort: str | None = None
    """'loss' or 'win', for the largest first."""

    def rows_in(self, played: RebuiltRun, noted: TracedJob, numbers: range) -> Array:
        chosen = noted.rows_of(numbers, self.bot)
        if self.loss is not None:
            chosen &= (noted.won <= -self.loss) & (noted.won < 0)
        if self.faults:
            chosen &= noted.hands.faults > 0
        if self.adjusted:
            chosen &= noted.adjusted > 0
        if self.street is not None:
            chosen &= _on_street(noted, self.street)
        for part in self.parts:
            chosen &= _in_part(played, noted, part)
        return np.flatnonzero(chosen)


def choose_hands(played: RebuiltRun, choice: Choice, limit: int, where: Where) -> list[Playback]:
    numbers, sign = _numbers(played, choice), _SIGNS.get(choice.sort or "", 0)
    if choice.bot is not None:
        played.require_bot(choice.bot, played.everyone)
    found: list[tuple[float, Playback]] = []

    def see(noted: TracedJob) -> bool:
        rows = choice.rows_in(played, noted, numbers)
        rows = rows[np.argsort(sign * noted.won[rows], kind="stable")]
        first_seats = np.sort(np.unique(noted.numbers[rows], return_index=True)[1])
        for row in rows[first_seats[:limit]].tolist():
            if len(found) < limit or sign * noted.won[row] < found[limit - 1][0]:
                found.append((sign * noted.won[row], Playback(noted, row)))
        found[:] = sorted(found, key=lambda each: each[0])[:limit]
        return not sign and len(found) == limit

    visit_hands(played, numbers, see, where)
    return [playback for _, playback in found]


def _numbers(played: RebuiltRun, choice: Choice) -> range:
    """One hand of an unfinished run can be shown, such as that of the fault which stopped it."""
    played.require_numbers()
    if choice.number is None:
        played.require_finished()
        if not played.hands:
            raise ArenaError(f"{played.run.folder} has no hands.")
        return played.hands
    if choice.number < 1 or (played.is_finished and choice.number not in played.hands):
        raise ArenaError(
            f"This run's hands are 1 to {len(played.hands):,}, so it has no hand {choice.number}."
        )
    return range(choice.number, choice.number + 1)


def _on_street(noted: TracedJob, words: str) -> Array:
    street = next((split for split in noted.splits if split.name == "street"), None)
    if street is None:
        raise ArenaError(f"{noted.setup.ruleset.game.name} has no streets. See --part.")
    text = words.strip().lower()
    text = "before the flop" if text in ("preflop", "pre-flop") else text
    phrases = text, f"on the {text}", f"in {text}", f"in round {text}", f"in round {text} or later"
    rows = _rows_named([street], phrases)
    if rows is None:
        raise ArenaError(
            f"There is no street {words!r}. Choose from: {', '.join(dict.fromkeys(street.parts))}."
        )
    return rows


def _in_part(played: RebuiltRun, noted: TracedJob, words: str) -> Array:
    text = words.strip().lower()
    rows = _rows_named(noted.splits, [text])
    if rows is None:
        rows = _with_decision(noted, text)
    if rows is not None:
        return rows
    job, parts = noted.job, [part for split in noted.splits for part in split.parts]
    if words.startswith(AGAINST):
        name = words.removeprefix(AGAINST)
        played.require_bot(name, played.everyone)
        is_named = np.array([each == name for each in job.names])
        return is_named[job.lineups[noted.hands.ends["place"]]].any(axis=1) & ~is_named[noted.players]
    by_case = {part.lower(): part for part in parts}
    nearest = get_close_matches(words.lower(), by_case, 1, 0.75)
    advice = f"Did you mean '{by_case[nearest[0]]}'?" if nearest else "`arena leaks` lists them."
    raise ArenaError(f"No part is named {words!r}. {advice}")


def _with_decision(noted: TracedJob, words: str) -> Array | None:
    choices, names = noted.choices, noted.choices.names
    for action, verb in enumerate(names.actions):
        for situation in range(names.situations) if words.startswith(verb) else ():
            if names.spot_of(situation) in words and names.part(situation, action).lower() == words:
                is_taken = (choices.action == action) | (names.unsized[choices.action] == action)
                return noted.hands.count((choices.situation == situation) & is_taken) > 0
    return None


def _rows_named(splits: Sequence[Split], phrases: Sequence[str]) -> Array | None:
    for split in splits:
        for index, part in enumerate(split.parts):
            if part.lower() in phrases:
                return split.part_of == index
    return None
