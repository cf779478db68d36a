"""Leaks are planted in a sound bot, and have to be found. Equal bots must show none."""

import json
import re

import pytest
from support import arena_command, slow

import arena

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
PLANTS = [
    ("holdem", "tight-aggressive", "view.street == 3 and view.to_call > 0", "FOLD", "it folded on the river"),
    slow("holdem", "tight-aggressive", "view.cards[0].rank == view.cards[1].rank == 14", "FOLD", "AA"),
    slow("holdem", "tight-aggressive", "view.seat == view.button", "FOLD", "button"),
    slow("brag", "rounds", "view.percentile > 99", "FOLD", "percentile 80 to 100"),
    slow("draw", "bell", "view.decision == 'exchange' and view.hand_class == 'pair'", "CALL", "pair"),
    (
        "blackjack",
        "basic",
        "view.decision == 'play' and view.total == 11 and view.up == 6",
        "STAND",
        "hard 11 against 6",
    ),
]


def leaks_of(run, **options):
    return run.table("leaks", progress=False, workers=1, **options)


@pytest.mark.parametrize(("game", "sound", "condition", "action", "part"), PLANTS)
def test_a_planted_leak_is_among_the_first(play, write, game, sound, condition, action, part):
    bot = write("planted.py", PLANTED.format(game=game, sound=sound, condition=condition, action=action))
    run = play([bot, sound], 200_000, game)
    ranked = leaks_of(run, bot="planted", beside=sound).dropna(subset="rank").sort_values("rank")
    assert part in ranked.part[:3].tolist()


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


def test_insurance_costs_what_it_costs(play, write):
    plant = {"condition": "view.decision == 'insurance'", "action": "INSURE"}
    run = play(
        [write("planted.py", PLANTED.format(game="blackjack", sound="basic", **plant))], 400_000, "blackjack"
    )
    leaks = leaks_of(run)
    first = leaks[leaks["rank"] == 1].iloc[0]
    assert first.part in ("against A", "offered insurance") and first.cost == pytest.approx(-leaks.gap[0])


def test_an_all_in_counts_on_its_own_street(play):
    hands = play(["push-or-fold", "caller"], 400, betting={"structure": "no-limit"}).table(
        "hands", progress=False
    )
    assert set(hands[hands.name == "push-or-fold"].ending) >= {"all in before the flop"}
    assert set(hands[hands.ending == "all in before the flop"].street) == {"before the flop"}
