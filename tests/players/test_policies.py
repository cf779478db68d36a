"""A bot that states its chances."""

import pytest
from scipy.stats import chisquare
from support import recorded_text

import arena
from arena import CALL, FOLD, RAISE, Bot, compiled
from arena.players.finding import find_bot


def chances(self, view):
    return (0.2, 0.3, 0.5) if view.can_raise else (0.4, 0.6, 0.0)


class Plain(Bot):
    policy = chances


class Fast(Bot):
    @compiled
    def policy(self, view):
        return chances(self, view)


def test_act_draws_from_the_policy():
    bot, view = Plain(), arena.spot("holdem")
    answers = [bot.act(view) for _ in range(3000)]
    assert chisquare(list(map(answers.count, (FOLD, CALL, RAISE))), [600, 900, 1500]).pvalue > 1e-4


def test_a_compiled_policy_plays_the_same_hands_inline(play):
    runs = [play([{"bot": bot, "name": "mixer"}, "caller"], 600, record="all") for bot in (Plain, Fast)]
    assert recorded_text(runs[0]) == recorded_text(runs[1]) and runs[1].rows("faults") == []


def test_an_act_of_its_own_is_kept():
    class Both(Plain):
        def act(self, view):
            return FOLD

    class Later(Both):
        policy = chances

    assert {Later().act(arena.spot("holdem")) for _ in range(20)} == {FOLD}


@pytest.mark.parametrize(
    ("given", "said"),
    [([0.5, 0.2], "don't add up to 1"), ([-1, 2], "negative"), ([0, 0, 0, 0, 0, 0, 1], "isn't open"),
     ([0, 0, 0, 1], "isn't open"), ([float("nan"), 1], "don't add up to 1")],
)  # fmt: skip
def test_chances_that_are_none_are_a_fault(given, said, play):
    class Wrong(Bot):
        def policy(self, view):
            return given

    assert said in play([Wrong, "caller"], 20).rows("faults")[0]["problem"]


@pytest.mark.parametrize(
    ("game", "name"), [("kuhn", "mixed"), ("leduc", "random"), ("brag", "random"), ("pennies", "coin")]
)
def test_a_built_in_bots_act_keeps_to_its_policy(game, name, tmp_path):
    bot, state = find_bot(name, game, tmp_path).bot(), arena.deal(game, 1)
    while not state.over:
        view = state.view()
        expected = {
            view.action_at(entry): 2000 * chance for entry, chance in enumerate(bot.policy(view)) if chance
        }
        answers = [bot.act(view) for _ in range(2000)]
        assert chisquare(list(map(answers.count, expected)), list(expected.values())).pvalue > 1e-5
        state.play(state.legal_actions[-1])
