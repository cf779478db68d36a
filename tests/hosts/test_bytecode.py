"""What a function does with a name is read from its bytecode."""

import pytest

from arena.hosts.bytecode import uses_in


@pytest.mark.parametrize(
    ("statement", "changes", "reads"),
    [
        ("X.update(other)", True, False),
        ("X.add(1)", True, False),
        ("X[1][2] += 1", True, False),
        ("global X; X += 1", True, False),
        ("X.pop().count += 1", True, True),
        ("X[1].update(self)", True, True),
        ("other[X[0]] += 1", False, True),
        ("other += X", False, True),
        ("other.append(X)", False, True),
    ],
)
def test_adding_is_told_from_reading(statement, changes, reads):
    space = {}
    exec(f"def function(self, other): {statement}", space)
    uses = [use for use in uses_in(space["function"].__code__) if use.name == "X"]
    assert (any(use.changes for use in uses), any(use.reads for use in uses)) == (changes, reads)
