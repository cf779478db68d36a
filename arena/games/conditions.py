"""A game with its settings and its seats: what a run played, or what a genome was bred for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from pydantic import ValidationError

from arena.config.document import Document
from arena.config.section import KeyProblem, Section, Whole
from arena.errors import counted
from arena.games.game import AnyGame


class _Seats(Section):
    """The part of a config's `tables` that belongs to the rules."""

    seats: Whole | None = None


@runtime_checkable
class _HasFormerDefaults(Protocol):
    """A section with keys whose absence from a stored genome doesn't mean today's default."""

    def former_defaults(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Conditions:
    """As text, it is the game, the seats, the structure and the stakes."""

    game: AnyGame
    settings: Any
    seats: int

    def __post_init__(self) -> None:
        vars(self)["game"] = self.game.for_settings(self.settings)

    @property
    def house_rules(self) -> str:
        return self.game.house_rules(self.settings)

    def check(self) -> None:
        """Raises KeyProblem if the seats don't suit the game or its settings."""
        game = self.game
        if self.seats not in game.seats:
            allowed = " to ".join(map(str, sorted({game.seats[0], game.seats[-1]})))
            raise KeyProblem("tables.seats", f"{game.name} is played by {allowed}, not {self.seats}")
        game.check_seats(self.settings, self.seats)

    @classmethod
    def read(cls, game: AnyGame, config: Mapping[str, Any]) -> "Conditions":
        """From the game's sections of a config, and `tables.seats`."""
        sections = Document({key: value for key, value in config.items() if key != "tables"})
        with sections.blaming("tables"):
            seats = Document(config.get("tables") or {}).validate(_Seats).seats
        with sections.blaming():
            seats = game.default_seats if seats is None else seats
            conditions = cls(game, sections.validate(game.settings_type), seats)
            conditions.check()
        return conditions

    @classmethod
    def of_genome(cls, game: AnyGame, bred_for: Mapping[str, Any]) -> "Conditions":
        filled = dict(bred_for)
        for name, defaults in cls.read(game, bred_for)._former_defaults().items():
            filled[name] = defaults | (bred_for.get(name) or {})
        return cls.read(game, filled)

    def as_config(self) -> dict[str, Any]:
        """Without the keys that follow from the rest, so that changing one changes those that follow it."""
        whole, config = self.settings.model_dump(), self.settings.model_dump()
        sections = [section for section in config.values() if isinstance(section, dict)]
        for holder in [*sections, config]:
            for key in list(holder):
                value = holder.pop(key)
                if self._filled(config) != whole:
                    holder[key] = value
        for name, defaults in self._former_defaults().items():
            config[name] = config.get(name, {}) | {key: whole[name][key] for key in defaults}
        return config | {"tables": {"seats": self.seats}}

    def _former_defaults(self) -> dict[str, dict[str, Any]]:
        """By section. These keys are always written."""
        return {
            name: section.former_defaults()
            for name, section in self.settings
            if isinstance(section, _HasFormerDefaults) and section.former_defaults()
        }

    def _filled(self, config: dict[str, Any]) -> dict[str, Any] | None:
        try:
            return self.game.settings_type.model_validate(config).model_dump()
        except ValidationError:
            return None

    def __str__(self) -> str:
        rules = self.game.rules_in_words(self.settings)
        return f"{self.game.name} at {counted(self.seats, 'seat')}" + (f": {rules}" if rules else "")
