"""A hand that is dealt again is the hand that was played: recorded hands are the reference."""

import json
import re
import sqlite3

import pytest
from support import arena_command, samples_for, slow

import arena
from arena.games.registry import game_names

GLOBAL_DICE = """
    import logging, random
    from arena import CALL, FOLD, RAISE, Bot

    class Dice(Bot):
        def act(self, view):
            print("thinking")
            logging.getLogger(__name__).info("holds %r %r", *view.cards[:2])
            return random.choice([CALL, CALL, FOLD, RAISE])

        def hand_over(self, result):
            logging.getLogger(__name__).info("won %s", result.won)
"""
CRASHER = """
    from arena import CALL, Bot, raise_to

    class Crasher(Bot):
        def act(self, view):
            if view.street == 2 and view.quality > 90:
                raise ValueError("too good")
            return raise_to(1) if view.street == 1 and view.quality > 90 else CALL
"""
OPPONENTS = {"kuhn": "mixed", "pennies": "coin"} | dict.fromkeys(
    ["duel", "pontoon", "chemin-de-fer"], "threshold"
)
TABLES = [
    (pytest.param if number == 0 else slow)(game, table, id=f"{game}-{number}")
    for game in game_names()
    for number, table in enumerate(samples_for(game)["tables"])
]


def shown(run, *options):
    done = arena_command("replay", run.folder, "--json", *options)
    assert done.returncode == 0 and "didn't end as they did" not in done.stderr, done.stderr
    return json.loads(done.stdout)["hands"]


def recorded(run):
    return {hand["hand"]: hand for hand in shown(run, "--limit", 10**6)}


def assert_dealt_as_recorded(run, *options, limit=10**6):
    on_file, again = recorded(run), shown(run, "--sort", "loss", "--limit", limit, *options)
    assert len(again) == min(limit, len(on_file)) and all(hand["file"] is None for hand in again)
    for hand in again:
        assert (hand["record"], hand["lines"]) == tuple(
            on_file[hand["hand"]][key] for key in ("record", "lines")
        )


@pytest.mark.parametrize(("game", "table"), TABLES)
def test_every_games_hands_and_leaks_come_out_as_recorded(game, table, play, caplog):
    sections = {key: table[key] for key in table if key != "seats"}
    pool = [{"bot": OPPONENTS.get(game, "random"), "count": 2}]
    tables = {"seats": table["seats"], "hands": 6}
    run = play(pool, 36 * table["seats"], game, record="all", tables=tables, **sections)
    assert_dealt_as_recorded(run, limit=30)
    hands, leaks = run.table("hands", progress=False), run.table("leaks", beside="field", progress=False)
    by_bot = hands.groupby("name")
    assert by_bot.decisions.sum().sum() == run.decisions == len(run.table("decisions", progress=False))
    for row in run.rows("leaderboard"):
        own = leaks[leaks.name == row["name"]]
        assert own["mean"].iloc[0] == pytest.approx(row["mean"])
        for split in {
            "position",
            "street",
            "showdown",
            "ending",
            "starting hand",
            "dealer's card",
            "insurance",
        } & set(own.split):
            assert own[own.split == split]["mean"].sum() == pytest.approx(row["mean"])
    assert "didn't end as they did" not in caplog.text


@pytest.mark.slow
def test_a_bot_that_draws_on_the_global_generator_repeats_in_silence(play, write):
    run = play(
        [write("dice.py", GLOBAL_DICE), "caller", "raiser"],
        600,
        record="all",
        tournament={"remove_luck": True},
    )
    log = (run.folder / "run.log").read_text()
    assert_dealt_as_recorded(run, limit=200)
    done = arena_command("replay", run.folder, "--bot", "dice")
    assert "thinking" not in done.stdout + done.stderr and (run.folder / "run.log").read_text() == log


