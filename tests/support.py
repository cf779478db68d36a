"""Helpers that several test files share."""

import io
import os
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from arena.cards.deck import stack_deck
from arena.cards.notation import parse_cards
from arena.cli.main import main
from arena.config.document import _model_in, read_document
from arena.games.registry import find_game, game_names
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.locations import PACKAGE
from arena.parallel import processes
from arena.runs.storage import run_folder

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent


def samples_for(game):
    return read_document(PACKAGE / "games" / game.replace("-", "_") / "samples.yaml", "config").data


every_table = pytest.mark.parametrize(
    ("game", "settings"),
    [
        pytest.param(game, settings, id=f"{game}-{number}")
        for game in game_names()
        for number, settings in enumerate(samples_for(game)["tables"])
    ],
)


def slow(*values, **options):
    """One case of a test's parameters, left to `make test-slow`."""
    return pytest.param(*values, marks=pytest.mark.slow, **options)


def new_table(game, seats, seed=0, **sections):
    found = find_game(game)
    return SteppedTable(Ruleset(found, found.settings_type.model_validate(sections), seats), seed)


def dealt(game, seats, cards, **sections):
    """A table in its first hand, dealt these cards in order. The last seat has the button."""
    table = new_table(game, seats, **sections)
    stack_deck(table.record["deck"], parse_cards(cards))
    table.start_hand(0)
    return table


def take_turns(table, *actions):
    for action in actions:
        table.act_strictly(table.seat or 0, action, [f"seat {seat}" for seat in range(table.seats)])
    return table


def as_plain_python(bot):
    """The same class without @compiled on act, which is all that it takes to run every method as Python."""
    return type(bot.__name__, (bot,), {"act": lambda self, view: bot.act(self, view), "folder": bot.folder})


def recorded_text(run):
    (file,) = run.folder.glob("hands.*")
    return file.read_text(encoding="utf-8")


@contextmanager
def stopped_at_step(trainer, stop):
    """The block's run saves after every step, and must end by Ctrl-C as that step of this class begins."""
    step = trainer.step

    def stopping(self, number, pool):
        if number == stop:
            raise KeyboardInterrupt
        return step(self, number, pool)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run_folder, "_SAVE_SECONDS", 0)
        patch.setattr(run_folder, "_WORK_A_SAVE", 0)
        patch.setattr(trainer, "step", stopping)
        yield


def arena_command(*arguments):
    """As `arena_process`, but in this process, which saves seconds of loading."""
    output, errors = io.StringIO(), io.StringIO()
    with (
        pytest.MonkeyPatch.context() as patch,
        redirect_stdout(output),
        redirect_stderr(errors),
        pytest.raises(SystemExit) as ending,
    ):
        patch.setattr(sys, "argv", ["arena", *map(str, arguments)])
        patch.setattr(sys, "path", [*sys.path])
        patch.setattr(processes, "adopt_start_method", lambda: None)
        main()
    return subprocess.CompletedProcess(
        arguments, ending.value.code or 0, output.getvalue(), errors.getvalue()
    )


def arena_process(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "arena", *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | environment,
        timeout=600,
    )


def keys_of(model, prefix=""):
    for name, field in model.model_fields.items():
        inner = _model_in(field.annotation)
        yield from keys_of(inner, f"{prefix}{name}.") if inner else [prefix + name]


def shared_files(pattern, long=()):
    """Public test files, which lie beside the checkout and aren't part of it, as a test's parameters."""
    folder = ROOT.parent / "shared"
    absent = pytest.param(None, marks=pytest.mark.skip(reason=f"there is no {folder / pattern}"))
    files = sorted(folder.glob(pattern))
    return [(slow if file.stem in long else pytest.param)(file, id=file.stem) for file in files] or [absent]
