"""The public bot API: compiled and plain twins, faults, and the ways to name a bot."""

import random
import re
import traceback

import numpy as np
import pytest
from support import as_plain_python, recorded_text

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, Gene, Memory, Setting, compiled, raise_to

NO_LIMIT = {"structure": "no-limit", "stack": [60, 100, 150], "carry": "rebuy"}
CALLER = """
    from arena import CALL, Bot

    class {name}(Bot):
        def act(self, view):
            return CALL
"""


class Observant(Bot):
    game = "holdem"
    nerve = Gene(0, 100, default=45)
    weights = Gene.integer(0, 5, default=[1, 2, 3, 4], size=4)
    mood = Gene.choice(["calm", "wild"], default="wild")
    careful = Gene.flag(True)
    sizes = Setting([0.5, 1.0])
    losses = Memory(0)
    raises_seen = Memory(0.0, size=10)

    @compiled
    def begin(self, table):
        self.losses = table.seat

    @compiled
    def act(self, view):
        score = view.quality + len(view.board) * self.weights[view.street] - self.losses % 7
        for card in view.board:
            score += (card.rank == view.cards[0].rank) * 5 + (card.suit == view.cards[1].suit)
        for move in view.actions:
            if move.action == RAISE and move.seat != view.seat:
                score -= 3 + move.paid / view.pot - self.raises_seen[move.seat] / (view.hand + 1)
        score += max(view.stacks) / 50 + view.records[0].fold_rate + view.percentile / 50 + view.position
        if view.street == 3 and self.careful:
            score += arena.equity(view.cards, view.board, view.players_in - 1, 20) / 20
        if score > self.nerve + 20 or (self.mood == "wild" and self.random() < 0.1):
            return raise_to(view.pot * self.sizes[view.hand % 2])
        return CALL if score > self.nerve else FOLD

    @compiled
    def hand_over(self, result):
        self.losses += result.won < 0
        for move in result.actions:
            self.raises_seen[move.seat] += move.action == RAISE
        for shown in result.shown:
            self.losses += shown.quality > 90 and shown.cards[0].rank > 10


def test_a_bot_plays_the_same_hands_with_and_without_compiling(play):
    def hands(bot):
        pool = [{"bot": bot, "name": "observant", "count": 2}, "random"]
        run = play(pool, 3000, record="all", betting=NO_LIMIT, tables={"seats": 3})
        assert run.rows("faults") == []
        return recorded_text(run)

    text = hands(Observant)
    assert text == hands(as_plain_python(Observant))
    assert min(text.count(action) for action in (' f"', ' cc"', " cbr ")) > 1000


def test_a_python_hook_shares_memory_with_a_compiled_act(play):
    class Mixed(Bot):
        raises_from = Memory(0)

        def begin(self, table):
            self.raises_from = int("10")

        @compiled
        def act(self, view):
            return RAISE if view.hand >= self.raises_from else FOLD

    run = play([Mixed, "raiser"], 400, tables={"hands": 20})
    folds = run.table("styles").set_index("name").loc["Mixed"]
    assert folds["enters"] == 50


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("return CALL if view.qualty > 50 else FOLD", "Did you mean 'quality'"),
        ("self.count = 1", "'count' must be declared in the class as a Memory"),
        ("return CALL if self.nerve else FOLD", "self.nerve isn't declared"),
        ("return CALL if json.dumps(1) else FOLD", "json|dumps"),
        ("return CALL if random.random() < 0.5 else FOLD", "Use self.random()"),
        ("view.stacks[0] = 5", "read-only"),
        ("return CALL if undefined else FOLD", "'undefined'"),
    ],
)
def test_code_that_cannot_be_compiled_gets_a_short_message_with_its_line(play, write, line, reason):
    file = write(
        "bad.py",
        f"""
        import json, random
        from arena import CALL, FOLD, Bot, compiled

        class Bad(Bot):
            @compiled
            def act(self, view):
                {line}
                return CALL
        """,
    )
    with pytest.raises(ArenaError, match=reason) as error:
        play([file, "caller"])
    assert "bad.py, line 7" in str(error.value) and len(str(error.value).splitlines()) <= 3


