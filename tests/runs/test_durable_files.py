"""What Arena has saved is on the disk, and a failed write leaves the old file."""

import os
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pytest
from support import TESTS

import arena
from arena.config.document import open_config
from arena.league.store import DATABASE, League, create_league
from arena.locations import PACKAGE
from arena.runs.storage.database import Database, pack_arrays
from arena.runs.storage.files import write_whole
from arena.whole_files import replacing


@pytest.mark.skipif(os.name == "nt", reason="Windows can't sync a folder")
def test_a_file_is_on_the_disk_before_it_replaces_the_old_one_and_its_folder_after(write, monkeypatch):
    file, synced = write("champion.yaml", "old"), []
    monkeypatch.setattr(
        os, "fsync", lambda opened: synced.append((os.fstat(opened).st_ino, file.read_text()))
    )
    write_whole(file, "new")
    assert synced == [(file.stat().st_ino, "old"), (file.parent.stat().st_ino, "new")]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write):
    file = write("run/champion.yaml", "old")
    with pytest.raises(OSError, match="full"), replacing(file) as partial:
        partial.write_text("ne")
        raise OSError("the disk is full")
    assert {each.name: each.read_text() for each in file.parent.iterdir()} == {"champion.yaml": "old"}


def test_only_one_module_replaces_files():
    renaming = re.compile(r"os\.(replace|rename)\(|\.partial\b[\"']")
    files = [file.name for file in PACKAGE.rglob("*.py") if renaming.search(file.read_text(encoding="utf-8"))]
    assert files == ["whole_files.py"]


def journal_of(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        return connection.execute("PRAGMA journal_mode").fetchone()[0]


def test_no_league_is_written_with_a_write_ahead_log(stored, tmp_path):
    assert journal_of(stored / "league") == "wal"
    before = (stored / "league" / DATABASE).read_bytes()
    with League(stored / "league").reading() as transaction:
        assert transaction.rows("SELECT * FROM match_hands") == []
    assert (stored / "league" / DATABASE).read_bytes() == before
    with League(stored / "league").writing() as transaction:
        assert transaction.value("SELECT count(*) FROM entrants") == 3
        assert transaction.value("PRAGMA user_version") == 2
    create_league(tmp_path / "new", open_config({"game": "kuhn", "tournament": {"sandbox": "process"}}))
    assert [journal_of(stored / "league"), journal_of(tmp_path / "new")] == ["delete", "delete"]


def test_a_run_that_an_old_numpy_stored_opens_and_plays_on(tmp_path, monkeypatch):
    """Before 2.2, `savez` takes every keyword for an array, even `allow_pickle`."""
    folder = shutil.copytree(TESTS / "fixtures" / "format-2" / "tournament", tmp_path / "old")
    pairs = arena.open_run(folder).rows("pairs")
    monkeypatch.setattr(np, "savez", old_savez)
    with closing(sqlite3.connect(folder / "run.sqlite")) as connection, connection:
        database = Database(connection)
        for key in ("pairs", "tournament"):
            database.put_arrays(key, database.get_arrays(key) | {"allow_pickle": False})
    assert arena.open_run(folder).rows("pairs") == pairs != []
    assert arena.resume(folder, hands=400, workers=1, progress=False).hands == 800
    assert b"allow_pickle" not in pack_arrays({"sums": np.zeros(3)})


def old_savez(file, **arrays):
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as stream:
                np.lib.format.write_array(stream, np.asanyarray(array))
