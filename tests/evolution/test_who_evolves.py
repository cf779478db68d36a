"""An opponent that happens to have genes must not join the breeding, and replace the user's bot."""

import pytest
from support import arena_command

import arena
from arena import ArenaError
from arena.config.yaml_text import dump_yaml

QUIETLY = {"workers": 1, "progress": False}
MINE = {"bot": "mixed", "name": "mine", "count": 4}
GENOME = {"bot": "mixed", "game": "kuhn", "name": "rival"}


def config_of(pool, **evolution):
    return {
        "game": "kuhn",
        "seed": 1,
        "pool": pool,
        "tables": {"hands": 10, "per_evening": 4},
        "evolution": {"scheme": "ten-dyke", "evenings": 3, "race_hands": 500, **evolution},
        "tournament": {"hands": 3000},
    }


def evolve(pool, **evolution):
    return arena.evolve(config_of(pool, **evolution), **QUIETLY)


def bred(run):
    return {row["name"].rpartition("-")[0] for row in run.rows("genomes")}


@pytest.mark.parametrize(
    "opponent",
    ["equilibrium", {"bot": "equilibrium", "count": 3}, "mixed", GENOME, GENOME | {"count": 2}],
    ids=str,
)
def test_an_opponent_with_genes_stays_out_of_the_breeding_and_of_a_rerun(opponent):
    run = evolve([MINE, opponent])
    assert bred(run) == {"mine"}
    assert arena.rerun(run.folder, **QUIETLY).differences(run) == []


def test_limit_champion_does_not_replace_a_bot_of_ones_own():
    config = config_of([{"bot": "threshold", "name": "mine", "count": 4}, "limit-champion"], evenings=20)
    run = arena.evolve(config | {"game": "holdem"}, **QUIETLY)
    assert bred(run) == {"mine"} and run.champion["bot"] == "threshold"


@pytest.mark.parametrize(
    ("pool", "keys", "evolving"),
    [
        ([MINE, GENOME | {"evolve": True}], {}, {"mine", "rival"}),
        ([MINE, {"bot": "mixed", "count": 2}], {}, {"mine", "mixed"}),
        ([{"bot": "mixed", "name": "mine"}, "mixed", "honest"], {}, {"mine", "mixed"}),
        ([MINE, GENOME, {"bot": "honest", "evolve": False}], {"evolve_all": True}, {"mine", "rival"}),
    ],
)
def test_those_that_are_meant_to_evolve_do(pool, keys, evolving):
    assert bred(evolve(pool, **keys)) == evolving


def test_copies_of_a_genome_are_told_how_to_evolve():
    with pytest.raises(ArenaError, match="To breed from honest, add `evolve: true`"):
        evolve([{"bot": "honest", "count": 8}])


def test_the_output_says_who_evolves(write):
    pool = [MINE, "equilibrium", "mixed", {"bot": "honest", "field": True}]
    done = arena_command("evolve", write("breed.yaml", dump_yaml(config_of(pool))), "--workers", 1)
    roles = "Evolved: 4 of mine. Fixed opponents: equilibrium, mixed. Only measuring progress: honest."
    assert roles in " ".join(done.stdout.split())


def test_a_study_keeps_a_genome_as_an_opponent_in_a_rerun():
    config = config_of([MINE, {"bot": "equilibrium", "count": 2}, "mixed"])
    run = arena.study(config | {"study": {"replicates": 2, "hands": 3000}}, **QUIETLY)
    assert [row["entry"] for row in run.rows("champions")] == [0, 0]
    assert arena.rerun(run.folder, **QUIETLY).differences(run) == []
