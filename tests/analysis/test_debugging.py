import re
import sys

from support import arena_command

MOODY = """
    from arena import CALL, FOLD, RAISE, Bot, Gene, Memory, compiled

    class Moody(Bot):
        nerve = Gene(0, 100, default=10)
        total = Memory(0)

        @compiled
        def act(self, view):
            chance = self.random()
            # here
            if view.quality < self.nerve and view.to_call:
                return FOLD
            return RAISE if chance < 0.5 and (self.total + view.records[1 - view.seat].raises) % 2 else CALL

        @compiled
        def hand_over(self, result):
            self.total += result.won
"""


def test_a_compiled_bot_gets_its_memory_its_records_its_genes_and_its_draws_back(play, write):
    run = play(
        [{"bot": write("moody.py", MOODY), "genes": {"nerve": 40}}, "raiser"], 400, tables={"hands": 50}
    )
    write("edited/moody.py", MOODY.replace("# here", 'print("total", self.total)'))
    output = arena_command("replay", run.folder, "--sort", "loss", "--debug", "edited/moody.py").stdout
    answers = re.findall(r"^Now: .*", output, re.MULTILINE)
    assert len(answers) > 15 and all("as in the run" in line for line in answers)
    assert (
        output.count("total") == len(answers) and "now differ" not in output and "the run's nerve" in output
    )

    hands = run.table("hands", bot="moody", progress=False)
    for number, total in re.findall(r"Hand (\d+), put to.*?total (-?\d+)", output, re.DOTALL):
        sitting = hands[hands.sitting == hands[hands.hand == int(number)].sitting.item()]
        assert sitting[sitting.hand < int(number)].won.sum() == int(total)


def test_a_breakpoint_stops_only_in_the_hand_and_a_new_answer_is_marked(play, write, monkeypatch):
    run = play([write("moody.py", MOODY), "raiser"], 400, tables={"hands": 50})
    write("second.py", MOODY.replace("# here", "breakpoint(); return FOLD"))
    stops = []
    monkeypatch.setattr(sys, "breakpointhook", lambda: stops.append(sys._getframe(1).f_locals["view"].hand))
    output = arena_command("replay", run.folder, "--hand", 80, "--debug", "second.py").stdout
    assert set(stops) == {29} and "Now: FOLD. In the run: " in output and "would now differ" in output


def test_faults_in_earlier_hands_are_told_and_quitting_the_debugger_ends_it(play, write):
    run = play([write("moody.py", MOODY), "raiser"], 400, tables={"hands": 50})
    write("second.py", MOODY.replace("self.total += result.won", "1 / 0"))
    output = arena_command("replay", run.folder, "--hand", 80, "--debug", "second.py").stdout
    assert "It made 29 faults there. The first: in hand_over(), it raised ZeroDivisionError" in output
    write("third.py", MOODY.replace("# here", "raise __import__('bdb').BdbQuit"))
    done = arena_command("replay", run.folder, "--hand", 1, "--debug", "third.py")
    assert done.returncode == 0 and "Now:" not in done.stdout
