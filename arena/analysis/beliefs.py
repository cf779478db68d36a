"""What a bot had come to believe of each table of opponents, for its leaks."""

from collections.abc import Iterator

import numpy as np

from arena.analysis.playback import Playback
from arena.analysis.traced_job import TracedJob

_MOST_TABLES = 10


class Beliefs:
    """Keeps a player's last hand with a decision, in its first sitting with each set of opponents."""

    def __init__(self, player: int) -> None:
        self._player = player
        self._hands: dict[str, Playback] = {}

    def see(self, noted: TracedJob) -> None:
        lineups, ends, decisions = noted.job.lineups, noted.hands.ends, noted.hands.decisions
        for place, seat in np.argwhere(lineups == self._player).tolist():
            others = ", ".join(sorted({noted.job.names[each] for each in np.delete(lineups[place], seat)}))
            if others in self._hands or len(self._hands) == _MOST_TABLES:
                continue
            for hand in decisions["hand"][(decisions["place"] == place) & (decisions["seat"] == seat)][-1:]:
                is_last = (ends["place"] == place) & (ends["seat"] == seat) & (ends["hand"] == hand)
                self._hands[others] = Playback(noted, int(is_last.argmax()))

    def in_words(self) -> Iterator[str]:
        for others, hand in self._hands.items():
            for reason in [each for each in hand.reasons(hand.seat) if each][-1:]:
                where = f"a sitting with {others}" if others else "a sitting"
                yield f"What it believed late in {where}: {' '.join(reason.split())}"
