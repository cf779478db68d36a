import multiprocessing
import time

import numpy as np
import pytest

from arena.cards.table_store import open_table

RECORD = np.dtype([("squares", "i8", 1000)])


def open_squares(folder):
    def build():
        with (folder / "builds").open("a") as builds:
            builds.write("x")
        time.sleep(0.1)  # long enough for a second process to arrive
        return (np.arange(1000) ** 2).view(RECORD)

    return int(open_table(folder / "squares.bin", RECORD, build)["squares"][0, 999])


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:50] + b"!" + data[51:]])
def test_a_table_is_built_once_and_again_only_if_damaged(tmp_path, damage):
    assert [open_squares(tmp_path), open_squares(tmp_path)] == [999**2] * 2
    assert (tmp_path / "builds").read_text() == "x"
    file = tmp_path / "squares.bin"
    file.write_bytes(damage(file.read_bytes()))
    assert open_squares(tmp_path) == 999**2
    assert (tmp_path / "builds").read_text() == "xx"


@pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="needs fork to start together"
)
def test_first_runs_at_once_share_one_build(tmp_path):
    with multiprocessing.get_context("fork").Pool(3) as pool:
        assert pool.map(open_squares, [tmp_path] * 3, chunksize=1) == [999**2] * 3
    assert (tmp_path / "builds").read_text() == "x"
