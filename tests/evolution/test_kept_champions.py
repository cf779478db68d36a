"""Adding evenings chooses a new champion, which may be worse, so the old one is kept."""

import pytest

import arena

QUIETLY = {"workers": 1, "progress": False}


def against_each(results):
    return tuple(results)


def evolve(**evolution):
    config = {
        "game": "kuhn",
        "seed": 1,
        "pool": [{"bot": "mixed", "count": 8}, "honest", "equilibrium"],
        "tables": {"hands": 20, "per_evening": 2},
        "evolution": {"scheme": "ten-dyke", "evenings": 2, "race_hands": 1000, **evolution},
        "tournament": {"hands": 4000},
    }
    return arena.evolve(config, **QUIETLY).folder


def texts_in(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_each_earlier_champion_is_kept_and_named():
    folder, champions = evolve(), {}
    for evening in (2, 32):
        champions[f"champion-evening-{evening}.yaml"] = (folder / "champion.yaml").read_text()
        run = arena.resume(folder, evenings=30, **QUIETLY)
    assert {name: (folder / name).read_text() for name in champions} == champions
    assert (folder / "champion.yaml").read_text() not in champions.values()
    assert (
        "What was champion before is kept as champion-evening-2.yaml, champion-evening-32.yaml." in run.notes
    )


@pytest.mark.slow
def test_an_earlier_front_is_kept_too():
    folder = evolve(scheme="nsga-2", opponents="fixed", fitness=against_each)
    front = texts_in(folder / "front")
    run = arena.resume(folder, evenings=5, **QUIETLY)
    assert texts_in(folder / "front-evening-2") == front != texts_in(folder / "front")
    assert "What was champion before is kept as champion-evening-2.yaml, front-evening-2." in run.notes
