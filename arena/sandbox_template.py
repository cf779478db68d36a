"""The program from which bots' processes come. It is never given a seed or a deal.

It loads all that a bot may use, so it lies above every package. `hosts/sandbox/launching.py` starts it.
"""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn, cast

from numba.core.registry import cpu_target

import arena
from arena.exit_with_parent import exit_when_stdin_closes
from arena.games.actions import SAFE
from arena.games.betting.actions import CALLS
from arena.games.compiled_features import compiled_features
from arena.games.game import AnyGame
from arena.games.registry import find_game
from arena.games.ruleset import Ruleset, find_ruleset
from arena.games.stepping import SteppedTable
from arena.games.variants.hook_calls import HookFailed
from arena.hosts.call_loop import load_call_loop
from arena.hosts.compiled.compiler import compiler_digests
from arena.hosts.sandbox.compiled_host import batch_answerer
from arena.hosts.sandbox.confinement import die_with_parent, memory_mapped
from arena.hosts.sandbox.inside import host_a_bot
from arena.hosts.sandbox.launching import START
from arena.hosts.sandbox.messages import HEADER, receive_exactly
from arena.hosts.sandbox.spare_memory import wrapped_malloc
from arena.players.adapters.pypokerengine import adapter
from arena.players.bot import Bot
from arena.players.trust import set_trusting
from arena.solving.preloading import preload

_CHANNEL = 3


@lru_cache
def _load_rules(game: AnyGame, rules: str) -> None:
    """Loads the code and the tables that views and States use, which a confined process can't read."""
    ruleset = find_ruleset(game, None, json.loads(rules))
    game = ruleset.game
    compiler_digests(game)
    _ = game.compiled_prefetch
    load_call_loop(game)
    compiled_features(cast(Any, game.view_type))
    _play_a_hand(ruleset, SAFE)
    if game.house_rules(ruleset.settings):  # where each street has figures of its own to work out
        _play_a_hand(ruleset, CALLS)


def _play_a_hand(ruleset: Ruleset, action: int) -> None:
    table = SteppedTable(ruleset)
    with suppress(HookFailed):  # these may not be the run's rules, and the dealer reports a twist's faults
        table.start_hand(0)
        while not table.over:
            view = table.view()
            repr(view)
            preload(view)
            if ruleset.game.compiled_redeal:
                _ = view.imagine(0).legal_actions
            table.act(action)


def _warm_up(game: AnyGame) -> None:
    cpu_target.target_context.refresh()  # the whole compiler, which cached code alone doesn't load
    _load_rules(game, "{}")
    Bot().random()
    batch_answerer()
    wrapped_malloc()
    adapter.warm_up()
    for name in dir(arena):  # once, instead of in every process of a bot that imports *
        getattr(arena, name)
    arena.equity("As Ks", samples=1)
    arena.equity("As Ks Qs", against=["2c 2d 2h"])
    arena.hand_value("As Ks")


def _fork_on_request(game: AnyGame, readable: list[Path]) -> None:
    control, parent = socket.socket(fileno=0), os.getpid()
    gc.freeze()  # so that a child's collector leaves the shared pages alone
    while True:
        message, descriptors, *_ = socket.recv_fds(control, HEADER.size, 2)
        if not message:
            return
        command, number = HEADER.unpack(message)
        if command == START:
            _load_rules(game, receive_exactly(control, number).decode())
            memory = memory_mapped(parent)
            if (pid := os.fork()) == 0:
                control.detach()
                _become_a_bot(game, readable, parent, *descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
            control.sendall(HEADER.pack(pid, memory))
        else:  # children are reaped only here, so the number can't have passed to another process
            os.kill(number, signal.SIGKILL)
            control.sendall(HEADER.pack(os.waitstatus_to_exitcode(os.waitpid(number, 0)[1]), 0))


def _become_a_bot(game: AnyGame, readable: list[Path], parent: int, channel: int, output: int) -> NoReturn:
    try:
        die_with_parent(parent)
        for source, target in (
            (os.open(os.devnull, os.O_RDONLY), 0),
            (output, 1),
            (output, 2),
            (channel, _CHANNEL),
        ):
            os.dup2(source, target)
        os.closerange(_CHANNEL + 1, 2**16)
        host_a_bot(socket.socket(fileno=_CHANNEL), game, readable)
    finally:
        os._exit(1)


def _call_back(game: AnyGame, port: int) -> NoReturn:
    channel = socket.create_connection(("127.0.0.1", port))
    channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    channel.sendall(sys.stdin.buffer.readline().strip())
    exit_when_stdin_closes()
    host_a_bot(channel, game, [])


def main(mode: str, game_name: str, *arguments: str) -> None:
    game = find_game(game_name)
    _warm_up(game)
    set_trusting(True)  # the dealer has decided what may play here
    if mode == "fork":
        with suppress(ConnectionError):  # the dealer has gone
            _fork_on_request(game, list(map(Path, arguments)))
    else:
        _call_back(game, int(arguments[0]))


if __name__ == "__main__":
    main(*sys.argv[1:])
