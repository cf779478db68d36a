"""A game at one table's settings, from which hands are dealt or imagined."""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from arena.cards.notation import spell
from arena.cards.streams import Seed, fresh_seed
from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.conditions import Conditions
from arena.games.engine import Engine
from arena.games.game import AnyGame
from arena.games.registry import find_game, reference_of
from arena.games.state import State
from arena.games.views import Decision
from arena.user_files import loaded_digest

_KEPT_RULESETS = 64


def deal(game: str, seed: Seed | None = None, *, seats: int | None = None, **sections: Any) -> State:
    """Deals one hand. Other keywords are the config's sections, such as `betting`."""
    if seats is not None and "tables" in sections:
        raise ArenaError("Give the size of the table once: as `seats` or in `tables`.")
    ruleset = find_ruleset(find_game(game), seats, sections)
    table = ruleset.new_table(fresh_seed() if seed is None else seed)
    if not ruleset.begin_hand(table, 0):
        raise ArenaError(f"No hand of {ruleset.game.name} can be dealt with these settings.")
    return State(ruleset, table)


class Ruleset(Engine):
    """A game, its settings and a number of seats: all that is fixed before a card is dealt."""

    def __init__(self, game: AnyGame, settings: Section, seats: int) -> None:
        super().__init__(game, settings, seats)
        self._version = _version_of(game)

    def view_over(self, data: bytes) -> Decision:
        view = self.game.view_type._over(data)
        view._ruleset = self
        return view

    def imagine(self, view: Decision, seed: Seed | None, cards: Sequence[int] | None = None) -> State:
        """With `cards`, the seat holds those in place of its own."""
        # Under a key of its own, or the real hand's seed would give the real shuffles that are to come.
        table = self.new_table(fresh_seed() if seed is None else seed, "imagined deals")
        table[self.view_offset : self.view_offset + len(view._data)] = view._data
        if cards is not None:
            self._put_cards(table, view, cards)
        if not self.redeal(table, self.game.compiled_rules[1].address):
            raise ArenaError(f"No deal fits this view{f' with {spell(cards)}' if cards else ''}.")
        return State(self, table)

    def _put_cards(self, table: Any, view: Any, cards: Sequence[int]) -> None:
        if not self.game.deals_in_private:
            raise ArenaError(f"In {self.game.name} the play so far depends on a seat's cards.")
        if len(cards) != len(view.cards):
            raise ArenaError(f"The seat holds {len(view.cards)} cards, not {len(cards)}.")
        struct.pack_into(f"{len(cards)}q", table, self.view_offset + view._slots["cards"].offset, *cards)

    @cached_property
    def in_words(self) -> str:
        """The game, its seats, its structure and its stakes."""
        return f"{self.game.summary} This table plays {Conditions(self.game, self.settings, self.seats)}."

    @cached_property
    def as_json(self) -> str:
        """The config's sections, from which `find_ruleset` makes the same one in another process."""
        sections = self.settings.model_dump(mode="json", by_alias=True, round_trip=True)
        return json.dumps(sections | {"tables": {"seats": self.seats}})

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (reference_of(self.game), self.as_json, self._version)

    def __deepcopy__(self, memo: Any) -> "Ruleset":
        return self


def find_ruleset(game: AnyGame, seats: Any, sections: dict[str, Any]) -> Ruleset:
    """Checks a user's settings. The latest few are kept, since a search deals many hands under each."""
    if seats is not None:
        sections = sections | {"tables": {"seats": seats}}
    return _checked(game, _Sections(repr(sections), sections))


@dataclass(frozen=True)
class _Sections:
    """Settings that can be a cache's key."""

    text: str
    values: dict[str, Any] = field(compare=False)


@lru_cache(_KEPT_RULESETS)
def _checked(game: AnyGame, sections: _Sections) -> Ruleset:
    conditions = Conditions.read(game, sections.values)
    return Ruleset(game, conditions.settings, conditions.seats)


@cache
def _version_of(game: AnyGame) -> str:
    """Empty for a built-in game. It is kept, since a user's file may be edited and loaded again."""
    reference = reference_of(game)
    return loaded_digest(Path(reference)) if reference.endswith(".py") else ""


def _restored(reference: str, sections: str, version: str = "") -> Ruleset:
    game = find_game(reference)
    if version and version != _version_of(game):
        raise ArenaError(
            f"{reference}, or a module that it imports, has been edited since this was pickled, so the old "
            "rules and the new would be mixed. Put the file back as it was, or deal afresh."
        )
    return find_ruleset(game, None, json.loads(sections))
