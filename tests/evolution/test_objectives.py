"""What a fitness may see and return, NSGA-II, and the front."""

import json
import re
from collections import namedtuple

import numpy as np
import pytest
from support import arena_command

import arena
from arena import ArenaError
from arena.evolution import generations
from arena.runs.storage import run_folder

POINT = """
from arena import FOLD, RAISE, Bot, Gene, compiled


class Point(Bot):
    game = "leduc"
    x = Gene(0, 1, size=4)

    @compiled
    def act(self, view):
        return FOLD if self.random() < self.x[0] else RAISE
"""


def zdt1(results, genome):
    """Zitzler, Deb and Thiele's first problem, whose front is b = 1 - sqrt(a). Both are minimised."""
    a, *others = genome["x"]
    g = 1 + 9 * np.mean(others)
    return -a, -g * (1 - np.sqrt(a / g))


def winning_and_folding(results, opponents, style):
    return {"winnings": results[opponents.index("folder")], "</script> folds.": style["folds"]}


@pytest.fixture
def evolve(write):
    file = write("point.py", POINT)

    def evolution(fitness, out=None, count=12, hands=20, rivals=("raiser", "caller"), **keys):
        keys = {"scheme": "nsga-2", "evenings": 4, "opponents": "fixed", "leaderboard": "champion", **keys}
        config = {
            "game": "leduc",
            "seed": 1,
            "tables": {"seats": 2, "hands": hands, "per_evening": 2},
            "pool": [{"bot": file, "count": count}, *rivals],
            "evolution": keys | {"fitness": fitness},
            "tournament": {"hands": 3000},
        }
        return arena.evolve(config, out=out, workers=1, progress=False)

    return evolution


def test_it_finds_a_known_front_and_spreads_along_it(evolve):
    run = evolve(zdt1, count=40, hands=2, evenings=100)
    front = run.table("front")
    a, b = -front.objective_1, -front.objective_2
    assert len(front) >= 20 and not front.dominated.any() and np.median(b - (1 - np.sqrt(a))) < 0.02
    assert np.diff([0, *a, 1]).min() >= 0 and np.diff([0, *a, 1]).max() < 0.2
    assert front.name[0] == run.champion["name"] and (front.objective_1_low == front.objective_1_high).all()


@pytest.mark.page
def test_each_member_plays_from_its_file_as_the_table_says(evolve, play):
    run = evolve(winning_and_folding, rivals=["raiser", "folder"], evenings=6)
    rows, folds = run.rows("front"), "</script> folds."
    values = np.array([[row["winnings"], row[folds]] for row in rows])
    beaten = [((values >= own).all(axis=1) & (values > own).any(axis=1)).any() for own in values]
    assert len(rows) >= 3 and beaten == [row["dominated"] for row in rows]
    for row in rows[0], rows[-1]:
        retest = play([run.folder / row["file"], "folder"], 100_000, "leduc")
        (own,) = (each for each in retest.rows("leaderboard") if each["name"] == row["name"])
        half = row["winnings_high"] - row["winnings"]
        assert abs(own["mean"] - row["winnings"]) < 2 * np.hypot(half, own["high"] - own["mean"])
    assert json.loads(arena_command("leaderboard", run.folder, "--json").stdout)["front"] == rows
    assert rows[-1]["file"] in arena_command("leaderboard", run.folder).stdout
    page = (run.folder / "report.html").read_text()
    assert "<h2>The front</h2>" in page and folds not in page


def test_the_fronts_intervals_have_the_width_that_theory_gives(evolve):
    """Against a caller it acts twice a hand, and its raises are a binomial share of that."""

    def shares(results, style, genome):
        return style["raises"], genome["x"][0]

    ratios = []
    for row in evolve(shares, count=24, rivals=["caller"], evenings=1).rows("front"):
        chance, half = 1 - row["objective_2"], row["objective_1_high"] - row["objective_1"]
        if 0.1 < chance < 0.9:
            assert abs(row["objective_1"] - 100 * chance) < 2 * half
            ratios.append(half / (196 * np.sqrt(chance * (1 - chance) / (2 * row["hands"]))))
    assert len(ratios) > 5 and 0.6 < np.median(ratios) < 1.5


