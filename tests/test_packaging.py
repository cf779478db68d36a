"""What a package index is told about Arena."""

import tomllib

from support import ROOT, arena_command
from trove_classifiers import classifiers


def test_the_wheel_has_keywords_and_only_classifiers_that_exist():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert "poker" in project["keywords"]
    assert project["classifiers"] and set(project["classifiers"]) <= classifiers


def test_the_command_gives_its_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    done = arena_command("--version")
    assert (done.returncode, done.stdout) == (0, f"arena {project['version']}\n")
