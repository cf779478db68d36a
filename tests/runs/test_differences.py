"""What `arena rerun` counts as a different result, and how it says so."""

import math
import shutil

import pytest
from support import TESTS

import arena
from arena.runs.storage.opening import open_database


@pytest.fixture
def compared(tmp_path):
    """The differences between a stored evolution and an edited copy of it, each way round."""

    def compare(edit):
        original = TESTS / "fixtures" / "format-2" / "evolution"
        first, second = (shutil.copytree(original, tmp_path / name) for name in ("first", "second"))
        with open_database(second, writing=True) as database:
            edit(database)
        first, second = arena.open_run(first), arena.open_run(second)
        return first.differences(second), second.differences(first)

    return compare


def with_means(change):
    def edit(database):
        rows = database.rows("leaderboard")
        database.replace("leaderboard", [row | {"mean": change(row["mean"])} for row in rows])

    return edit


def test_the_last_digit_of_a_figure_is_no_difference(compared):
    assert compared(with_means(lambda mean: math.nextafter(mean, math.inf))) == ([], [])


def test_a_changed_figure_is_named_with_its_row_and_its_column(compared):
    _, (found,) = compared(with_means(lambda mean: 1234.5))
    assert found.startswith("In leaderboard, row 1 (") and "): mean is 1234.5, against " in found
    assert "{" not in found


def test_a_changed_champion_is_named_by_its_gene(compared):
    def edit(database):
        champion = database.get("champion")
        database.put("champion", champion | {"genes": champion["genes"] | {"extra": 7}})

    assert compared(edit)[1] == ["The champion.genes.extra is 7, against missing."]


def test_a_table_that_one_run_lacks_is_a_difference(compared):
    one_way, other_way = compared(lambda database: database.append("race", [{"name": "a", "hands": 10}]))
    assert one_way == ["The number of rows in race is 0, against 1."]
    assert other_way == ["The number of rows in race is 1, against 0."]
