"""Genes with a shape: what a bot gets, what is refused, and how they are stored."""

import json

import numpy as np
import pytest

import arena
from arena import ArenaError, Bot, Gene

MATRIX = """
from arena import CALL, FOLD, RAISE, Bot, Gene, compiled


class Matrix(Bot):
    game = "kuhn"
    bold = Gene(0, 1, size=({rows}, 3))
    raises = Gene.flag(size=(2, 3))

    {decorator}
    def act(self, view):
        card, turn = view.cards[0].rank - 11, len(view.moves)
        if view.to_call:
            return CALL if self.bold[-turn, card] > 0.5 else FOLD
        return RAISE if self.raises[turn, card] else CALL
"""
SAME_AS_MIXED = {
    "opens": [1, 0, 0],
    "bets_when_checked_to": [0, 1, 1],
    "calls": [0, 1, 1],
    "calls_after_checking": [0, 0, 1],
}


def means(run):
    return [row["mean"] for row in sorted(run.rows("leaderboard"), key=lambda row: row["name"] == "honest")]


@pytest.mark.parametrize("rows", [2, 33_333])
@pytest.mark.parametrize(("decorator", "sandbox"), [("", False), ("@compiled", False), ("", True)])
def test_it_plays_as_a_bot_with_the_same_values_in_lists(rows, decorator, sandbox, write, play):
    bold = np.full((rows, 3), 0.25)
    bold[-1], bold[-2] = SAME_AS_MIXED["calls"], SAME_AS_MIXED["calls_after_checking"]
    genes = {"bold": bold, "raises": [SAME_AS_MIXED["opens"], SAME_AS_MIXED["bets_when_checked_to"]]}
    bot = str(write("matrix.py", MATRIX.format(rows=rows, decorator=decorator)))
    own = play(
        [{"bot": bot, "genes": genes}, "honest"], 600, "kuhn", {"sandbox": sandbox, "remove_luck": False}
    )
    twin = play([{"bot": "mixed", "genes": SAME_AS_MIXED}, "honest"], 600, "kuhn", {"remove_luck": False})
    assert means(own) == means(twin) != [0, 0]


def test_a_bot_gets_a_read_only_array_of_its_genes_type():
    class Shaped(Bot):
        real = Gene(-1, 3, size=(2, 3))
        whole = Gene.integer(0, 9, default=[[1, 2]], size=(1, 2))

    assert Shaped().real.tolist() == [[1.0] * 3] * 2 and Shaped().whole.dtype == int
    assert Shaped(real=np.eye(2, 3)).real[1, 1] == 1
    with pytest.raises(ValueError, match="read-only"):
        Shaped().real[0, 0] = 2


@pytest.mark.parametrize("shape", [(4, 5), (400, 250)])
@pytest.mark.parametrize(
    "declare", [lambda size: Gene(-0.1, 0.3, size=size), lambda size: Gene.integer(-2, 5, size=size)]
)
def test_values_come_back_through_json_and_fractions(declare, shape):
    gene, fractions = declare(shape), np.random.default_rng(0).uniform(-0.1, 1.1, shape).clip(0, 1).ravel()
    value = gene.check(json.loads(json.dumps(gene.from_fractions(fractions))))
    assert gene.for_bot(value).ravel()[:50] == pytest.approx(
        list(map(gene.number_at, fractions[:50])), abs=1e-7
    )
    assert gene.from_fractions(gene.to_fractions(value)) == value


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ([[0, 1, 0]], r"needs the shape \(2, 3\), not \(1, 3\)"),
        ([[0, 1, 0], [1]], r"should be numbers in the shape \(2, 3\)"),
        ([[0, 1, 0], [1, 2, 0]], r"2 at \[1, 1\] should be a number from 0 to 1"),
        ([[0, 1, 0], [1, float("nan"), 0]], r"nan at \[1, 1\]"),
        ([[0, 1, 0], [1, "x", 0]], "only numbers"),
        ("base64:AAAA!", "should be numbers"),
        ("base64:AAAAAAAAAAA=", "needs the shape"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(value, said, write, play):
    bot = str(write("matrix.py", MATRIX.format(rows=2, decorator="")))
    with pytest.raises(ArenaError, match=said):
        play([{"bot": bot, "genes": {"bold": value}}, "honest"], 10, "kuhn")


@pytest.mark.parametrize(
    ("size", "said"), [((400, 251), "up to 100,000 values"), ((3, 0), "above 0"), ((), "one to")]
)
def test_a_wrong_shape_is_refused(size, said):
    with pytest.raises(ValueError, match=said):
        Gene(0, 1, size=size)


@pytest.mark.slow
def test_a_genome_of_100_000_values_evolves_into_a_small_run_and_plays_and_starts_another(write, play):
    bot = str(write("matrix.py", MATRIX.format(rows=33_333, decorator="@compiled")))
    config = {"game": "kuhn", "pool": [{"bot": bot, "count": 5}], "tournament": {"hands": 2000}}
    run = arena.evolve(config | {"evolution": {"scheme": "es", "evenings": 3}}, seed=1, progress=False)
    assert sum(each.stat().st_size for each in run.folder.iterdir() if each.is_file()) < 30e6
    assert not play([run.folder / "champion.yaml", "honest"], 100, "kuhn").rows("faults")
    start = {"scheme": "es", "evenings": 1, "start": str(run.folder)}
    assert (
        arena.evolve(config | {"evolution": start}, progress=False).champion["genes"] == run.champion["genes"]
    )


FOLDER = """
from arena import CALL, FOLD, Bot, Gene


class Long(Bot):
    game = "kuhn"
    unused = Gene(0, 1, size=(1000, 100))

    def act(self, view):
        return FOLD if view.to_call else CALL
"""
BRIEFLY = {
    "game": "kuhn",
    "seed": 1,
    "tables": {"hands": 20, "per_evening": 4},
    "tournament": {"hands": 2000},
}


def test_progress_is_measured_after_the_longest_genomes_die_out(write):
    pool = [{"bot": str(write("long.py", FOLDER)), "count": 2}, {"bot": "mixed", "count": 8}]
    evolution = {"scheme": "generational", "evenings": 6, "selection": "deap.tools:selBest", "elites": 7}
    run = arena.evolve(BRIEFLY | {"pool": pool, "evolution": evolution}, workers=1, progress=False)
    assert len(run.rows("curve")) == 6 and all(name.startswith("mixed") for name in run.leaderboard["name"])


@pytest.mark.slow
def test_a_pool_of_long_genomes_has_exploiters_and_starts_another(write):
    config = BRIEFLY | {"pool": [{"bot": str(write("long.py", FOLDER)), "count": 10}]}
    exploiters = {"count": 4, "evenings": 1, "per_evening": 1}
    evolution = {"scheme": "generational", "evenings": 1, "opponents": "exploiters", "exploiters": exploiters}
    first = arena.evolve(config | {"evolution": evolution}, workers=1, progress=False)
    evolution = {"scheme": "generational", "evenings": 1, "start": str(first.folder)}
    second = arena.evolve(config | {"evolution": evolution}, workers=1, progress=False)
    assert second.champion["genes"] == first.champion["genes"]