@pytest.mark.parametrize("workers", [1, slow(2)])
def test_log_lines_name_the_bot_and_the_hand(play, write, workers):
    run = play([{"bot": write("dice.py", GLOBAL_DICE), "count": 2}], 200, record="all", workers=workers)
    hands, log = recorded(run), (run.folder / "run.log").read_text()
    held, won = (re.findall(rf"\[(dice-\d), hand (\d+)\] {word} (.*)", log) for word in ("holds", "won"))
    assert len(held) == run.decisions and len(won) == 400
    for name, number, cards in held:
        assert any(name in line and cards in line for line in hands[number]["lines"])
    for name, number, chips in won:
        assert hands[number]["won"][hands[number]["players"].index(name)] == int(chips)


def test_faults_and_highlights_carry_the_hands_number(play, write):
    run = play([write("crasher.py", CRASHER), "caller"], 600, betting={"structure": "no-limit"})
    faults = run.rows("faults")
    listed = shown(run, "--faults", "--limit", 600)
    assert len(listed) == run.table("hands", progress=False).faults.gt(0).sum() >= len(faults) > 3
    for fault in faults[:3]:
        (hand,) = shown(run, "--hand", fault["number"])
        assert "too good" in hand["remarks"][-1] and hand["hand"] in [each["hand"] for each in listed]
        assert re.search(r"holds (.. ..)", fault["spot"])[1] in "".join(hand["lines"])
    for row in run.rows("highlights")[:3]:
        assert sorted(shown(run, "--hand", row["number"])[0]["won"]) == sorted(json.loads(row["hand"])["won"])
    adjusted = shown(run, "--adjusted", "--limit", 600)
    assert len(adjusted) == run.table("styles").adjusted.sum() > 0
    assert all("raise_to(1) was adjusted" in hand["remarks"][0] for hand in adjusted)


def test_the_hand_that_stopped_a_run_can_be_shown(play, write, tmp_path):
    with pytest.raises(arena.ArenaError, match=r"Hand \d+\.") as stop:
        play([write("crasher.py", CRASHER), "caller"], 600, on_fault="stop")
    number = re.search(r"Hand (\d+)", str(stop.value))[1]
    done = arena_command("replay", tmp_path / "run-0", "--hand", number, "--debug", "crasher.py")
    assert 'raise ValueError("too good")' in done.stdout and done.returncode == 0
    assert "hasn't finished" in arena_command("replay", tmp_path / "run-0", "--faults").stderr


@pytest.mark.slow
def test_filters_choose_what_the_record_has(play):
    run = play(["tight-aggressive", "loose-aggressive", "caller"], 600, record="all")
    name, hands = "tight-aggressive", recorded(run).values()
    won = {
        hand["hand"]: hand["won"][hand["players"].index(name)] for hand in hands if name in hand["players"]
    }

    def numbers(*options):
        return [hand["hand"] for hand in shown(run, "--bot", name, "--limit", 600, *options)]

    assert numbers("--loss", 8) == [number for number in won if won[number] <= -8] != []
    assert [won[number] for number in numbers("--sort", "win", "--limit", 20)] == sorted(won.values())[
        :-21:-1
    ]
    folds = [hand for hand in hands if any(re.match(f"Flop.*{name} folds", line) for line in hand["lines"])]
    assert numbers("--part", "It folded on the flop") == [hand["hand"] for hand in folds] != []
    against = [hand["hand"] for hand in hands if set(hand["players"]) == {name, "caller"}]
    on_turn = [hand["hand"] for hand in hands if hand["lines"][-2].startswith("Turn")]
    assert numbers("--street", "turn") == [number for number in on_turn if number in won] != []
    assert numbers("--part", "against caller") == against


@pytest.mark.slow
def test_stages_and_added_hands_are_numbered_in_turn(play):
    pool = ["tight-aggressive", "loose-aggressive", "caller", "raiser"]
    run = play(
        pool, 400, record="all", tournament={"schedule": "elimination"}, tables={"seats": 2, "hands": 4}
    )
    run = arena.resume(run.folder, hands=80, progress=False)
    assert list(recorded(run)) == [str(number) for number in range(1, run.hands + 1)]
    assert_dealt_as_recorded(run)


