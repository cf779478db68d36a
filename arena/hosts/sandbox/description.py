"""All that the dealer learns of a sandboxed bot's class: plain data, which it checks before use."""

import json
import math
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from arena.games.actions import Action
from arena.hosts.bot_state.adapting import adapts
from arena.players.bot import Bot, declared
from arena.players.declarations import MAX_SIZE, Declaration, Gene, GeneKind, Setting
from arena.players.finding import games_of
from arena.players.methods import HOOKS
from arena.players.spec import BotSpec
from arena.players.trees.declaration import Tree

_RESERVED = {*dir(Bot), *HOOKS, "folder"}


def _free_name(name: str) -> str:
    if not name.isidentifier() or name.startswith("_") or name in _RESERVED:
        raise ValueError(f"a gene or a setting can't be named {name[:40]!r}")
    return name


_Name = Annotated[str, AfterValidator(_free_name)]


class _Gene(BaseModel):
    kind: GeneKind
    low: int | float
    high: int | float
    options: list[bool | int | float | str]
    default: Any
    size: int | None
    shape: Annotated[list[int], Field(max_length=8)] = []


class _Tree(BaseModel):
    fields: dict[str, tuple[Literal["real"], float, float] | tuple[Literal["integer", "flag"], int, int]]
    actions: list[int | str]
    default: str
    max_size: int

    @property
    def size(self) -> int:
        return self.max_size


class _Setting(BaseModel):
    default: Any
    options: list[int | float | str] | None


class Description(BaseModel):
    """A sandboxed bot's class, as its process reports it."""

    name: Annotated[str, Field(max_length=100, pattern=r"^\w+$")]  # a count in the pattern is slow to compile
    games: Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=100)]
    hooks: list[Literal["begin", "hand_over"]]
    compiled: bool
    wholly_compiled: bool
    """Whether its hooks are too."""
    adapts: bool
    made_for: Annotated[str, Field(max_length=200, pattern=r"^[\w ,'-]*$")] | None
    pypokerengine: bool
    """Whether it was written for that engine."""
    genes: dict[_Name, _Gene | _Tree]
    settings: dict[_Name, _Setting]

    def declarations(self) -> dict[str, Declaration]:
        """Raises ValueError for one that no class could have declared."""
        if sum(abs(gene.size or 1) for gene in self.genes.values()) > MAX_SIZE:
            raise ValueError(f"its genes have more than {MAX_SIZE:,} values")
        genes = {name: _declared_gene(gene) for name, gene in self.genes.items()}
        return genes | {
            name: Setting(each.default, options=each.options) for name, each in self.settings.items()
        }


def _declared_gene(gene: _Gene | _Tree) -> Declaration:
    if isinstance(gene, _Tree):
        fields = {name: _usual_values(*field) for name, field in gene.fields.items()}
        actions = [Action(each) if isinstance(each, int) else each for each in gene.actions]
        return Tree(fields, actions, gene.default, max_size=gene.max_size)
    size = tuple(gene.shape) or gene.size
    if gene.shape and math.prod(gene.shape) != gene.size:
        raise ValueError("a gene's shape and size disagree")
    if gene.kind == "flag":
        return Gene.flag(gene.default, size=size)
    if gene.kind == "choice":
        return Gene.choice(gene.options, gene.default, size=gene.size)
    declare: Any = Gene.integer if gene.kind == "integer" else Gene
    return declare(gene.low, gene.high, gene.default, size=size)


def _usual_values(kind: str, low: Any, high: Any) -> Any:
    return (low, high) if kind == "real" else range(low, high + 1) if kind == "integer" else bool


def describe(bot: type[Bot]) -> dict[str, Any]:
    """A setting whose default isn't plain data is left out, and so keeps that default."""
    from arena.players.adapters.pypokerengine.adapter import PyPokerEngineBot  # it loads hold'em

    return {
        "name": bot.__name__,
        "games": games_of(bot),
        "hooks": [hook for hook in HOOKS if BotSpec(bot, {}).defines(hook)],
        "compiled": bool(BotSpec(bot, {}).compiled_methods),
        "wholly_compiled": BotSpec(bot, {}).is_wholly_compiled,
        "adapts": adapts(BotSpec(bot, {})),
        "made_for": bot._made_for,
        "pypokerengine": issubclass(bot, PyPokerEngineBot),
        "genes": {name: _described_gene(gene) for name, gene in declared(bot, Gene).items()},
        "settings": {
            name: {"default": setting.default, "options": setting.options}
            for name, setting in declared(bot, Setting).items()
            if _is_plain(setting.default)
        },
    }


def _described_gene(gene: Gene) -> dict[str, Any]:
    if not isinstance(gene, Tree):
        return {key: getattr(gene, key) for key in _Gene.model_fields}
    return {
        "fields": {name: (each.kind, each.low, each.high) for name, each in gene.fields.items()},
        "actions": [each if isinstance(each, str) else each.code for each in gene.actions],
        "default": gene.default,
        "max_size": gene.max_size,
    }


def _is_plain(value: Any) -> bool:
    try:
        return bool(json.dumps(value, allow_nan=False)) and not isinstance(value, dict)
    except (TypeError, ValueError):
        return False
