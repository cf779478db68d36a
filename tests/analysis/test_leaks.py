"""Leaks are planted in a sound bot, and have to be found. Equal bots must show none."""

import io
import json
import re
from contextlib import redirect_stdout

import pytest
from support import arena_command, slow

import arena
from arena.cli.leaks import leaks as leaks_command
from arena.kinds.reporting import write_report
from arena.parallel import processes
from arena.runs.storage.opening import open_database

PLANTED = """
    from pathlib import Path
    from arena import *
    from arena.players.finding import find_bot

    Sound = find_bot({sound!r}, {game!r}, Path()).bot

    class Planted(Sound):
        sound = Sound.act

        @compiled
        def act(self, view):
            if {condition}:
                return {action}
            return self.sound(view)
"""
PLAYS = "view.decision == 'play' and "
# The game, a sound bot, where the flaw lies, what it plays there, and how the first leak should put that.
PLANTS = [
    (
        "holdem",
        "tight-aggressive",
        "view.street == 3 and view.to_call > 0",
        "FOLD",
        "folds on the river, facing a bet",
    ),
    slow(
        "holdem",
        "tight-aggressive",
        "view.street == 0 and view.quality > 80",
        "FOLD",
        "folds before the flop.*80 to 90$",
    ),
    slow("brag", "rounds", "view.percentile > 99", "FOLD", "folds in round 1.*percentile 90 to 100$"),
    slow(
        "draw",
        "bell",
        "view.decision == 'exchange' and view.hand_class == 'pair'",
        "CALL",
        "stands pat .* pair$",
    ),
    (
        "blackjack",
        "basic",
        PLAYS + "view.total == 11 and view.up == 6",
        "STAND",
        "stands .* hard 11 against the dealer's 6$",
    ),
    slow(
        "blackjack",
        "basic",
        PLAYS + "view.total == 11 and view.up < 10",
        "HIT",
        "hits on its first two cards, with hard 11 ",
    ),
    slow(
        "pontoon",
        "bell",
        PLAYS + "view.banking and view.total == 19",
        "HIT",
        "hits as the dealer, with hard 19",
    ),
    slow("duel", "counter", "view.total == 19", "HIT", "hits .* a total of 19 "),
    slow(
        "chemin-de-fer",
        "optimal",
        PLAYS + "view.banking and view.total == 2",
        "STAND",
        "stands as the banker, with a total of 2 ",
    ),
]


def leaks_of(run, **options):
    return run.table("leaks", progress=False, workers=1, **options)


@pytest.mark.parametrize(("game", "sound", "condition", "action", "words"), PLANTS)
def test_a_planted_flaw_is_the_first_leak_and_the_costs_add_up_to_the_gap(
    play, write, game, sound, condition, action, words
):
    bot = write("planted.py", PLANTED.format(game=game, sound=sound, condition=condition, action=action))
    run = play([bot, sound], 200_000, game)
    leaks = leaks_of(run, bot="planted", beside=sound)
    ranked, whole = leaks.dropna(subset="rank").sort_values("rank"), leaks.iloc[0]
    assert whole.gap_high < 0, "what was planted is no flaw"
    assert re.match(words, f"{ranked.does.iloc[0]} {ranked.situation.iloc[0]}")
    assert set(ranked.split) == {"decision"} and (ranked.share > ranked.beside_share).all()
    assert ranked.cost.sum() == pytest.approx(-whole.gap, abs=2 * (whole.gap_high - whole.gap), rel=0.15)


class Folding(arena.Bot):
    def act(self, view):
        return arena.FOLD if view.to_call else arena.CALL


def test_a_leaks_part_names_hands_with_that_decision(play):
    run = play([Folding, "raiser"], 4000)
    first = leaks_of(run, bot="Folding", beside="caller").query("rank == 1").iloc[0]
    assert first.does == "folds" and first.instead == "calls"
    chosen = arena_command("replay", run.folder, "--bot", "Folding", "--part", first.part, "--json")
    hands = json.loads(chosen.stdout)["hands"]
    assert hands and all(re.search("Preflop: .*Folding folds", "\n".join(hand["lines"])) for hand in hands)


@pytest.mark.slow
def test_a_blind_bots_leak_is_told_by_what_it_could_see(play, write):
    def planted(name, condition, action):
        return write(name, PLANTED.format(game="brag", sound="rounds", condition=condition, action=action))

    blind, stayer = (
        planted("blind.py", "view.blind", "FOLD"),
        planted("stayer.py", "not view.blind", "CALL if view.percentile > 30 else FOLD"),
    )
    run = play([blind, stayer], 40_000, "brag", betting={"structure": "traditional", "start_blind": True})
    ranked = leaks_of(run, bot="blind", beside="stayer").dropna(subset="rank")
    assert set(ranked.instead) == {"looks"} and ranked.situation.str.endswith("with unseen cards").all()