@pytest.mark.parametrize("scheme", ["ten-dyke", slow("generational"), slow("cma-es")])
@pytest.mark.slow
def test_an_evolutions_evenings_are_dealt_again(scheme, tmp_path):
    config = {"pool": [{"bot": "factors", "count": 6}, {"bot": "caller", "field": True}], "record": "all"}
    config |= {"tables": {"seats": 2, "hands": 4, "per_evening": 3}, "tournament": {"hands": 400}}
    config["evolution"] = {"scheme": scheme, "evenings": 3, "records_last": "run"}
    run = arena.evolve(config, seed=1, workers=1, out=tmp_path / "run", progress=False)
    run = arena.resume(run.folder, evenings=2, workers=1, progress=False)
    on_file = recorded(run)
    again = {hand["hand"]: hand for hand in shown(run, "--sort", "win", "--limit", 10**6)}
    assert len(on_file) == run.hands < len(again)
    assert all(again[number]["record"] == hand["record"] for number, hand in on_file.items())
    assert "final scoring" in arena_command("leaks", run.folder, "--beside", "caller").stdout


@pytest.mark.slow
def test_a_bot_that_does_not_repeat_is_reported(play, write, caplog):
    unseeded = GLOBAL_DICE.replace("random.choice", "random.SystemRandom().choice")
    run = play([write("dice.py", unseeded), "raiser"], 4000, tables={"hands": 200})
    run.table("hands", hands=1, progress=False)
    assert "didn't end as they did" in caplog.text


def test_an_older_run_has_leaks_and_says_how_to_get_the_rest(play):
    run = play(["caller", "raiser"], 400)
    with sqlite3.connect(run.folder / "run.sqlite") as connection:
        connection.execute("DELETE FROM facts WHERE key = 'next_hand'")
    assert "arena rerun" in arena_command("replay", run.folder, "--hand", 3).stderr
    assert len(run.table("leaks", beside="field", progress=False)) > 10


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--hand 401", "hands are 1 to 400"),
        ("--hand x", "whole number"),
        ("--bot calller", "Did you mean 'caller'"),
        ("--street fifth", "on the river"),
        ("--part buton", "Did you mean 'button'"),
        ("--faults --verify", "without --verify"),
        ("--hand 3 --faults", "isn't such a hand"),
        ("--debug folder", "--bot"),
    ],
)
def test_mistakes_are_named(play, options, message):
    done = arena_command("replay", play(["caller", "raiser"], 400).folder, *options.split())
    assert done.returncode == 2 and message in done.stderr


def test_a_changed_folder_is_refused(play, write):
    run = play([write("crasher.py", CRASHER), "caller"], 40)
    (copy,) = (run.folder / "bots").rglob("crasher.py")
    copy.write_text(copy.read_text().replace("90", "80"))
    with pytest.raises(arena.ArenaError, match=r"crasher\.py was edited"):
        run.table("hands")


def test_a_table_takes_a_range_of_hands(play):
    run = play(["caller", "raiser"], 400)
    whole, part = (run.table("decisions", hands=hands, progress=False) for hands in (None, range(95, 131)))
    assert part.equals(whole[whole.hand.between(95, 130)].reset_index(drop=True))


def test_the_hand_that_stopped_an_evolutions_final_scoring_can_be_shown(write, tmp_path):
    fails = write("fails.py", CRASHER.replace("view.street == 2 and view.quality > 90", "view.street == 2"))
    config = {"pool": [{"bot": "threshold", "count": 4}, {"bot": fails, "field": True}], "on_fault": "stop"}
    config |= {"tables": {"seats": 2, "hands": 6}, "evolution": {"scheme": "ten-dyke", "evenings": 2}}
    with pytest.raises(arena.ArenaError, match=r"Hand \d+\.") as stop:
        arena.evolve(config, seed=1, workers=1, out=tmp_path / "run", progress=False)
    number = re.search(r"Hand (\d+)", str(stop.value))[1]
    assert "too good" in arena_command("replay", tmp_path / "run", "--hand", number).stdout
