"""Faults are kept for each kind, and every one is counted."""

import re
from collections import Counter

import pytest
from league_support import needs_sandbox

import arena
from arena.dealer.faults import MOST_KINDS, OTHER_KINDS
from arena.hosts.repeated_failures import KEPT_FAULTS
from arena.kinds.reporting import summarise
from arena.report.faults import faults_section
from arena.runs.storage.opening import open_database

THREE_BUGS = """
    from arena import CALL, RAISE, Bot, Gene


    def odds(pot, price):
        return pot / price


    class Buggy(Bot):
        game = "holdem"
        unused = Gene(0, 1)

        def act(self, view):
            if view.street == 3 and view.quality > 97:
                return {"a": RAISE}[f"nuts in hand {view.hand}"]
            if view.street == 1 and view.quality < 40:
                odds(view.pot, view.to_call)
            if view.street == 2 and view.quality > 93:
                return f"shove {view.cards}"
            return CALL
"""


def counts_in_report(run, evolved=False):
    ((heading, details),) = faults_section(run, (), evolved).details.items()
    found = (re.match(r"([\d,]+) times?.*? it (raised \w+|returned)", each.summary) for each in details)
    return heading, {each[2]: int(each[1].replace(",", "")) for each in found}


@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=[needs_sandbox, pytest.mark.slow])])
def test_the_report_has_each_kind_of_fault_with_its_true_count(play, write, sandbox):
    run = play([write("bugs.py", THREE_BUGS), "caller"], 3000, tournament={"sandbox": sandbox})
    seen = run.table("decisions", bot="bugs", progress=False)
    expected = {
        "raised KeyError": len(seen.query("street == 3 and quality > 97")),
        "raised ZeroDivisionError": len(seen.query("street == 1 and quality < 40 and to_call == 0")),
        "returned": len(seen.query("street == 2 and quality > 93")),
    }
    assert min(expected.values()) > KEPT_FAULTS and len(run.rows("faults")) == 3 * KEPT_FAULTS
    assert counts_in_report(run) == (f"bugs made {sum(expected.values()):,} faults.", expected)
    printed = "\n".join(map(str, summarise(run, brief=True)))
    assert all(kind in printed for kind in expected)


def test_counts_go_on_when_a_run_is_extended(play, write):
    run = arena.resume(
        play([write("bugs.py", THREE_BUGS), "caller"], 1000).folder, hands=1000, progress=False
    )
    assert sum(counts_in_report(run)[1].values()) == run.leaderboard.faults.sum()


@pytest.mark.slow
def test_an_evolution_groups_faults_by_file_and_line(write, tmp_path):
    file = write("bugs.py", THREE_BUGS)
    config = {
        "game": "holdem",
        "seed": 1,
        "pool": [{"bot": file, "count": 3}, {"bot": file, "name": "second", "count": 3}],
        "evolution": {"scheme": "ten-dyke", "evenings": 3},
        "tables": {"seats": 2, "hands": 20},
        "tournament": {"hands": 600},
    }
    run = arena.evolve(config, workers=1, out=tmp_path / "run", progress=False)
    heading, counts = counts_in_report(run, evolved=True)
    assert heading.startswith("Buggy in bugs.py") and len(counts) == 3
    by_stage = run.table("faults").groupby("stage")["count"].sum()
    assert by_stage["evolution"] == run.table("history").faults.sum()
    assert by_stage["final"] == run.leaderboard.faults.sum()


@pytest.mark.slow
def test_a_bot_with_endless_kinds_of_fault_has_only_so_many_kept(play):
    class Inventive(arena.Bot):
        def act(self, view):
            raise type(f"Error{view.hand}", (Exception,), {})

    run = play([Inventive, "honest"], 2000, "kuhn", tables={"hands": 200})
    kept = Counter(fault["kind"] for fault in run.rows("faults"))
    assert len(kept) == MOST_KINDS + 1 and OTHER_KINDS in kept and max(kept.values()) == KEPT_FAULTS
    assert run.table("faults")["count"].sum() == run.leaderboard.faults.sum()


def test_a_run_that_was_stored_without_kinds_or_counts_opens_and_goes_on(play, write):
    run = play([write("bugs.py", THREE_BUGS), "caller"], 1000)
    rows, made = run.rows("faults")[:KEPT_FAULTS], run.leaderboard.faults.sum()
    with open_database(run.folder, writing=True) as database:
        database.put("tournament", database.get("stages")["tournament"])
        database.format = 2
        database.replace(
            "faults", [{key: row[key] for key in row.keys() - {"bot", "kind", "count"}} for row in rows]
        )
    assert counts_in_report(arena.open_run(run.folder))[0].endswith("The kind is known of 10.")
    longer = arena.resume(run.folder, hands=1000, progress=False)
    counts = counts_in_report(longer)[1]
    assert len(counts) == 3 and sum(counts.values()) == longer.leaderboard.faults.sum() - made + KEPT_FAULTS
