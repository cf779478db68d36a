"""Every key of a config, from the models that check them."""

import inspect
from collections.abc import Iterator
from typing import Any, get_args

import yaml

from arena.cards.shuffling import Shuffling
from arena.config.section import Section
from arena.evolution.config import Evolution
from arena.evolution.studies.config import Study
from arena.games.registry import find_game, game_names
from arena.league.config import LeagueOptions
from arena.learning.blackjack.config import Learning as BlackjackLearning
from arena.learning.chemin_de_fer.learner import Learning as CheminLearning
from arena.ranking.config import Tournament
from arena.runs.config import PlayConfig
from arena.solving.config import Exploit, Solving
from docs.generator.markdown import code, docstring_of, paragraphs, table

_SECTIONS: dict[str, type[Section]] = {
    "tournament": Tournament,
    "evolution": Evolution,
    "study": Study,
    "exploit": Exploit,
    "solving": Solving,
    "league": LeagueOptions,
    "shuffling": Shuffling,
}
_LEARNING: dict[str, type[Section]] = {"blackjack": BlackjackLearning, "chemin-de-fer": CheminLearning}
_HEADINGS = ["key", "default", "meaning"]


def page() -> Iterator[str]:
    yield "# Config keys"
    yield "[Configs](configs.md) says how they are written. An `N` in a key is a place in a list, from 0."
    yield from ("## Every run", table(_HEADINGS, _rows(PlayConfig)))
    for name, section in _SECTIONS.items():
        yield from (f"## {name}", paragraphs(section.__doc__), table(_HEADINGS, _rows(section, f"{name}.")))
    for game in game_names():
        rows = [row for row in _rows(find_game(game).settings_type) if "`shuffling." not in row[0]]
        rows += _rows(_LEARNING[game], "learning.") if game in _LEARNING else []
        if rows:
            yield from (f"## {game}", table(_HEADINGS, rows))


def _rows(section: type[Section], prefix: str = "") -> Iterator[list[str]]:
    for key, field in section.model_fields.items():
        kinds = _types_in(field.annotation)
        inner = next((each for each in kinds if inspect.isclass(each) and issubclass(each, Section)), None)
        if (meaning := docstring_of(section, key)) or not inner:
            yield [code(prefix + key), _as_yaml(None if field.default_factory else field.default), meaning]
        origins = [getattr(each, "__origin__", None) for each in kinds]
        if inner and dict not in origins:
            yield from _rows(inner, f"{prefix}{key}.{'N.' * (list in origins)}")


def _types_in(annotation: Any) -> list[Any]:
    return [annotation, *(inner for each in get_args(annotation) for inner in _types_in(each))]


def _as_yaml(value: Any) -> str:
    if not isinstance(value, str | int | float | list) or value in ("", []):
        return ""
    if type(value) is int:
        return f"{value:,}"
    return code(yaml.safe_dump([value], default_flow_style=True).strip()[1:-1])
