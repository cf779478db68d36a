"""A bot class with its settings: everything about a player but its genes."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from arena.compiling.kernel import Array, Layout, Record, layout
from arena.compiling.pointers import address_of
from arena.players.bot import Bot, declared, is_compiled
from arena.players.declarations import Gene, Memory, SharedArray
from arena.players.methods import HOOKS, METHODS
from arena.players.trees.declaration import Tree

Genes = Mapping[str, Any]
STATE_HEAD = layout(("stream", "i8"), ("draws", "i8"))
"""How every bot's state begins."""
_ASYNC_CALLS, _CLOCK_SECONDS = 32, 300.0


class Player(NamedTuple):
    spec: int
    """An index into the setup's specs."""
    genes: Genes


@dataclass(frozen=True, eq=False)
class BotSpec:
    """What the dealer needs to make any number of a bot's instances, plain or compiled."""

    bot: type[Bot]
    settings: Mapping[str, Any]
    """Every one that the class declares."""
    name: str = ""
    at_once: int | None = None
    """The most calls in flight, if the pool gives it."""
    clock_seconds: float | None = None

    @cached_property
    def is_async(self) -> bool:
        return any(inspect.iscoroutinefunction(getattr(self.bot, name, None)) for name in METHODS)

    @cached_property
    def is_slow(self) -> bool:
        """Whether its calls overlap, are timed by a clock, and have their answers stored."""
        return bool(self.at_once or self.clock_seconds or self.is_async) and not self.compiled_methods

    @property
    def calls_at_once(self) -> int:
        return self.at_once or (_ASYNC_CALLS if inspect.iscoroutinefunction(self.bot.act) else 1)

    @property
    def seconds_a_call(self) -> float:
        return self.clock_seconds or _CLOCK_SECONDS

    @cached_property
    def genes(self) -> dict[str, Gene]:
        return declared(self.bot, Gene)

    @cached_property
    def memories(self) -> dict[str, Memory]:
        return declared(self.bot, Memory)

    @property
    def arrays(self) -> dict[str, SharedArray]:
        """Not kept, since a spec is pickled for workers, which load their own."""
        return declared(self.bot, SharedArray)

    @cached_property
    def array_genes(self) -> dict[str, Gene]:
        """Compiled code reads them in place, since a copy for each seat could take gigabytes."""
        return {name: gene for name, gene in self.genes.items() if gene.shape}

    @cached_property
    def has_init(self) -> bool:
        return self.bot.__init__ is not Bot.__init__

    @cached_property
    def compiled_methods(self) -> tuple[str, ...]:
        """Those that the dealer calls inline. The rest run in Python."""
        if not is_compiled(self.bot.act):
            return ()
        hooks = [name for name in HOOKS if is_compiled(getattr(self.bot, name, None))]
        return ("act", *(name for name in hooks if not (name == "begin" and self.has_init)))

    @property
    def is_wholly_compiled(self) -> bool:
        return all(name in self.compiled_methods for name in METHODS if self.defines(name))

    def defines(self, method: str) -> bool:
        return hasattr(self.bot, method) or (method == "begin" and self.has_init)

    def instance(self, genes: Genes, stream: int) -> Bot:
        """A bot with its genes and settings in place. Its __init__ has yet to be called."""
        bot = object.__new__(self.bot)
        bot.__dict__.update(self.settings, **genes, _stream=stream, _name=self.name)
        bot.__dict__.update(self._gene_arrays(genes))
        return bot

    def _gene_arrays(self, genes: Genes) -> dict[str, Array]:
        return {name: gene.for_bot(genes.get(name, gene.default)) for name, gene in self.array_genes.items()}

    @cached_property
    def state_layout(self) -> Layout:
        """The record that stands for `self` in compiled code. Other settings are compiled in as constants."""
        fields: list[tuple[Any, ...]] = [("_stream", "i8"), ("_draws", "i8")]
        if self.compiled_methods:
            for name, gene in self.genes.items():
                if gene.shape:
                    fields.append((place_of(name), "i8", 1 + len(gene.shape)))
                    continue
                if isinstance(gene, Tree):
                    fields.append((name, float, gene.program_length))
                    continue
                stored = (
                    int
                    if has_words(gene)
                    else type(gene.from_fractions([0])[0] if gene.size else gene.default)
                )
                fields.append((name, stored, (gene.size,) if gene.size else ()))
            fields += [(name, memory.type, memory.shape) for name, memory in self.memories.items()]
            fields += [(place_of(name), "i8", 1 + each.dimensions) for name, each in self.arrays.items()]
            fields += [
                (name, type(value))
                for name, value in self.settings.items()
                if type(value) in (bool, int, float)
            ]
        return layout(*fields)

    def write_state(self, state: Array, genes: Genes) -> object:
        """Fills a row of bytes with a new player's state. It points into what is returned, so keep that."""
        record, arrays = self.record_in(state), self._gene_arrays(genes)
        for name in (self.state_layout.names or ())[2:]:
            if name in self.memories:
                record[name] = self.memories[name].default
            elif name in self.settings:
                record[name] = self.settings[name]
            elif name not in self.genes:
                declared_as = name.removeprefix(place_of(""))
                array = arrays[declared_as] if declared_as in arrays else self.arrays[declared_as].default
                record[name] = address_of(array), *array.shape
            elif isinstance(gene := self.genes[name], Tree):
                record[name] = gene.program(genes[name])
            elif has_words(gene):
                record[name] = np.vectorize(gene.options.index)(genes[name])
            else:
                record[name] = genes[name]
        return arrays

    def record_in(self, state: Array) -> Record:
        return state[: self.state_layout.itemsize].view(self.state_layout)[0]

    def recall(self, bot: Bot, state: Record) -> None:
        """Gives a Python instance the memory of its compiled twin."""
        bot._draws = int(state["_draws"])
        for name in self.memories:
            setattr(bot, name, state[name])

    def remember(self, bot: Bot, state: Record) -> None:
        state["_draws"] = bot._draws
        for name in self.memories:
            state[name] = getattr(bot, name)


def place_of(array: str) -> str:
    """The state's field for an array's address and shape."""
    return f"_place_of_{array}"


def has_words(gene: Gene) -> bool:
    """A choice of words is stored as an index."""
    return bool(gene.options) and isinstance(gene.options[0], str)
