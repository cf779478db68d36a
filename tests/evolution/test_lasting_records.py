"""A bot is bred with the same public records as it is scored with."""

import pytest
from support import arena_command

import arena
from arena import CALL, FOLD, RAISE, Bot, Gene, compiled
from arena.runs.session import Session

QUIETLY = {"workers": 1, "progress": False}
SITTING = 10
SPARRING = {"opponents": ["fixed", "hall-of-fame", "exploiters"], "exploiters": {"evenings": 2, "count": 4}}
SCHEMES = {"ten-dyke": {}, "generational": SPARRING}


class WaitsToAdapt(Bot):
    """Plays plainly until it has seen `needs` hands of the opponent, then plays to its habits."""

    game = "holdem"
    needs = Gene(5, 500)

    @compiled
    def act(self, view):
        record = view.records[1 - view.seat]
        bet, call = 65.0, 50.0
        if record.hands > self.needs:
            if record.raise_rate > 0.6:
                bet, call = 55.0, 15.0
            elif record.fold_rate > 0.25:
                bet = 0.0
        if view.quality > bet and view.can_raise:
            return RAISE
        return CALL if view.quality > call or view.to_call == 0 else FOLD


class Shy(Bot):
    """Checks or folds, unless the opponent's record reaches back before this sitting. Then it bets."""

    game = "leduc"
    unused = Gene(0, 1)

    def act(self, view):
        if view.records[1 - view.seat].hands < SITTING:
            return FOLD
        return RAISE if view.can_raise else CALL


def shy_config(**evolution):
    return {
        "game": "leduc",
        "seed": 1,
        "pool": [{"bot": Shy, "count": 4}, "caller", {"bot": "raiser", "field": True}],
        "tables": {"hands": SITTING, "per_evening": 4},
        "evolution": {
            "scheme": "ten-dyke",
            "evenings": 4,
            "race_hands": 500,
            "leaderboard": "champion",
            **evolution,
        },
        "tournament": {"hands": 2000, "remove_luck": False},
    }


def is_shy(run):
    """Whether its champion ever folded in the final scoring."""
    (style,) = (row for row in run.rows("styles") if row["name"] == run.champion["name"])
    return style["folds"] > 0


def test_a_bot_learns_to_adapt_within_the_sittings_that_it_is_scored_in():
    config = {
        "seed": 1,
        "pool": [{"bot": WaitsToAdapt, "count": 16}, "raiser", "tight-passive", "tight-aggressive"],
        "tables": {"seats": 2, "hands": 100, "per_evening": 12},
        "evolution": {"scheme": "generational", "evenings": 15, "opponents": "fixed", "race_hands": 50_000},
        "tournament": {"hands": 40_000},
    }
    assert arena.evolve(config, **QUIETLY).champion["genes"]["needs"] < 20


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(("keys", "lasting"), [({}, False), ({"records_last": "run"}, True)])
def test_every_stage_has_records_or_none_has(monkeypatch, scheme, keys, lasting):
    stages, play = set(), Session.play

    def watched(session, jobs, *rest):
        jobs = list(jobs)
        stages.update((job.stage.split()[0], job.records is not None) for job in jobs)
        return play(session, jobs, *rest)

    monkeypatch.setattr(Session, "play", watched)
    run = arena.evolve(shy_config(scheme=scheme, **SCHEMES[scheme], **keys), **QUIETLY)
    assert stages >= {(stage, lasting) for stage in ("evolution", "race", "final", "field", "curve", "grid")}
    assert {has_records for _, has_records in stages} == {lasting}
    assert is_shy(run) != lasting


@pytest.mark.slow
def test_a_run_with_lasting_records_is_dealt_again_extended_and_rerun():
    run = arena.evolve(shy_config(records_last="run"), **QUIETLY)
    shown = arena_command("replay", run.folder, "--hand", run.hands + 1)
    assert shown.returncode == 0 and "fold" not in shown.stdout
    longer = arena.resume(run.folder, evenings=2, **QUIETLY)
    straight = arena.evolve(shy_config(records_last="run", evenings=6), **QUIETLY)
    assert longer.rows("leaderboard") == straight.rows("leaderboard")
    assert arena.rerun(run.folder, **QUIETLY).differences(longer) == []


def test_a_studys_champions_are_scored_with_records_if_they_last():
    def mean(**keys):
        study = {"replicates": 1, "hands": 2000, "sitting_hands": SITTING}
        run = arena.study(shy_config(**keys) | {"study": study}, **QUIETLY)
        assert arena.rerun(run.folder, **QUIETLY).differences(run) == []
        return run.rows("history")[0]["mean"]

    # Shy, it loses every ante to `raiser` and ties with `caller`. Bold, it ties with both on duplicate deals.
    assert (mean(), mean(records_last="run")) == pytest.approx((-50, 0))
