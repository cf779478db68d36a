"""The one rule for a compiled bot, in the dealer and in the sandbox: it must play as its Python does."""

import inspect
from contextlib import suppress
from pathlib import Path

from arena.compiling.cache import code_folder, digest, source_digest
from arena.games.ruleset import Ruleset
from arena.hosts.compiled.arithmetic import take_limit_met
from arena.hosts.compiled.compiler import CompiledBot, compile_methods
from arena.hosts.compiled.constants import refuse_changing_constants, watching_constants
from arena.hosts.compiled.translation import code_of
from arena.hosts.compiled.trial import play_both_ways
from arena.locations import BUILT_IN_BOTS, PACKAGE
from arena.players.bot import Bot
from arena.players.methods import METHODS
from arena.players.spec import BotSpec
from arena.user_files import file_of, loaded_digest


def admit(spec: BotSpec, ruleset: Ruleset) -> dict[str, int]:
    """The address of each compiled method, by its name. A pass is kept beside the machine code."""
    if not spec.compiled_methods:
        return {}
    compiled = compile_methods(spec, ruleset.game)
    take_limit_met()  # any is left from another bot
    if not _is_arenas(spec.bot):  # the tests try those
        passed = code_folder(f"bot-{compiled.key}") / f"passed-{_version(spec, ruleset)}"
        if not passed.exists():
            require_plain_play(spec, ruleset, compiled)
            with suppress(OSError):  # it is then tried again
                passed.parent.mkdir(parents=True, exist_ok=True)
                passed.touch()
    return compiled.addresses


def require_plain_play(spec: BotSpec, ruleset: Ruleset, compiled: CompiledBot) -> None:
    refuse_changing_constants(spec, compiled.translation)
    with watching_constants(spec, compiled.translation):
        play_both_ways(spec, ruleset, compiled.addresses)


def _is_arenas(bot: type[Bot]) -> bool:
    files = [Path(code.co_filename) for code in code_of(bot, ["__init__", *METHODS, "policy"])]
    return all(file.is_relative_to(PACKAGE) or file.is_relative_to(BUILT_IN_BOTS) for file in files)


def _version(spec: BotSpec, ruleset: Ruleset) -> str:
    """Of what a trial depends on, besides the machine code."""
    file = file_of(spec.bot)
    python = [
        (code.co_code, code.co_names, [each for each in code.co_consts if not inspect.iscode(each)])
        for code in code_of(spec.bot, ["__init__", *METHODS])
    ]
    numbers = {name: value for name, value in spec.settings.items() if type(value) in (bool, int, float)}
    return digest(
        source_digest(Path(__file__)), file and loaded_digest(file), python, numbers, ruleset.as_json
    )
