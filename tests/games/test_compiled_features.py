"""From Python, a view's features come from machine code, and are those that Python itself would list."""

import random
from pathlib import Path

import numpy as np
import pytest

import arena
import arena.games.kuhn.game as kuhn
from arena.games.registry import game_names


def views_of(game, count):
    chance, views = random.Random(1), []
    while len(views) < count:
        state = arena.deal(game, chance.getrandbits(32))
        while not state.over:
            views.append(state.view())
            state.play(chance.choice(state.legal_actions))
    return views


def listed(view):
    by_name = {}
    view._put_features(by_name)
    return np.array(list(by_name.values()), np.float32)


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_after_a_few_calls_python_lists_no_more(game, monkeypatch):
    views = views_of(game, 300)
    expected = [listed(view) for view in views]
    found = [view.features() for view in views[:100]]
    monkeypatch.setattr("arena.games.compiled_features.listed_features", None)
    found += [view.features() for view in views[100:]]
    for features, wanted in zip(found, expected, strict=True):
        np.testing.assert_array_equal(features, wanted, strict=True)
    found[-1][0] = 7  # it is the caller's own
    assert views[-1].features()[0] != 7


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        'put(features, "uncompiled", len("{}".format(self.seat)))',
        'put(features, "overflows", (self.seat + 2) ** 70 > 2**62)',
        'put_one_of(features, "too many {}", 1, 600, 3)',
    ],
)
def test_features_that_machine_code_cant_follow_are_left_to_python(tmp_path, monkeypatch, line):
    monkeypatch.setattr("arena.games.compiled_features.is_built_in", lambda _: True)
    last = 'put(features, "faces a bet", self.to_call > 0)'
    source = Path(kuhn.__file__).read_text(encoding="utf-8").replace(last, f"{last}\n        {line}")
    (tmp_path / "odd.py").write_text(source.replace('"kuhn"', '"odd-kuhn"'), encoding="utf-8")
    for view in views_of(str(tmp_path / "odd.py"), 100):
        assert len(view.features()) > 5
        np.testing.assert_array_equal(view.features(), listed(view), strict=True)
