"""A fault has one heading, wherever it is shown."""

import pytest

from arena import ArenaError, Bot
from arena.kinds.reporting import summarise
from arena.report.faults import faults_section


class Mute(Bot):
    game = "kuhn"

    def act(self, view):
        return None


def test_the_summary_the_page_the_log_and_a_stop_head_a_fault_alike(play):
    heading = "Mute, in act(), returned None, which is not an action"
    run = play([Mute, "honest"], 4, "kuhn")
    assert any(str(part).startswith(f"Fault: {heading}\n") for part in summarise(run, brief=True))
    ((who, (detail,)),) = faults_section(run, ()).details.items()
    assert who.startswith("Mute made") and detail.summary.endswith(
        "it returned None, which is not an action."
    )
    assert f"Fault by {heading}\n" in (run.folder / "run.log").read_text(encoding="utf-8")
    with pytest.raises(ArenaError) as stop:
        play([Mute, "honest"], 4, "kuhn", on_fault="stop")
    assert f"{heading}\nHand " in str(stop.value)
