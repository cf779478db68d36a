"""A compiled bot plays as its plain self, or is refused with the line."""

import itertools
import math

import numba
import numpy as np
import pytest
from support import ROOT, recorded_text, samples_for, slow

from arena import ArenaError
from arena.games.conditions import Conditions
from arena.games.registry import find_game, game_names
from arena.games.ruleset import Ruleset
from arena.hosts.compiled import admission, trial
from arena.hosts.compiled.arithmetic import take_limit_met
from arena.hosts.compiled.compiler import compile_methods
from arena.hosts.compiled.pipeline import AS_PYTHON
from arena.players.declarations import Setting
from arena.players.finding import built_ins_for, find_bot
from arena.players.spec import BotSpec

BOT = """
    import enum, math
    from collections import namedtuple
    import numpy as np
    from arena import CALL, FOLD, RAISE, Bot, Gene, Memory, compiled
    TABLE, LIMIT, Model = np.full(3, 90.0), 90, namedtuple("Model", "calls margin")
    {top}

    class Mine(Bot):
        need, needs, nerve = 90, [90.0], Gene(0, 100, default=50)
        count, counts = Memory(0), Memory(0, size=2)

        def {hook}:
            {change}

        {decorator}
        def act(self, view):
            {line}
            return CALL if view.quality > 45 else FOLD
"""
IN_HOOK, IN_ACT = "mine.py, line 13: ", "mine.py, line 17: "


@pytest.fixture
def bot(write):
    def write_bot(line="pass", change="pass", hook="begin(self, table)", top="", decorator="@compiled"):
        return write("mine.py", BOT.format(**locals()))

    return write_bot


def played(play, file, **config):
    run = play([file, "random"], 400, record="all", **config)
    return recorded_text(run), [(row["faults"], row["mean"]) for row in run.rows("leaderboard")]


WHOLE = [0, 1, -1, 2, -7, 40, 63, 64, 3 * 10**9, 2**62, -(2**62)]
SMALL = [0, 1, -1, 2, -7, 40, 63, 64]
REAL = [0.0, 1.0, -1.0, 0.5, -2.5, 0.1, 2.675, 0.285, 0.125, 1e3, 1e30, 1e308, math.inf, -math.inf, math.nan]


