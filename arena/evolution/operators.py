"""Selection, crossover, mutation and fitness: DEAP's own, or a user's with the same signatures."""

import importlib
import inspect
import json
import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from deap import tools
from yaml import YAMLError

from arena.config.section import match_word
from arena.config.yaml_text import YamlProblem, dump_yaml, load_yaml
from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.errors import ArenaError, suggestion
from arena.evolution.config import EvolutionConfig
from arena.evolution.fitness import context_wanted, diminishing
from arena.evolution.genome import Genome
from arena.evolution.roulette import WHEELS, CheckedWheel
from arena.runs.plan import Plan
from arena.tracebacks import own_traceback
from arena.user_files import import_file

Function = Callable[..., Any]


def _gaussian(genome: Genome, sigma: float, indpb: float) -> tuple[Genome]:
    """A flag or a choice has no near and far, so it is drawn afresh with a chance of sigma instead."""
    kept = [genome[place] for place in genome.unordered]
    tools.mutGaussian(genome, 0.0, sigma, indpb)
    for place, before in zip(genome.unordered, kept, strict=True):
        genome[place] = random.random() if random.random() < sigma * indpb else before
    return (genome,)


_BUILT_IN: dict[str, dict[str, tuple[Function, dict[str, Any]]]] = {
    "selection": {"tournament": (tools.selTournament, {"tournsize": 3}), "random": (tools.selRandom, {})},
    "crossover": {
        "blend": (tools.cxBlend, {"alpha": 0.25}),
        "uniform": (tools.cxUniform, {"indpb": 0.5}),
        "two-point": (tools.cxTwoPoint, {}),
    },
    "mutation": {
        "gaussian": (_gaussian, {"indpb": 1.0}),
        "polynomial": (tools.mutPolynomialBounded, {"eta": 20.0, "low": 0.0, "up": 1.0, "indpb": 0.5}),
    },
    "fitness": {"mean": (np.mean, {}), "worst": (np.min, {}), "diminishing": (diminishing, {"scale": 50.0})},
}
_ARGUMENT_COUNTS = {"selection": 2, "crossover": 2, "mutation": 1, "fitness": 1}


def with_defaults(kind: str, name: str) -> dict[str, Any]:
    """A built-in operator, as a run's config has it."""
    return {"use": name} | _BUILT_IN[kind][name][1]


def load_operators(plan: Plan[EvolutionConfig]) -> tuple[dict[str, Function], dict[str, Any]]:
    """By kind: the functions, and their keys of the config as the run folder is to have them.

    There a user's function takes the place of its name, so that the folder gets a copy, and every
    parameter is filled in.
    """
    evolution, operators, keys = plan.config.evolution, dict[str, Function](), {}
    for kind, known in _BUILT_IN.items():
        given = getattr(evolution, kind)
        if given is None:
            continue
        with plan.document.blaming("evolution", kind):
            use, keywords = given["use"], {key: value for key, value in given.items() if key != "use"}
            name = None if callable(use) else match_word(use, known)
            if name:
                function, defaults = known[name]
                # This stays out of the config, where it would override a later change to evolution.sigma.
                sigma = {"sigma": (evolution.sigma or 0) / 100} if function is _gaussian else {}
                keywords, use = defaults | sigma | keywords, name
            else:
                function = use if callable(use) else _named_function(str(use), plan.document.folder, known)
                home = ".".join(getattr(function, "__module__", "").split(".")[:2])
                use = f"{home}:{function.__name__}" if home.startswith("deap.") else function
            wanted = context_wanted(function, keywords) if kind == "fitness" and not name else []
            _require_signature(function, _ARGUMENT_COUNTS[kind], keywords | dict.fromkeys(wanted))
            if not name:
                defaults = _written_defaults(function, _ARGUMENT_COUNTS[kind])
                # A function keeps its own default, since a config would hand a tuple back as a list.
                keywords = {
                    key: value for key, value in keywords.items() if (key, value) not in defaults.items()
                }
            operators[kind] = partial(_call, kind, partial(function, **keywords), wanted)
            keys[kind] = given | {"use": use} | {key: defaults[key] for key in defaults if key not in given}
    wheel = keys.get("selection", {}).get("use")
    if wheel in WHEELS:
        operators["selection"] = CheckedWheel(wheel, operators["selection"])
    return operators, keys


def _named_function(reference: str, base: Path, known: dict[str, Any]) -> Function:
    place, _, name = reference.rpartition(":")
    if not place:
        raise ArenaError(
            f"{reference!r} isn't known. {suggestion(reference, known)} Or give file.py:function."
        )
    try:
        with watching_bots():
            is_file = place.endswith(".py")
            module = import_file((base / place).resolve()) if is_file else importlib.import_module(place)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"Can't load {place}:\n{own_traceback(error)}") from error
    function = getattr(module, name, None)
    if not callable(function):
        raise ArenaError(f"{place} has no function named {name}.")
    return function


def _require_signature(function: Function, count: int, keywords: dict[str, Any]) -> None:
    if not hasattr(function, "__name__"):
        raise ArenaError("give a plain function, and its further arguments as keys beside `use`.")
    try:
        inspect.signature(function).bind(*[None] * count, **keywords)
    except TypeError as error:
        raise ArenaError(
            f"{function.__name__} can't be called with {count} values and these keys: {error}."
        ) from None


def _written_defaults(function: Function, count: int) -> dict[str, Any]:
    """Those of its parameters, after the values that it is called with, that a config can hold."""
    signature, written = inspect.signature(function), {}
    taken = {"use", *signature.bind_partial(*[None] * count).arguments}
    for name, parameter in signature.parameters.items():
        if name not in taken and parameter.kind is not parameter.POSITIONAL_ONLY:
            with suppress(TypeError, ValueError, YamlProblem, YAMLError):
                value = json.loads(json.dumps(parameter.default, allow_nan=False))
                if load_yaml(dump_yaml(parameter.default))[0] == value:
                    written[name] = value
    return written


def _call(kind: str, function: Function, wanted: list[str], *arguments: Any, context: Any = None) -> Any:
    asked_for = {name: getattr(context, name) for name in wanted}
    try:
        return function(*arguments, **asked_for)
    except Exception as error:
        raise ArenaError(f"The {kind} function failed:\n{own_traceback(error)}") from error
