import io
import re
from itertools import permutations

import numpy as np
import pytest
from support import arena_command, dealt, slow

import arena
from arena import CALL, Bot
from arena.aivat.estimator import Aivat
from arena.config.document import open_config
from arena.games.leduc.layout import PACK
from arena.ranking.config import TournamentConfig
from arena.runs.plan import make_plan

WITH_AIVAT = {"remove_luck": True, "duplicate": False}


class Mixer(Bot):
    def policy(self, view):
        strength = view.quality / 100
        raises = 0.1 + 0.6 * strength if view.can_raise else 0.0
        folds = 0.25 * (1 - strength) if view.to_call else 0.0
        return [folds, 1 - folds - raises, raises]


def blind_box(view):
    """Chances that have nothing to do with Mixer's."""
    chances = (
        np.array([view.cards[0].rank % 2 + 0.2, 1, len(view.actions) + view.quality / 50])
        * view.action_mask()
    )
    return chances / chances.sum()


def lines_from(table, seat, codes=(), draws=(), chance=1.0):
    """Every way that the hand can go, with draws that make the policy go that way."""
    if table.over:
        yield codes, draws, chance
        return
    view = table.view()
    chances = Mixer().policy(view) if view.seat == seat else blind_box(view)
    for index in np.flatnonzero(chances):
        (following := table.copy()).play(action := view.action_at(index))
        draw = (sum(chances[:index]) + chances[index] / 2,) * (view.seat == seat)
        yield from lines_from(following, seat, (*codes, action.code), draws + draw, chance * chances[index])


@pytest.mark.parametrize("seat", [0, slow(1)])
@pytest.mark.slow
def test_in_leduc_the_expected_luck_over_every_deal_and_line_is_exactly_zero(seat):
    plan = make_plan(open_config({"game": "leduc", "pool": [Mixer, Mixer]}), TournamentConfig)
    aivat, rows = Aivat(plan.setup, {0: plan.players[0]}), []
    for cards in permutations(map(repr, PACK), 3):
        start = dealt("leduc", 2, " ".join(cards))
        for codes, draws, chance in lines_from(start, seat):
            table = start.copy()
            luck = aivat.luck_in(table, seat, 0, iter(codes), iter(draws), None)
            rows.append((chance / 120, luck, table.won[seat]))
    chances, luck, won = np.array(rows).T
    assert chances.sum() == pytest.approx(1) and abs(chances @ luck) < 1e-12
    assert chances @ (won - luck - chances @ won) ** 2 < chances @ (won - chances @ won) ** 2 / 4


@pytest.mark.parametrize("structure", ["limit", slow("no-limit")])
@pytest.mark.slow
def test_against_a_solved_bot_it_saves_most_hands_and_agrees_with_a_long_raw_match(play, structure):
    pool, rules = ["loose-aggressive", f"{structure}-solved"], {"betting": {"structure": structure}}
    run = play(pool, 1600, tournament=WITH_AIVAT, tables={"hands": 4}, **rules)
    short, long = (
        each.leaderboard.set_index("name").loc[pool[0]] for each in (run, play(pool, 10**6, **rules))
    )
    assert short.luck_gain > (10 if structure == "limit" else 4) and any(
        "AIVAT" in note for note in run.notes
    )
    assert abs(short["mean"] - long["mean"]) < 1.5 * np.hypot(
        short.high - short["mean"], long.high - long["mean"]
    )


class OwnAct(Mixer):
    def act(self, view):
        return CALL


class Moody(Mixer):
    """It plays its policy at first, and then another."""

    def policy(self, view):
        return [0, 1, 0] if view.hand == 9 and view.quality < 40 else super().policy(view)


class Loaded(Mixer):
    def random(self):
        return 0.99


class Remembering(Mixer):
    """It tells the truth only about the spots that it has really met."""

    met = set()  # noqa: RUF012

    def policy(self, view):
        if self._stream:
            self.met.add(view.key)
        return super().policy(view) if view.key in self.met else [0, 1, 0]


@pytest.mark.parametrize("liar", [OwnAct, Moody, Loaded, Remembering])
def test_a_false_policy_changes_no_result(play, liar):
    rules = {"game": "leduc", "tables": {"hands": 10}}
    run = play([liar, "raiser"], 1000, tournament=WITH_AIVAT, **rules)
    raw = play([liar, "raiser"], 1000, tournament={"duplicate": False}, **rules)
    assert run.rows("leaderboard") == raw.rows("leaderboard")
    why = "isn't how the bot played" if liar is Remembering else "more than the hand in play"
    assert liar is OwnAct or any(why in note for note in run.notes)


def test_a_policy_that_draws_from_a_global_generator_is_left_out_even_if_that_never_showed(play):
    class Tossing(Mixer):
        def policy(self, view):
            return super().policy(view) if np.random.random() > 1e-9 else [0, 1, 0]

    run = play([Tossing, "raiser"], 200, "leduc", tournament=WITH_AIVAT)
    assert any("its policy draws a random number" in note for note in run.notes)


class SitsOnALead(Bot):
    """Were it judged by how it played, only its losing matches would keep AIVAT."""

    def policy(self, view):
        return (1.0, 0.0) if view.records[view.seat].winnings > 10**6 else (0.0, 1.0)


@pytest.mark.parametrize("game", ["leduc", "holdem"])
def test_a_policy_that_reads_the_sitting_is_left_out_even_if_that_never_showed(play, game):
    run = play([SitsOnALead, "raiser"], 200, game, tournament=WITH_AIVAT)
    assert any("leaves out SitsOnALead, whose policy may depend on more" in note for note in run.notes)


def test_a_holdem_policy_that_cannot_be_compiled_is_left_out(play):
    class Looking(Bot):
        def policy(self, view):
            return [0, 1] if view.key else [1, 0]

    run = play([Looking, "raiser"], 200, tournament=WITH_AIVAT)
    assert any("leaves out Looking, whose policy can't be compiled" in note for note in run.notes)


@pytest.mark.slow
def test_a_sandboxed_bots_policy_is_never_used(play, write):
    from league_support import what_is_missing

    if what_is_missing():
        pytest.skip(what_is_missing())
    bot = write(
        "mixer.py", "import arena\nclass B(arena.Bot):\n def policy(self, view):\n  return [0, 1, 0]\n"
    )
    run = play(
        [bot, "raiser"], 200, "leduc", tournament={"remove_luck": True, "aivat": True, "sandbox": True}
    )
    assert "raw_mean" not in run.leaderboard and any("AIVAT isn't used" in note for note in run.notes)


@pytest.mark.slow
def test_workers_and_added_hands_change_nothing(play):
    rules = {"game": "leduc", "tables": {"hands": 4}, "tournament": WITH_AIVAT}
    whole, half = play([Mixer, "raiser"], 1280, workers=2, **rules), play([Mixer, "raiser"], 640, **rules)
    extended = arena.resume(half.folder, hands=640, workers=1, progress=False)
    assert extended.leaderboard["mean"].tolist() == pytest.approx(whole.leaderboard["mean"].tolist())


@pytest.mark.slow
def test_a_person_is_told_what_he_won_without_luck(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("call\n" * 8000))
    printed = arena_command("play", "holdem", "--against", "limit-solved", "--hands", 400, "--seed", 1).stdout
    (raw, raw_margin), (own, margin) = (
        map(float, each) for each in re.findall(r"is (\S+) ± ([\d.]*\d)", printed)
    )
    assert margin < raw_margin / 2 and own + margin < 0 and abs(own - raw) < 2 * raw_margin