@pytest.mark.parametrize(
    ("expression", "firsts", "seconds"),
    [
        *[(f"a {sign} b", WHOLE, WHOLE) for sign in ("+", "-", "*", "//", "%")],
        *[(f"a {sign} b", WHOLE, SMALL) for sign in ("**", "<<", ">>", "/")],
        ("a ** -b", SMALL, [0, 1, 2, 40]),
        ("a ** -2 + (a > 0) + (b > 0)", SMALL, [1]),
        ("a ** b", REAL, SMALL),
        *[(f"a {sign} b", REAL, REAL) for sign in ("**", "/", "%")],
        ("math.pow(a, b)", REAL, REAL),
        *[(f"math.{name}(a)", REAL, [0]) for name in ("log", "log2", "sqrt", "exp", "acos", "sin", "floor")],
        ("math.log(a)", WHOLE, [0]),
        ("int(a)", REAL, [0]),
        ("round(a)", REAL, [0]),
        ("round(a, b)", [*REAL, *[each / 1000 for each in range(-3005, 3000, 10)]], [0, 1, 2]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_arithmetic_gives_what_python_gives_or_stops_at_a_named_limit(expression, firsts, seconds):
    plain = eval(f"lambda a, b: {expression}")
    compiled = numba.njit(**AS_PYTHON)(plain)

    def outcome(function, *operands):
        try:
            return function(*operands) + 0
        except (ArithmeticError, ValueError):
            return None

    for a, b in itertools.product(firsts, seconds):
        expected, found, limit = outcome(plain, a, b), outcome(compiled, a, b), take_limit_met()
        if limit:
            is_too_wide = isinstance(expected, int) and abs(expected) >= 2**63
            assert is_too_wide or (expression, b) in [("a << b", 64), ("a >> b", 64)] or b < 0, (a, b)
        elif expected is None or isinstance(expected, complex):
            assert found is None, (a, b)
        else:
            assert found == expected or (math.isnan(found) and math.isnan(expected)), (a, b)


@pytest.mark.parametrize(
    "line",
    [
        "if view.quality > 70 - 30 * 2 ** -view.street: return RAISE",
        "if view.board and not view.actions[5:]: return RAISE",
        "if math.log(view.to_call) > 0.5: return RAISE",
        "self.count = math.inf if view.street else 1.5",
        "if (None if view.street else 1) is None and view.can_raise is True: return RAISE",
        "if (1, 2, 3)[2 ** (view.street % 2)] == 3: return RAISE",
    ],
)
def test_it_plays_the_hands_and_makes_the_faults_of_its_plain_self(play, bot, line):
    assert played(play, bot(line)) == played(play, bot(line, decorator=""))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("if view.actions and view.actions[-1].action is RAISE: return FOLD", "Use == or !="),
        ("if len(view.cards + view.board[:2]) > 2: return FOLD", "a tuple in Python but an array"),
        ("if (view.hand + 2) * 2**62 > 0: return FOLD", "more than the 64 bits"),
        ("if 2 ** (1 - view.street) > 0.3: return FOLD", r"as in 2\.0 \*\* n"),
        (
            "if self.counts[0] / self.counts[1] > 1: return FOLD",
            "compiled it raised an exception. The spot: Pre",
        ),
        ("if ~(view.hand > 0) == -2: return RAISE", "returned RAISE, but compiled it returned .* holds"),
        ("if self.nerve != 50 and ~(view.hand > 0) == -2: return RAISE", "returned RAISE, but compiled"),
        ("self.count = ~(view.hand > 0); return CALL", "left -1 in count, but compiled it left 1"),
        ("if TABLE[view.seat :]: return FOLD", "raised ValueError: The truth value"),
    ],
)
def test_what_would_play_otherwise_is_refused_with_its_line(play, bot, line, reason):
    with pytest.raises(ArenaError, match=f"{IN_ACT}.*{reason}"):
        play([bot(line), "random"], 2)


def test_an_overflow_that_comes_after_the_trial_is_refused_then(play, bot):
    with pytest.raises(ArenaError, match=f"{IN_ACT}a whole number"):
        play([bot("if view.hand // 150 * 2**62 * 4: return FOLD"), "caller"], 800, tables={"hands": 200})


@pytest.mark.parametrize(
    ("hook", "change"),
    [
        ("begin(self, table)", "self.need = 40 if table.seats == 2 else 60"),
        ("__init__(self)", "self.need = 40"),
        ("begin(self, table)", "self.needs[0] = 40.0"),
        ("begin(self, table)", "self.nerve = 40"),
        ("hand_over(self, result)", "if result.hand == 5000: TABLE[1] += 1"),
        ("hand_over(self, result)", "global LIMIT; LIMIT -= 1"),
        ("hand_over(self, result)", "np.subtract(TABLE, 1, out=TABLE)"),
        ("begin(self, table)", "same = self.needs; same[0] = 40.0"),
    ],
)
def test_plain_code_that_changes_what_was_compiled_in_is_refused(play, bot, hook, change):
    line = "if view.quality > min(self.need, self.needs[0], self.nerve, TABLE[1], LIMIT): return RAISE"
    with pytest.raises(ArenaError, match=f"{IN_HOOK}.*Declare what changes as a Memory"):
        play([bot(line, change, hook), "random"], 2)


def test_a_plain_hook_may_read_constants_and_keep_things_of_its_own(play, bot):
    change = "self.log = self.seat = []; self.log.append(1); self.count = TABLE[0] + self.needs[0] - 100"
    line = "if view.quality > self.count + math.log(TABLE[view.seat] + self.needs[0]): return RAISE"
    assert played(play, bot(line, change)) == played(play, bot(line, change, decorator=""))


def test_a_trial_leaves_no_trace_in_the_bots_module_or_the_output(bot, capsys):
    file = bot(change="print('begun'); SEEN.append(1); type(self).met = 1", top="SEEN = []")
    spec = BotSpec(find_bot(file, "holdem", ROOT).bot, {})
    game = find_game("holdem")
    ruleset = Ruleset(game, game.settings_type(), 2)
    admission.require_plain_play(spec, ruleset, compile_methods(spec, game))
    assert spec.bot.act.__globals__["SEEN"] == [] and not hasattr(spec.bot, "met")
    assert capsys.readouterr().out == ""


def test_each_version_is_tried_once(play, bot, monkeypatch, tmp_path):
    trials = []
    monkeypatch.setattr(admission, "code_folder", lambda name: tmp_path / name)
    monkeypatch.setattr(admission, "play_both_ways", lambda spec, *rest: trials.append(spec.name))
    for change in ("pass", "pass", "self.count = 1"):
        play([bot(change=change), "random"], 2)
    assert trials == ["mine", "mine"]


def test_a_trial_that_is_cut_short_says_so(play, bot, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(admission, "code_folder", lambda name: tmp_path / name)
    monkeypatch.setattr(trial, "_MOST_LINES", 100)
    assert play([bot(), "random"], 2).hands and "mine is so slow as plain Python" in caplog.text


@pytest.mark.parametrize(
    ("top", "read"),
    [
        ("MODEL = Model(np.load('calls.npy'), 0)", "MODEL.calls[1000]"),
        ("MODEL = [Model([np.load('calls.npy')], 0)]", "MODEL[0].calls[0][1000]"),
        ("MODEL = np.array([(np.load('calls.npy'),)], [('calls', 'f8', 2000)])[0]", "MODEL['calls'][1000]"),
        ("def calls(data=np.load('calls.npy')): return data[1000]", "calls()"),
        ("Mood = enum.Enum('Mood', {'calls': int(np.load('calls.npy')[1000])})", "Mood.calls.value"),
    ],
)
def test_a_change_of_data_in_any_container_changes_the_machine_code(bot, top, read):
    keys = []
    for middle in (0, 1):
        np.save("calls.npy", np.where(np.arange(2000) == 1000, middle, 0.0))
        file = bot(
            f"if {read}: return RAISE", change=f"pass  # so that it is imported again: {middle}", top=top
        )
        keys.append(compile_methods(BotSpec(find_bot(file, "holdem", ROOT).bot, {}), find_game("holdem")).key)
    assert keys[0] != keys[1]


@pytest.mark.parametrize("game", [slow(game) for game in game_names()])
def test_built_in_bots_pass_the_trial_that_runs_spare_them(game):
    sample = dict(samples_for(game)["tables"][0])
    conditions = Conditions.read(find_game(game), {"tables": {"seats": sample.pop("seats")}, **sample})
    ruleset = Ruleset(find_game(game), conditions.settings, conditions.seats)
    found = [find_bot(name, game, ROOT) for name in built_ins_for(conditions)]
    specs = [BotSpec(each.bot, each.all_of(Setting), each.name) for each in found]
    compiled = [spec for spec in specs if spec.compiled_methods]
    assert compiled
    for spec in compiled:
        admission.require_plain_play(spec, ruleset, compile_methods(spec, ruleset.game))