def test_a_fitness_sees_the_opponents_the_genome_and_its_style_under_any_scheme(evolve):
    seen = []

    def watching(results, style, genome, opponents):
        seen.append((dict(zip(opponents, results, strict=True)), 1 - genome["x"][0], style["raises"]))
        return (results.mean(),)

    evolve(watching, scheme="generational", hands=500, rivals=["caller", "folder"], evenings=1)
    assert all(by_name["folder"] > by_name["caller"] for by_name, chance, _ in seen if chance > 0.5)
    chances, raises = np.array([each[1:] for each in seen]).T
    assert np.ptp(chances) > 0.5 and raises == pytest.approx(100 * chances, abs=4)


def test_a_parameter_with_a_default_or_a_key_stays_the_functions_own(evolve):
    seen = set()

    def older(genome, style, opponents=3):
        seen.add((len(genome), style, opponents))
        return genome.mean()

    evolve({"use": older, "style": "tight"}, scheme="generational", evenings=1)
    assert seen == {(2, "tight", 3)}


@pytest.mark.page
def test_a_named_tuple_names_the_objectives_and_each_pair_is_drawn(evolve):
    aims = namedtuple("Aims", "raiser caller small")

    def three(results, genome):
        return aims(*results, -genome["x"][1])

    run = evolve(three)
    assert [key for key in run.rows("front")[0] if key.endswith("_low")] == [
        f"{each}_low" for each in aims._fields
    ]
    captions = re.findall(r"<figcaption>(\w+ and \w+)<", (run.folder / "report.html").read_text())
    assert captions == ["raiser and caller", "raiser and small", "caller and small"]


def test_an_interrupted_run_ends_as_an_unbroken_one(evolve, monkeypatch, tmp_path, write):
    write("aims.py", "def aims(results, style):\n    return results.mean(), style['folds']")
    unbroken, play = evolve("aims.py:aims", evenings=8), generations.ScoredScheme.play

    def interrupted(self, session, evening, advance):
        if evening == 5:
            raise KeyboardInterrupt
        return play(self, session, evening, advance)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run_folder, "_SAVE_SECONDS", 0)
        patch.setattr(generations.ScoredScheme, "play", interrupted)
        evolve("aims.py:aims", tmp_path / "broken", evenings=8)
    assert len(arena.open_run(tmp_path / "broken").rows("history")) == 4
    resumed = arena.resume(tmp_path / "broken", workers=1, progress=False)
    assert resumed.differences(unbroken) == [] and resumed.rows("front") == unbroken.rows("front") != []


@pytest.mark.parametrize(
    ("answers", "keys", "problem"),
    [
        ([(1, 2)], {"scheme": "generational"}, "For several objectives, set evolution.scheme to nsga-2"),
        ([1], {}, "two or more numbers, and it returned one"),
        ([(1, float("nan"))], {}, r"not \(1, nan\)"),
        ([(1, 2), (1, 2, 3)], {}, "always return the same objectives"),
        ([{"a": 1, "File": 2}], {}, "an objective named 'File'"),
        ([{"a": 1, "a_low": 2}], {}, "an objective named 'a_low'"),
        ([(1, 2)], {"count": 7}, "needs 8 or more genomes"),
        ([(1, 2)], {"elites": 2}, "elites: applies only to generational"),
        (None, {}, "fitness: nsga-2 needs a function"),
    ],
)
def test_mistakes_are_explained(evolve, answers, keys, problem):
    left = list(answers or ())

    def fitness(results):
        return left.pop(0) if len(left) > 1 else left[0]

    with pytest.raises(ArenaError, match=problem):
        evolve(fitness if answers else None, **keys)
