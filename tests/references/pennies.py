"""The pattern recogniser's results, and every short pattern for it to play."""

from itertools import product
from typing import Any

from arena import HEADS, TAILS, Action, Bot, PenniesView, Setting, compiled
from tests.references.scratch import scratch_run

LONGEST = 5


class Pattern(Bot):
    """As the built-in repeater, with its pattern in numbers so that one compilation serves them all."""

    length = Setting(1)
    bits = Setting(0)

    @compiled
    def act(self, view: PenniesView) -> Action:
        return HEADS if self.bits >> view.hand % self.length & 1 else TAILS


def shares_won(opponents: list[Any], sittings: int) -> dict[str, dict[str, float]]:
    """The recogniser's, in percent, by opponent and by stretch of plays."""
    config = {
        "game": "pennies",
        "seed": "recogniser",
        "pool": ["recogniser", *opponents],
        "tournament": {"schedule": "gauntlet", "hands": 200 * sittings * len(opponents)},
    }
    with scratch_run(config) as run:
        rows = {row.pop("name"): row for row in run.rows("plays_won")}
    del rows["recogniser"]
    return {name: {plays: 100 - share for plays, share in row.items()} for name, row in rows.items()}


def every_pattern() -> list[dict[str, Any]]:
    return [
        {
            "bot": Pattern,
            "name": "".join(letters),
            "settings": {
                "length": length,
                "bits": sum((each == "H") << at for at, each in enumerate(letters)),
            },
        }
        for length in range(1, LONGEST + 1)
        for letters in product("HT", repeat=length)
    ]