@pytest.mark.parametrize("decorator", ["", "@compiled"])
@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ("(CALL, FOLD)[view.cards[5]]", "raised IndexError"),
        ("None", "returned None, which is not an action"),
        ("True", "returned True, which is not an action"),
        ("2", "returned 2, which is not an action"),
        ("SEE", "returned SEE, which isn't allowed here"),
    ],
)
def test_a_fault_is_counted_and_costs_the_bot_what_the_safe_action_would(
    play, write, decorator, answer, problem
):
    file = write(
        "faulty.py",
        f"""
        from arena import CALL, FOLD, SEE, Bot, compiled

        class Faulty(Bot):
            {decorator}
            def act(self, view):
                return {answer}
        """,
    )
    run, twin = play([file, "random"], 400), play(["folder", "random"], 400)
    faulty = run.leaderboard.set_index("name").loc["faulty"]
    assert faulty["faults"] == run.table("styles").set_index("name").loc["faulty", "decisions"] > 200
    assert faulty["mean"] == twin.leaderboard.set_index("name").loc["folder", "mean"]
    faults = run.rows("faults")
    assert len(faults) == 10 and faults[0]["problem"].startswith(problem) and "holds" in faults[0]["spot"]
    assert ('faulty.py", line 6' in faults[0]["traceback"]) == problem.startswith("raised")


UNSPEAKABLE = """
    from arena import Action, Bot

    class Mute(Exception):
        def __repr__(self):
            raise SystemExit

        __str__ = __repr__

    class Noted(Exception):
        __notes__ = property(lambda self: 1 / 0)

    class Odd(Bot):
        def act(self, view):
            {line}
"""


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("return 10**5000", "returned .*int.*, which is not an action"),
        ("return [Action(10**5000), 10**5000]", "returned .*, which is not an action"),
        ("return Mute()", "returned a value of type Mute that can't be shown, which is not an action"),
        ("return [[[[['x' * 99] * 9] * 9] * 9] * 9] * 9", r"returned \[\[.*\.\.\., which is not an action"),
        ("raise ValueError(10**5000)", "raised ValueError.*"),
        ("raise Mute", "raised .*Mute.*"),
        ("raise Noted", "raised .*Noted.*"),
        ("raise ValueError('x' * 10**6)", r"raised ValueError: x+\.\.\."),
        ("raise ValueError('first\\nsecond')", "raised ValueError: first"),
        ("raise ValueError('half \\ud83d')", r"raised ValueError: half \\ud83d"),
    ],
)
def test_an_answer_or_exception_that_cannot_be_shown_whole_is_an_ordinary_fault(play, write, line, problem):
    run = play([write("odd.py", UNSPEAKABLE.format(line=line)), "raiser"], 8)
    fault = run.rows("faults")[0]
    assert run.hands == 8 and re.fullmatch(problem, fault["problem"]) and len(fault["problem"]) < 250
    assert ('odd.py", line 14' in fault["traceback"]) == ("raise" in line)


def test_a_missing_module_is_named_where_python_cannot_look_for_a_hint(play, write, monkeypatch):
    """As in the sandbox from Python 3.15."""
    describe = traceback.TracebackException.__init__

    def look_in_forbidden_folders(self, kind, *details, **options):
        if issubclass(kind, ModuleNotFoundError):
            raise PermissionError
        describe(self, kind, *details, **options)

    with monkeypatch.context() as patch, pytest.raises(ArenaError) as error:
        patch.setattr(traceback.TracebackException, "__init__", look_in_forbidden_folders)
        play([write("needy.py", "import absent"), "caller"])
    assert re.search(r"(?s)line 1.*\nModuleNotFoundError: No module named 'absent'$", str(error.value))


def test_a_fault_in_a_hook_or_an_exit_does_not_end_the_run(play):
    class Quitter(Bot):
        def __init__(self):
            raise ValueError("no model file")

        def act(self, view):
            raise SystemExit

    run = play([Quitter, "caller"], 40, tables={"hands": 20})
    assert {fault["method"] for fault in run.rows("faults")} == {"begin", "act"}


def test_on_fault_stop_names_the_fault(play):
    class Broken(Bot):
        def act(self, view):
            return 1 / 0

    with pytest.raises(ArenaError, match=r"(?s)Stopped at a fault by Broken.*ZeroDivisionError"):
        play([Broken, "caller"], on_fault="stop")


