import atexit
import itertools
import os
import platform
import shutil
import tempfile
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings

# CMA-ES magnifies the last digits of BLAS, and the stored runs were made with this processor's kernels.
if platform.machine() == "x86_64":
    os.environ["OPENBLAS_CORETYPE"] = "Haswell"

import arena

# Runs record the code that they breed in the user's data folder. Workers of xdist inherit this one.
if "PYTEST_XDIST_WORKER" not in os.environ:
    os.environ["XDG_DATA_HOME"] = tempfile.mkdtemp(prefix="arena-tests-")
    atexit.register(shutil.rmtree, os.environ["XDG_DATA_HOME"], ignore_errors=True)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _work_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _skip_the_page(request, monkeypatch):
    """Drawing report.html takes about as long as a quick test's play."""
    if not any(map(request.node.get_closest_marker, ["page", "slow"])):
        monkeypatch.setattr("arena.api._reported", lambda run: arena.open_run(run.folder))


@pytest.fixture
def shared():
    """The folder of public test files, which lies beside the checkout and isn't part of it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "hands").is_dir():
        pytest.skip(f"the recorded hands and rule cases aren't in {folder}")
    return folder


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return file

    return write_file


@pytest.fixture
def play(tmp_path):
    """A small, seeded tournament in this process. Keywords are the config's keys."""
    numbers = itertools.count()

    def play_tournament(pool, hands=2000, game="holdem", tournament=None, workers=1, **config):
        rules = {"hands": hands, "remove_luck": False, **(tournament or {})}
        config = {"game": game, "seed": 1, "pool": pool, "tournament": rules, **config}
        return arena.tournament(
            config, workers=workers, out=tmp_path / f"run-{next(numbers)}", progress=False
        )

    return play_tournament


@pytest.fixture
def stored(tmp_path):
    """A copy of the runs and the league that were stored in format 1."""
    return shutil.copytree(Path(__file__).parent / "fixtures" / "format-1", tmp_path / "stored")
