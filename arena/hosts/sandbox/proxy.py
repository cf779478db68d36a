"""The class that stands for a sandboxed bot in the dealer, which never imports the real one."""

from dataclasses import replace
from typing import Any

from arena.errors import ArenaError
from arena.games.actions import Action
from arena.hosts.sandbox.description import Description
from arena.hosts.sandbox.messages import Assignment
from arena.hosts.sandbox.process import BotProcess, Breached
from arena.hosts.sandbox.settings import Sandbox
from arena.players.bot import Bot
from arena.players.loading import Source
from arena.user_files import local_path


class SandboxedBotProxy(Bot):
    """It has the real bot's name, genes, settings and hooks."""

    _asks_to_be_compiled = _asks_to_be_wholly_compiled = False

    def act(self, view: Any) -> Action:
        raise ArenaError("A sandboxed bot plays only in a process of its own.")


def source_of(bot: type[Bot]) -> Source:
    """Where a proxy's real bot is on this machine."""
    source: Source = vars(bot)["_source"]
    return replace(
        source,
        file=source.file and local_path(source.file),
        folder=source.folder and local_path(source.folder),
    )


def proxy_for(source: Source, game: str, limits: Sandbox) -> type[Bot]:
    """A bot that can't be loaded still gets one, marked unfit, so that the others can play."""
    process = BotProcess(game, limits)
    try:
        described = Description.model_validate(process.load(Assignment(source)))
        members: dict[str, Any] = {
            **described.declarations(),
            **dict.fromkeys(described.hooks, SandboxedBotProxy.act),
            "game": tuple(described.games) or None,
            "_described_as_adapting": described.adapts,
            "_made_for": described.made_for,
            "_asks_to_be_compiled": described.compiled,
            "_asks_to_be_wholly_compiled": described.wholly_compiled,
        }
        if described.pypokerengine:
            from arena.players.adapters.pypokerengine.adapter import PyPokerEngineBot  # it loads hold'em

            members |= {key: getattr(PyPokerEngineBot, key) for key in ("_fit", "_one_sitting_at_a_time")}
        return type(described.name, (SandboxedBotProxy,), members | {"_source": source})
    except Breached as breach:
        reason = str(breach)
    except (ValueError, TypeError, RecursionError) as error:
        reason = f"described itself in a way that can't be used: {' '.join(str(error).split())[:200]}"
    finally:
        process.end()
    return type("Unfit", (SandboxedBotProxy,), {"_source": source, "_unfit": reason})
