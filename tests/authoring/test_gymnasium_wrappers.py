"""The vector environment's two autoreset modes, under Gymnasium's own wrappers."""

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import arena

CALL, CLOSED = 1, 4


class Caller(arena.Bot):
    def act(self, view):
        return arena.CALL


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.NormalizeObservation,
        wrappers.FlattenObservation,
        lambda env: wrappers.TransformObservation(env, np.sqrt),
        lambda env: wrappers.RescaleObservation(env, -1, 1),
        lambda env: wrappers.DtypeObservation(env, np.float64),
        lambda env: wrappers.ReshapeObservation(env, (1, len(env.feature_names))),
    ],
)
def test_the_observation_wrappers_take_the_default(wrap):
    env = wrappers.RecordEpisodeStatistics(wrap(arena.vector_env("holdem", 4, "caller")))
    env.reset(seed=1)
    for _ in range(12):
        features, *_ = env.step(np.full(4, CALL))
        assert features in env.observation_space
    assert list(env.length_queue) == [4] * 8  # a check on each street


def hands_played(mode, opponent):
    """For each table, what the agent saw and won at its first decisions."""
    env = arena.vector_env("holdem", 6, opponent, autoreset_mode=mode, seed=1)
    features, _ = env.reset(seed=1)
    seen, resetting = [[] for _ in range(6)], np.zeros(6, bool)
    for _ in range(80):
        actions = (1000 * features.sum(axis=1)).astype(int) % 2
        following, rewards, ended, _, info = env.step(np.where(resetting, CLOSED, actions))
        assert not (rewards[resetting].any() or ended[resetting].any() or info["masked"].any())
        for table in np.flatnonzero(~resetting):
            seen[table].append((features[table].tolist(), rewards[table], ended[table]))
        features, resetting = following, ended & (mode == "NextStep")
        assert not features[resetting].any()
    return [each[:40] for each in seen]


@pytest.mark.parametrize("opponent", ["tight-aggressive", Caller])
def test_the_step_after_a_hand_ignores_its_action_and_both_modes_play_the_same_hands(opponent):
    assert hands_played("NextStep", opponent) == hands_played("SameStep", opponent)


def test_the_same_step_mode_gives_the_final_observation_and_info_of_hands_that_ended():
    env = arena.vector_env("holdem", 2, "raiser", autoreset_mode=AutoresetMode.SAME_STEP)
    env = wrappers.DictInfoToList(env)
    env.reset(seed=1)
    features, _, ended, _, (folded, called) = env.step(np.array([CLOSED, CALL]))
    assert ended.tolist() == [True, False] and features[0].any()
    assert folded["final_info"] == {"masked": True} and folded["final_obs"] in env.single_observation_space
    assert "final_info" not in called and "final_obs" not in called


def test_another_mode_is_refused():
    with pytest.raises(arena.ArenaError, match='"NextStep" or "SameStep"'):
        arena.vector_env("holdem", 2, autoreset_mode=AutoresetMode.DISABLED)
