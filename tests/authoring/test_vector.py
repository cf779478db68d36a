import gymnasium
import numpy as np
import pytest
from support import samples_for, slow

import arena
from arena import CALL, FOLD, Bot, compiled
from arena.games.registry import game_names

NO_LIMIT = {"structure": "no-limit"}
SIZES = (0.33, 0.75, 2)
TABLES = [
    (pytest.param if number == 0 else slow)(game, table, id=f"{game}-{number}")
    for game in game_names()
    for number, table in enumerate(samples_for(game)["tables"])
]


def random_actions(env, rng):
    return (rng.random(env.action_masks().shape) * env.action_masks()).argmax(axis=1)


@pytest.mark.parametrize(("game", "table"), TABLES)
def test_observations_are_within_bounds_and_are_what_a_bot_gets(game, table):
    sections = {key: table[key] for key in table if key != "seats"}
    env = arena.vector_env(
        game, 16, bet_sizes=SIZES, tables={"seats": table["seats"], "hands": 12}, **sections
    )
    (features, info), rng = env.reset(seed=1), np.random.default_rng(1)
    ended = np.zeros(16, bool)
    for step in range(150):
        view = env.view(place := step % 16)
        assert features in env.observation_space and view.feature_names() == env.feature_names
        assert features[place] == pytest.approx(0 if ended[place] else view.features())
        assert info["action_mask"][place].tolist() == view.action_mask(SIZES).tolist()
        assert view.action_mask().tolist() == view.observation()["action_mask"].tolist()
        features, _, ended, _, info = env.step(random_actions(env, rng))
        assert not info["masked"].any()


def test_rewards_are_each_hands_own():
    env = arena.vector_env(
        "holdem", 32, ["push-or-fold"], betting=NO_LIMIT, tables={"hands": 7}, autoreset_mode="SameStep"
    )
    env.reset(seed=1)
    idle = 0
    for _ in range(40):
        blinds = [env.view(place).bet for place in range(32)]
        _, rewards, ended, cut, info = env.step(np.zeros(32, int))
        assert ended.all() and not cut.any() and rewards.tolist() == [-blind for blind in blinds]
        idle += info["won_before"].sum()
    assert idle > 100


def test_a_python_opponent_loses_what_the_agent_wins_and_starts_each_sitting_afresh():
    lost, seats = [], set()

    class Counting(Bot):
        def begin(self, table):
            assert not hasattr(self, "hands")
            self.hands = 0
            seats.add(table.seat)

        def act(self, view):
            assert self.hands == view.hand
            return CALL if view.quality > 40 else FOLD

        def hand_over(self, result):
            self.hands += 1
            lost.append(-result.won)

    env, rng = arena.vector_env("holdem", 8, [Counting], tables={"hands": 5}), np.random.default_rng(1)
    lost.clear()
    won = env.reset(seed=2)[1]["won_before"].sum()
    for _ in range(300):
        _, rewards, ended, _, info = env.step(random_actions(env, rng))
        assert not rewards[~ended].any()
        won += rewards.sum() + info["won_before"].sum()
    assert won == sum(lost) and len(lost) > 400 and seats == {0, 1}


def test_a_bet_is_its_share_of_the_pot_after_a_call():
    view = arena.spot("holdem", "As Kd", "raise to 10, call, bet 10", betting=NO_LIMIT)
    assert [view.action_at(number, SIZES) for number in (3, 4, 5, 6)] == list(
        map(arena.raise_to, (23, 40, 90, 190))
    )
    assert not view.action_mask((0.1, 10))[3:5].any()


def test_a_seed_decides_the_play_and_tables_differ():
    env = arena.vector_env(
        "holdem",
        8,
        ["random", "caller", "raiser"],
        tables={"seats": 2, "hands": 3},
        autoreset_mode="SameStep",
    )

    def played(seed):
        env.reset(seed=seed)
        return np.array([env.step(np.ones(8, int))[0] for _ in range(30)])

    first = played(1)
    assert (first == played(1)).all() and (first != played(None)).any() and (first != played(2)).any()
    assert len(np.unique(first.reshape(240, -1), axis=0)) > 230


def test_a_closed_action_is_the_safe_one_and_gymnasiums_wrappers_work():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(arena.vector_env("holdem", 4, "raiser"))
    env.reset(seed=1)
    _, rewards, ended, _, info = env.step(np.full(4, 4))
    assert info["masked"].all() and ended.all() and info["episode"]["r"].tolist() == rewards.tolist()


def test_a_compiled_bot_reads_the_same_features(play):
    class Reader(Bot):
        @compiled
        def act(self, view):
            return CALL if int(1000 * view.features()[:6].sum() + len(view.features())) % 5 else FOLD

    plain = type("Reader", (Reader,), {"act": lambda self, view: Reader.act(self, view)})
    first, second = (play([bot, "raiser"], 200).rows("leaderboard") for bot in (Reader, plain))
    assert first == second and first[0]["faults"] == first[1]["faults"] == 0


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: arena.vector_env("holdem", 0), "from 1 to"),
        (lambda: arena.vector_env("holdem", 2, bet_sizes=(1, 1)), "different shares"),
        (lambda: arena.vector_env("holdem", 2, bet_sizes="pot"), "different shares"),
        (lambda: arena.vector_env("holdem", 2).step([1]), "2 whole numbers"),
        (lambda: arena.vector_env("holdem", 2).step([1, -1]), "from 0 to 5"),
        (lambda: arena.vector_env("holdem", 2, betting=NO_LIMIT | {"stack": 1}), "never gets a turn"),
    ],
)
def test_mistakes_are_named(work, message):
    with pytest.raises(arena.ArenaError, match=message):
        work()


def test_a_seed_decides_a_python_opponents_global_draws_and_its_fault_can_stop_play():
    class Dice(Bot):
        def act(self, view):
            return [CALL, FOLD, None][np.random.randint(3)]

    env = arena.vector_env("holdem", 8, [Dice])
    first, second = (
        [env.reset(seed=1), *(env.step(np.ones(8, int)) for _ in range(20))][-1][0] for _ in range(2)
    )
    assert (first == second).all()
    with pytest.raises(arena.ArenaError, match="Dice returned None"):
        arena.vector_env("holdem", 64, [Dice], on_fault="stop")