def test_a_game_with_no_tracker_names_an_action_that_the_bot_takes(play):
    run = play([Folding, "equilibrium"], 4000, "kuhn")
    (leak,) = leaks_of(run, bot="Folding").dropna(subset="rank").itertuples()
    assert leak.does in ("chooses call", "chooses fold") and leak.instead == "chooses raise"


def test_leaks_that_were_stored_as_parts_of_hands_are_not_shown_as_leaks(play):
    run = play([Folding, "raiser"], 400)
    arena_command("leaks", run.folder, "--bot", "Folding", "--beside", "caller")
    with open_database(run.folder, writing=True) as database:
        stored = database.get("leaks")["Folding"]
        del stored["has_decisions"]
        database.format = 2
        stored["rows"] = [
            row | {"rank": 1, "cost": 5} for row in stored["rows"] if row["split"] != "decision"
        ]
        database.put("leaks", {"Folding": stored})
    page = write_report(run).read_text()
    assert "stored without its decisions" in page and "Its leaks" not in page and "By position" in page


def test_a_short_run_allows_for_pots_that_it_has_not_seen(play):
    run = play(["folder", "raiser"], 400, betting={"structure": "no-limit"})
    whole = leaks_of(run, bot="folder", beside={"bot": "folder", "name": "twin"}).iloc[0]
    assert whole.gap == 0 and whole.gap_high > 1 and whole.high > whole["mean"] + 1


class ClosedPipe(io.StringIO):
    def write(self, text):
        raise BrokenPipeError


@pytest.mark.page
def test_the_report_is_written_though_the_reader_closes_the_pipe(play, monkeypatch):
    monkeypatch.setattr(processes, "adopt_start_method", lambda: None)
    run = play([Folding, "raiser"], 400)
    with redirect_stdout(ClosedPipe()), pytest.raises(BrokenPipeError):
        leaks_command(run.folder, bot="Folding", beside="caller", workers=1, as_json=True)
    assert "Leaks of Folding" in (run.folder / "report.html").read_text()


def test_a_bot_beside_its_twin_has_no_gap_at_all(play):
    run = play(["tight-aggressive", "loose-aggressive", "random"], 6000)
    leaks = leaks_of(run, bot="random", beside={"bot": "random", "name": "twin"})
    assert (leaks.gap == 0).all() and not leaks.clear.any() and len(leaks) > 150


@pytest.mark.slow
@pytest.mark.parametrize("structure", ["limit", "no-limit"])
def test_equal_bots_seldom_show_a_leak_and_their_intervals_cover_zero(play, structure):
    pool = [{"bot": "loose-aggressive", "count": 3}]
    rules = {"betting": {"structure": structure}, "tournament": {"duplicate": False}}
    runs = (play(pool, 60_000, seed=seed, **rules) for seed in range(40))
    found = [leaks_of(run, bot="loose-aggressive-1", beside="field") for run in runs]
    assert sum(leaks["rank"].notna().any() for leaks in found) <= 5
    large = [leaks[leaks.hands > 2000] for leaks in found]
    assert (
        0.92 < sum((each.gap_low * each.gap_high <= 0).sum() for each in large) / sum(map(len, large)) < 0.98
    )


def test_the_figures_are_those_of_the_recorded_hands(play):
    name = "tight-aggressive"
    run = play([name, "loose-aggressive", "raiser"], 600, record="all", tables={"seats": 3})
    hands = json.loads(arena_command("replay", run.folder, "--json", "--limit", 600).stdout)["hands"]
    won = [hand["won"][hand["players"].index(name)] for hand in hands]
    stories = ["\n".join(hand["lines"]) for hand in hands]
    leaks = leaks_of(run, bot=name).set_index(["split", "part"])
    for key, pattern in {
        ("position", "button"): rf"{name} .*button",
        ("position", "big blind"): rf"{name} .*posts 2",
        ("ending", "it folded on the turn"): rf"Turn.*{name} folds",
        ("starting hand", "AKo"): rf"{name} +(?:A(.) K(?!\1)|K(.) A(?!\2))",
    }.items():
        own = [chips for chips, story in zip(won, stories, strict=True) if re.search(pattern, story)]
        assert leaks.hands[key] == len(own) and leaks["mean"][key] == pytest.approx(
            sum(own) / 2 / run.hands * 100
        )

    figures = run.table("frequencies", bot=name, progress=False).set_index("figure")
    first_rounds = [re.search("Preflop: .*", story)[0] for story in stories]
    turns = [line for line in first_rounds if name in line]
    for figure, verbs in {"VPIP": "calls|raises", "PFR": "raises"}.items():
        share = sum(bool(re.search(rf"{name} ({verbs})", line)) for line in turns) / len(turns)
        assert figures["mean"][figure] == pytest.approx(100 * share)
    answers = re.findall(rf"{name} (folds|calls|raises)", "".join(re.findall("River.*", "\n".join(stories))))
    assert figures["mean"]["folds to a bet on the river"] == pytest.approx(
        100 * answers.count("folds") / len(answers)
    )