def test_a_raise_out_of_range_is_adjusted_and_is_no_fault(play):
    class Greedy(Bot):
        def act(self, view):
            return raise_to(1e30)

    style = play([Greedy, "caller"], 200).table("styles").set_index("name").loc["Greedy"]
    assert style["faults"] == 0 and style["adjusted"] == style["decisions"]


def test_a_bot_that_seeds_the_global_generator_changes_no_deal(play):
    class Seeder(Bot):
        def act(self, view):
            random.seed(42)
            return CALL

    def hands(bot):
        return recorded_text(play([{"bot": bot, "name": "it"}, "random"], 200, record="all"))

    assert hands(Seeder) == hands("caller")


def test_the_ways_to_name_a_bot(play, write, monkeypatch, tmp_path):
    write("one/bot.py", CALLER.format(name="One"))
    write("two/bot.py", "from .helper import Two as Base\nclass Two(Base): pass")
    write("two/helper.py", CALLER.format(name="Two"))
    write("several.py", CALLER.format(name="First") + CALLER.format(name="Second"))
    write("library/installed_bot.py", CALLER.format(name="Installed"))
    write("tight.yaml", "bot: threshold\ngenes: {thresholds: [99, 99, 99, 99]}")
    monkeypatch.syspath_prepend(tmp_path / "library")
    pool = ["caller", "one/bot.py", "two", "several.py:Second", "installed_bot:Installed", "tight.yaml"]
    styles = play(pool, 6000).table("styles").set_index("name")
    assert set(styles.index) == {"caller", "bot", "two", "Second", "Installed", "tight"}
    assert styles["faults"].sum() == 0 and list(styles.index[styles["folds"] > 0]) == ["tight"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("calller", None, "Did you mean 'caller'"),
        ("missing.py", None, "There is no file"),
        ("two.py", CALLER.format(name="A") + CALLER.format(name="B"), "several bots .A, B."),
        ("none.py", "x = 1", "no class that extends arena.Bot"),
        ("none.py", "x = 1", "plays a class that extends arena.Bot, a PyPokerEngine bot, or .* ACPC"),
        ("player.py", "from skeleton.bot import Bot", "written for MIT Pokerbots.* PyPokerEngine .* ACPC"),
        ("player.py", "class P:\n def handle_new_round(self): pass", "written for MIT Pokerbots"),
        ("agent.py", "import rlcard.absent", "written for RLCard"),
        ("agent.py", "class Agent:\n def eval_step(self, state): pass", "written for RLCard"),
        ("ours.py", "import arena\nimport rlcard.absent", "No module named 'rlcard"),
        ("syntax.py", "def (", "line 1"),
        (
            "brag.py",
            "from arena import Bot\nclass B(Bot):\n game = 'brag'\n def act(s, v): pass",
            "plays brag",
        ),
        ("genes.yaml", "bot: threshold\ngenes: {threshold: 3}", "line 2: .* Did you mean 'thresholds'"),
    ],
)
def test_a_bot_that_cannot_be_found_or_loaded_is_explained(play, write, name, text, message):
    if text:
        write(name, text)
    with pytest.raises(ArenaError, match=message):
        play([name, "caller"])


def test_a_fault_in_a_helper_is_given_the_helpers_line(play, write):
    act = "@compiled\n def policy(self, view):\n  return (0.0, 1.0 * (best(view) > 0))"
    write(
        "deep.py", f"from arena import *\ndef best(view):\n return max(view.pot, 'a')\nclass B(Bot):\n {act}"
    )
    with pytest.raises(ArenaError, match=r"deep.py, line 3: can't compile B: numba has no max"):
        play(["deep.py", "caller"])


def test_a_compiled_bot_reads_an_array_from_a_file_and_follows_its_changes(play, write):
    source = """
    from pathlib import Path
    import numpy as np
    from arena import CALL, FOLD, Bot, compiled

    TABLE = np.load(Path(__file__).with_name("table.npy"))

    class Tabled(Bot):
        @compiled
        def act(self, view):
            return CALL if TABLE[max(view.cards[0], view.cards[1]), 0] else FOLD
    """
    for stays, twin in (0, "folder"), (1, "caller"):
        file = write(f"{twin}/tabled.py", source)
        np.save(file.with_name("table.npy"), np.full((52, 5000), stays))
        means = [play([bot, "raiser"], 400).rows("leaderboard")[0]["mean"] for bot in (file, twin)]
        assert means[0] == means[1]
