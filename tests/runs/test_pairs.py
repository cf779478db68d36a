"""The table of pairs, which is stored as arrays."""

import sqlite3
from contextlib import closing

import pytest

import arena
from arena.runs.storage.database import FORMAT_VERSION


def test_each_pairs_gap_is_the_difference_of_their_means_from_either_side(play):
    run = play([{"bot": "random", "count": 12}], 24_000, tables={"seats": 4})
    means, pairs = {row["name"]: row["mean"] for row in run.rows("leaderboard")}, run.rows("pairs")
    widths = {(row["name"], row["other"]): row["gap_high"] - row["gap_low"] for row in pairs}
    assert len(widths) == 12 * 11 and min(widths.values()) > 0
    for row in pairs:
        assert row["gap_mean"] == pytest.approx(means[row["name"]] - means[row["other"]])
        assert widths[row["name"], row["other"]] == pytest.approx(widths[row["other"], row["name"]])


def test_what_a_pool_stores_grows_about_as_the_pool_does(play):
    small, large = (play([{"bot": "mixed", "count": count}], 100_000, "kuhn") for count in (30, 300))
    assert (large.folder / "run.sqlite").stat().st_size < 12 * (small.folder / "run.sqlite").stat().st_size


def test_a_run_of_format_1_keeps_it_until_it_is_played_on(stored):
    def version():
        with closing(sqlite3.connect(stored / "tournament" / "run.sqlite")) as connection:
            return connection.execute("PRAGMA user_version").fetchone()[0]

    before = arena.open_run(stored / "tournament").rows("pairs")
    assert before and version() == 1
    after = arena.resume(stored / "tournament", hands=400, progress=False).rows("pairs")
    assert version() == FORMAT_VERSION and [row["hands"] for row in after] == [
        2 * row["hands"] for row in before
    ]