@pytest.mark.page
def test_the_command_prints_stores_and_is_outdated_by_more_play(play):
    name = "<i>me</i>"
    run = play([{"bot": "folder", "name": name}, "tight-aggressive", "caller"], 6000)
    report = run.folder / "report.html"
    assert "arena leaks" in report.read_text()
    printed = arena_command("leaks", run.folder, "--bot", name).stdout
    assert "limit-solved makes" in printed and "VPIP" in printed and "suited above" in printed
    assert "Leaks of &lt;i&gt;me" in report.read_text() and name not in report.read_text()
    data = json.loads(arena_command("leaks", run.folder, "--bot", name, "--json").stdout)
    assert data["leaks"] == run.rows("leaks", bot=name, progress=False) and data["conclusion"] in printed
    arena.resume(run.folder, hands=600, progress=False)
    assert "Leaks of" not in report.read_text()


def test_a_cut_is_said_and_a_lone_bot_has_no_gaps(play):
    run = play(["basic"], 8000, "blackjack")
    printed = arena_command("leaks", run.folder, "--hands", 4000).stdout
    assert "the first 4,000 of 8,000 hands" in printed and "no other bot to set it beside" in printed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Choose from: caller, raiser"),
        ("--bot x", "no bot named 'x'"),
        ("--bot caller --beside x", "named 'x'"),
    ],
)
def test_mistakes_are_named(play, options, message):
    done = arena_command("leaks", play(["caller", "raiser"], 400).folder, *options.split())
    assert done.returncode == 2 and message in done.stderr


@pytest.mark.slow
def test_an_exploit_of_a_genome_is_dealt_again(tmp_path):
    run = arena.exploit("honest", game="kuhn", seed=1, workers=1, out=tmp_path / "run", progress=False)
    done = arena_command("leaks", run.folder)
    assert "honest makes" in done.stdout and "didn't end" not in done.stdout
    assert arena.rerun(run.folder, workers=1, progress=False).differences(run) == []


def test_another_version_of_the_same_name_plays_the_seats(play, write):
    text = "import arena\nclass B(arena.Bot):\n def act(self, view):\n  return arena.{}\n"
    run = play([write("mine.py", text.format("CALL")), "caller"], 400)
    whole = leaks_of(run, bot="mine", beside=write("v2/mine.py", text.format("FOLD"))).iloc[0]
    assert (whole.beside, whole.beside_mean) == ("the other mine", -75)


@pytest.mark.slow
def test_a_loss_in_one_way_of_ending_is_no_leak_if_another_makes_up_for_it(play):
    """Kuhn's equilibria differ in how often they bluff, and all win the same."""

    def equilibrium(name, bluffs):
        genes = {"opens": [bluffs, 0, 3 * bluffs], "calls_after_checking": [0, bluffs + 1 / 3, 1]}
        return {"bot": "equilibrium", "name": name, "genes": genes}

    pool = [equilibrium("shy", 0), equilibrium("opponent", 1 / 6)]
    runs = (play(pool, 20_000, "kuhn", seed=seed) for seed in range(20))
    found = [leaks_of(run, bot="shy", beside=equilibrium("bold", 1 / 3)) for run in runs]
    assert all(leaks.clear[1:].any() for leaks in found)
    assert sum(leaks["rank"].notna().any() for leaks in found) <= 3


@pytest.mark.slow
def test_insurance_costs_what_it_costs(play, write):
    plant = {"condition": "view.decision == 'insurance'", "action": "INSURE"}
    run = play(
        [write("planted.py", PLANTED.format(game="blackjack", sound="basic", **plant))], 400_000, "blackjack"
    )
    leaks = leaks_of(run)
    first = leaks[leaks["rank"] == 1].iloc[0]
    assert first.part == "insures when offered insurance" and first.instead == "declines"
    assert first.cost == pytest.approx(-leaks.gap[0], rel=0.05) and leaks["rank"].max() == 1


def test_an_all_in_counts_on_its_own_street(play):
    hands = play(["push-or-fold", "caller"], 400, betting={"structure": "no-limit"}).table(
        "hands", progress=False
    )
    assert set(hands[hands.name == "push-or-fold"].ending) >= {"all in before the flop"}
    assert set(hands[hands.ending == "all in before the flop"].street) == {"before the flop"}
