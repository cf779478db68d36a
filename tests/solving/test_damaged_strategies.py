"""A strategy file that kernels couldn't read safely is refused before any play."""

import shutil

import numpy as np
import pytest
from support import TESTS

import arena
from arena.errors import ArenaError
from arena.solving import strategy_files


def edited(tmp_path, bot, name, change):
    file = shutil.copytree(TESTS / "fixtures" / "strategies-1" / bot, tmp_path / bot) / "strategy.npz"
    with np.load(file) as saved:
        arrays = dict(saved)
    np.savez_compressed(file, **arrays | {name: change(arrays[name])})
    return file


@pytest.mark.parametrize(
    ("bot", "name", "change", "problem"),
    [
        ("learned-limit", "entries", lambda each: each[:3], "should be 64 by a power of two"),
        ("learned-limit", "entries", lambda each: each[:, :5], "should be 64 by a power of two"),
        ("learned-limit", "entries", lambda each: each[:, :0], "should be 64 by a power of two"),
        ("learned-limit", "entries", lambda each: each | 1, "no empty slot"),
        ("learned-limit", "entries", lambda each: each.ravel(), "wrong type or shape"),
        ("learned-limit", "entries", lambda each: each * 1.0, "wrong type or shape"),
        ("solved-leduc", "keys", lambda each: each[1:], "keys, and chances for"),
        ("solved-leduc", "keys", lambda each: each[::-1], "out of order"),
        ("solved-no-limit", "solutions", lambda each: each[:0], "don't begin at its nodes"),
        ("solved-no-limit", "nodes", lambda each: each[:-1], "nodes that it lacks"),
        ("solved-no-limit", "chances", lambda each: each[:-1], "more chances than it has"),
    ],
)
def test_arrays_that_do_not_fit_together_are_refused(tmp_path, bot, name, change, problem):
    strategy = arena.load_strategy(edited(tmp_path, bot, name, change))
    with pytest.raises(ArenaError, match=f"strategy.npz is damaged: .*{problem}"):
        _ = vars(strategy)[name].default


def test_a_tournament_names_the_damaged_file(tmp_path, play):
    file = edited(tmp_path, "learned-limit", "entries", lambda each: each | 1)
    with pytest.raises(ArenaError, match=r"strategy\.npz is damaged"):
        play([file.parent, "caller"], 200)


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(strategy_files, "MAX_BYTES", 2_000_000)
    file = edited(tmp_path, "learned-limit", "entries", lambda _: np.zeros((64, 2**14), np.int64))
    with pytest.raises(ArenaError, match="would unpack to 8 MB, and the limit is 2 MB"):
        arena.load_strategy(file)
