"""The ledger without AIVAT is saved with a run, so it can still take over after a resume."""

import pytest

import arena

LATE_LIAR = """
    import os
    from arena import Bot

    class LateLiar(Bot):
        def policy(self, view):
            if self._stream and os.path.exists("{switch}"):  # only a bot in play has a stream
                return [0, 1, 0]
            return [0, 0.5, 0.5] if view.can_raise else [0, 1, 0]
"""


@pytest.mark.slow
def test_a_policy_that_proves_false_after_a_resume_leaves_every_hand_raw(play, write, tmp_path):
    switch = tmp_path / "lying"
    pool = [write("late_liar.py", LATE_LIAR.format(switch=switch.as_posix())), "raiser"]
    with_aivat, raw = (
        play(pool, 200, "leduc", {"remove_luck": remove_luck, "duplicate": False}, tables={"hands": 5})
        for remove_luck in (True, False)
    )
    assert any("removed by AIVAT" in note for note in with_aivat.notes)
    assert with_aivat.rows("leaderboard") != raw.rows("leaderboard")

    switch.touch()
    for _ in range(2):  # the second time, the run is opened with its policy already known to be false
        with_aivat, raw = (
            arena.resume(run.folder, hands=200, workers=1, progress=False) for run in (with_aivat, raw)
        )
        assert any("isn't how the bot played" in note for note in with_aivat.notes)
        assert with_aivat.rows("leaderboard") == raw.rows("leaderboard")
