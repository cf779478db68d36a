"""A run with an empty cache."""

import pytest
from support import arena_process


@pytest.mark.slow
def test_it_says_what_it_is_doing_and_builds_only_what_it_needs(tmp_path):
    command = "tournament", "--game", "holdem", "threshold", "caller", "--hands", "2000"
    first, second = (arena_process(*command, ARENA_CACHE=str(tmp_path / "cache")).stderr for _ in range(2))
    assert "Building hold'em's hand tables" in first and "Compiling the rules" in first and "%" not in first
    assert first.count("hand tables") == 1 and "first run" not in second
    assert [file.name for file in (tmp_path / "cache").glob("*.bin")] == ["holdem-quality-1.bin"]
