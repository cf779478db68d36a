"""A run's config.yaml and the manual give every operator's parameters."""

import re

from support import ROOT

import arena
from arena.config.document import read_document
from arena.evolution.operators import _BUILT_IN

QUIETLY = {"workers": 1, "progress": False}
CONFIG = {"game": "kuhn", "seed": 1, "pool": [{"bot": "mixed", "count": 4}], "tournament": {"hands": 2000}}


def evolve(**evolution):
    keys = {"scheme": "generational", "evenings": 3} | evolution
    return arena.evolve(CONFIG | {"evolution": keys}, **QUIETLY)


def written(run):
    return read_document(run.folder / "config.yaml", "config").data["evolution"]


def test_the_built_in_operators_parameters_are_written_and_sigma_still_acts():
    run = evolve(crossover={"use": "blend", "alpha": 0.5})
    assert [written(run)[key] for key in ("selection", "crossover", "mutation", "fitness", "sigma")] == [
        {"use": "tournament", "tournsize": 3},
        {"use": "blend", "alpha": 0.5},
        {"use": "gaussian", "indpb": 1.0},
        {"use": "mean"},
        5,
    ]
    wider = arena.evolve(run.folder / "config.yaml", set={"evolution.sigma": 30}, **QUIETLY)
    assert wider.rows("genomes") != run.rows("genomes")


def test_a_functions_own_defaults_are_written_and_reach_it_unchanged(write):
    write(
        "operators.py",
        """
        import random

        def jump(genome, chance, span=(0.2, 0.8), *, word="no", limit=float("inf"), draw=random.uniform):
            assert span == (0.2, 0.8) and word == "no"
            return ([draw(*span) if random.random() < chance else each for each in genome],)
        """,
    )
    selection = {"use": "deap.tools:selTournament", "tournsize": 2}
    run = evolve(mutation={"use": "operators.py:jump", "chance": 0.5}, selection=selection)
    use = "bots/operators.py:jump"
    assert written(run)["mutation"] == {"use": use, "chance": 0.5, "span": [0.2, 0.8], "word": "no"}
    assert written(run)["selection"] == selection | {"fit_attr": "fitness"}
    assert arena.rerun(run.folder, **QUIETLY).differences(run) == []


def test_a_study_writes_the_operators_that_its_variants_share():
    study = {"replicates": 2, "hands": 2000, "sweep": {"evolution.crossover": ["blend", "uniform"]}}
    run = arena.study(
        CONFIG | {"evolution": {"scheme": "generational", "evenings": 2}, "study": study}, **QUIETLY
    )
    assert written(run)["selection"] == {"use": "tournament", "tournsize": 3} and "crossover" not in written(
        run
    )
    swept = read_document(run.folder / "config.yaml", "config").data["study"]["sweep"]["evolution.crossover"]
    assert swept == [{"use": "blend", "alpha": 0.25}, {"use": "uniform", "indpb": 0.5}]
    assert arena.rerun(run.folder, **QUIETLY).differences(run) == []


def test_the_manual_has_each_default():
    manual = (ROOT / "docs" / "reference" / "configs.md").read_text(encoding="utf-8")
    for kind, known in _BUILT_IN.items():
        for name, (_, defaults) in known.items():
            (row,) = re.findall(rf"^\| `{kind}: {name}` .*", manual, re.MULTILINE)
            assert all(f"`{key}`: {value:g}" in row for key, value in defaults.items()), row
