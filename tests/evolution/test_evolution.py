"""Schemes, operators, opponents, budgets, and the tools built on them."""

import inspect
import json
import random

import numpy as np
import pytest
from deap import tools
from support import arena_command, recorded_text

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, Gene, compiled
from arena.evolution.bounded_cma import BoundedCma
from arena.games.registry import find_game
from arena.locations import BUILT_IN_BOTS
from arena.players.finding import find_bot
from tests.references.kuhn import exploitability, first_players_value

KUHN = {"game": "kuhn", "seed": 1, "tables": {"hands": 50, "per_evening": 4}, "tournament": {"hands": 20_000}}
SCHEMES = ["ten-dyke", "generational", "cma-es"]


def evolve(pool, config=KUHN, **evolution):
    return arena.evolve(
        {**config, "pool": pool, "evolution": {"scheme": "ten-dyke"} | evolution}, workers=1, progress=False
    )


def genes_of(name):
    return find_bot(name, "kuhn", BUILT_IN_BOTS).all_of(Gene)


class Combination(Bot):
    """Plays well only as far as each kind of gene is right."""

    game = "kuhn"
    real = Gene(-1, 1)
    whole = Gene.integer(0, 9, size=2)
    flag = Gene.flag()
    word = Gene.choice(["a", "b", "c"])
    kept = Gene(0, 10, default=3)

    @compiled
    def act(self, view):
        skill = (self.real > 0.3) + (self.whole[0] > 6) + (self.whole[1] < 3) + self.flag + (self.word == "c")
        if view.hand % 5 >= skill:
            return FOLD
        return RAISE if view.cards[0].rank == 13 and view.can_raise else CALL


def test_kuhns_exact_figures():
    assert exploitability(genes_of("mixed")) == pytest.approx(0.458333, abs=1e-6)
    assert exploitability(genes_of("equilibrium")) == pytest.approx(0, abs=1e-9)
    assert first_players_value(genes_of("equilibrium"), genes_of("equilibrium")) == pytest.approx(-1 / 18)


def test_evaluate_agrees_with_kuhns_exact_values():
    rng = np.random.default_rng(0)
    genomes = [{name: rng.random(3) for name in genes_of("mixed")} for _ in range(4)]
    scores = arena.evaluate({"game": "kuhn", "pool": ["mixed", "honest"]}, genomes, hands=400_000, seed=1)
    honest = genes_of("honest")
    exact = [50 * (first_players_value(each, honest) - first_players_value(honest, each)) for each in genomes]
    assert scores == pytest.approx(exact, abs=4 * 150 / 400_000**0.5)


def test_equal_genomes_get_equal_scores_because_deals_and_chances_are_common():
    first, second = arena.evaluate({"game": "kuhn", "pool": ["mixed", "mixed"]}, [{}, {}], hands=1000)
    assert first == second != 0


@pytest.mark.parametrize(("scheme", "evenings"), [("ten-dyke", 1200), ("generational", 40), ("cma-es", 40)])
def test_each_scheme_finds_every_kind_of_gene_and_leaves_a_frozen_one(scheme, evenings):
    pool = [{"bot": Combination, "count": 16, "frozen": ["kept"]}, {"bot": "honest", "evolve": False}]
    run = evolve(
        pool, KUHN | {"tables": {"hands": 50, "per_evening": 16}}, scheme=scheme, evenings=evenings, sigma=20
    )
    genes = run.champion["genes"]
    assert genes["real"] > 0.3 and genes["whole"][0] > 6 and genes["whole"][1] < 3
    assert (genes["flag"], genes["word"]) == (True, "c")
    genomes, progress = run.table("genomes"), run.table("progress")
    assert {each["kept"] for each in genomes["genes"]} == {3}
    assert all(parent < row.number for row in genomes.itertuples() for parent in row.parents)
    assert (
        list(run.history["evening"]) == list(range(1, evenings + 1))
        and run.history["hands"].sum() == run.hands
    )
    assert progress["mean"].iloc[-1] >= progress["mean"].iloc[0]


def test_in_ten_dykes_scheme_the_winners_child_replaces_the_loser():
    run = evolve([{"bot": "mixed", "count": 6}], evenings=50, sigma=1)
    genomes, living = {row["number"]: row for row in run.rows("genomes")}, set(range(1, 7))
    for row in run.rows("history"):
        assert {row["winner"], row["loser"]} <= living and row["winner_total"] >= row["loser_total"]
        assert genomes[row["child"]]["parents"] == [row["winner"]]
        changes = np.subtract(*(list(genomes[row[key]]["genes"].values()) for key in ("child", "winner")))
        assert 0 < np.abs(changes).max() < 0.06
        living = living - {row["loser"]} | {row["child"]}
    assert {f"mixed-{number}" for number in living} == set(run.leaderboard["name"])


def test_public_records_last_across_evenings_and_a_child_starts_blank():
    seen = []

    class Watcher(Bot):
        nerve = Gene(0, 1)

        def begin(self, table):
            seen.append(table.records[table.seat].hands)

        def act(self, view):
            return CALL

    evolve(
        [{"bot": Watcher, "count": 2}],
        KUHN | {"tables": {"hands": 10, "per_evening": 1}},
        evenings=3,
        records_last="evenings",
    )
    assert [sorted(seen[at : at + 2]) for at in (0, 2)] == [[0, 0], [0, 10]] and min(seen[4:6]) == 0


@pytest.mark.slow
def test_the_field_never_meets_the_pool_until_selection_is_over():
    def history(field):
        pool = [{"bot": "mixed", "count": 6}, {"bot": field, "field": True}]
        run = evolve(pool, scheme="generational", evenings=5)
        return run.rows("history"), run.rows("progress")

    (first, first_progress), (second, second_progress) = history("honest"), history("equilibrium")
    assert first == second and first_progress != second_progress


@pytest.mark.slow
def test_the_worst_result_against_exploiters_beats_playing_the_pool():
    config = KUHN | {"tables": {"hands": 200, "per_evening": 16}}
    common = {"scheme": "cma-es", "evenings": 45, "fitness": "worst"}
    sparring = {"opponents": "exploiters", "exploiters": {"every": 3, "evenings": 12, "per_evening": 2}}
    circling = {"opponents": ["pool", "hall-of-fame"], "fitness": "mean"}
    found = [
        exploitability(evolve([{"bot": "mixed", "count": 13}], config, **common | each).champion["genes"])
        for each in (sparring, circling)
    ]
    assert found[0] < min(found[1], 0.08)


def test_the_search_settles_on_a_point_and_on_the_ends_of_a_range():
    np.random.seed(0)
    search, target = BoundedCma([0.5] * 4, 0.3, 12), np.array([0, 0.3, 1, 1.5])
    for _ in range(150):
        search.learn(-((np.array(search.propose()) - target) ** 2).sum(axis=1))
    assert search.centre == pytest.approx([0, 0.3, 1, 1], abs=0.01)


OPERATORS = """
    def keep_the_first(genomes, count):
        return [genomes[0]] * count

    def swap(first, second):
        return second, first

    def set_all(genome, to):
        genome[:] = [to] * len(genome)
        return genome,

    def stubborn(results):
        return 7.0,
"""


def test_a_users_own_operators_are_used_and_kept_with_the_run(write):
    file = write("operators.py", OPERATORS)
    own = {
        "selection": "operators.py:keep_the_first",
        "crossover": "operators.py:swap",
        "fitness": "operators.py:stubborn",
    }
    mutation = {"use": "operators.py:set_all", "to": 1.25}
    run = evolve(
        [{"bot": "mixed", "count": 4}], scheme="generational", evenings=2, elites=0, mutation=mutation, **own
    )
    children = run.rows("genomes")[4:]
    assert [(row["parents"], row["genes"]["calls"]) for row in children] == [([1], [1, 1, 1])] * 4
    assert set(run.history["best_fitness"]) == {7}
    file.unlink()
    assert arena.rerun(run.folder, progress=False).differences(run) == []


@pytest.mark.slow
def test_deaps_operators_and_a_notebooks_can_be_given_directly():
    def nudge(genome):
        genome[0] += random.random() / 10
        return (genome,)

    run = evolve(
        [{"bot": "mixed", "count": 4}],
        scheme="generational",
        evenings=3,
        selection=tools.selBest,
        crossover="deap.tools:cxOnePoint",
        mutation=nudge,
    )
    assert arena.rerun(run.folder, progress=False).differences(run) == []


def test_a_run_starts_from_saved_genomes():
    first = evolve([{"bot": "mixed", "count": 4}], evenings=3)
    again = evolve([{"bot": "mixed", "count": 4}], evenings=1, start=str(first.folder))
    living = [row["genes"] for row in first.rows("genomes") if row["name"] in set(first.leaderboard["name"])]
    assert sorted(map(str, living)) == sorted(str(row["genes"]) for row in again.rows("genomes")[:4])
    seeded = evolve([{"bot": "mixed", "count": 2}], evenings=1, start=[str(first.folder / "champion.yaml")])
    assert seeded.rows("genomes")[1]["genes"] == first.champion["genes"]


@pytest.mark.slow
def test_a_run_stops_on_a_budget_or_a_plateau():
    pool = [{"bot": "mixed", "count": 4}]
    assert evolve(pool, hands=10_100).hands == 10_000
    timed = evolve(pool, seconds=0.1)
    assert (
        "its time was up" in timed.notes[0]
        and arena.rerun(timed.folder, progress=False).differences(timed) == []
    )
    flat = evolve([{"bot": "honest", "count": 4, "evolve": True}], evenings=10_000, sigma=0, plateau=30)
    assert 30 < len(flat.history) < 40 and "no leader had done better" in flat.notes[0]


@pytest.mark.parametrize(
    ("pool", "evolution", "message"),
    [
        (["honest"], {}, "needs two or more players that evolve"),
        ([{"bot": "mixed", "count": 4, "frozen": "call"}], {}, "no gene 'call'. Did you mean 'calls'"),
        (None, {"elites": 2}, "elites: applies only to generational"),
        (None, {"scheme": "generational", "selection": "turnament"}, "Did you mean 'tournament'"),
        (
            None,
            {"scheme": "generational", "selection": {"use": "tournament", "size": 3}},
            "can't be called with",
        ),
        (None, {"scheme": "generational", "opponents": "fixed"}, "the pool has no fixed bots"),
        (None, {"scheme": "generational", "hall_of_fame": {"size": 3}}, "no effect unless hall-of-fame"),
        (None, {"mutation": lambda genome: None}, "should return genomes of 12 numbers"),
        (None, {"mutation": lambda genome: 1 / 0}, "(?s)mutation function failed.*ZeroDivisionError"),
        (None, {"start": "randon"}, "should be random, defaults"),
    ],
)
def test_a_mistake_is_explained(pool, evolution, message):
    with pytest.raises(ArenaError, match=message):
        evolve(pool, evenings=2, **evolution)


@pytest.mark.parametrize(
    ("game", "rules"), [("holdem", {"structure": "doubling"}), ("brag", {"structure": "traditional"})]
)
@pytest.mark.slow
def test_factors_is_the_threshold_bot_until_a_switch_is_on(play, game, rules):
    genes = find_bot("factors", game, BUILT_IN_BOTS).bot.__dict__
    extreme = {
        name: gene.high for name, gene in genes.items() if isinstance(gene, Gene) and name != "thresholds"
    }

    def hands(bot, genes=None, **settings):
        pool = [{"bot": bot, "name": "it", "genes": genes or {}, "settings": settings}, "random", "threshold"]
        return recorded_text(
            play(
                pool,
                900,
                game,
                record="all",
                betting=rules | {"carry": "rebuy"},
                tables={"seats": 3, "hands": 100},
            )
        )

    plain = hands("threshold")
    assert hands("factors", extreme) == plain == hands("factors", extreme, combinations=True)
    for switch in (
        "own_stack",
        "opponent_stacks",
        "strong_players",
        "histories",
        "player_counts",
        "bluffing",
    ):
        assert hands("factors", extreme, **{switch: True}) != plain, switch
    assert hands("factors", extreme, bluffing=True, combinations=True) != hands(
        "factors", extreme, bluffing=True
    )


@pytest.mark.slow
def test_exploit_comes_close_to_the_exact_exploitability_from_below():
    run = arena.exploit(  # a key of an evolution asks for that method
        "honest", game="kuhn", seed=1, workers=1, progress=False, set={"evolution.evenings": 40}
    )
    (row,) = (row for row in run.rows("leaderboard") if row["name"] == run.champion["name"])
    exact = 100 * exploitability(genes_of("honest"))
    assert 0.8 * exact < row["mean"] < exact + 2 * (row["high"] - row["mean"]) and len(run.leaderboard) == 2
    with pytest.raises(ArenaError, match="against the house"):
        arena.exploit("basic", game="blackjack")


def test_a_users_own_game_plugs_in_from_a_file(write):
    source = inspect.getsource(inspect.getmodule(type(find_game("kuhn"))))
    game = write(
        "games/big_bet.py",
        source.replace('"kuhn"', '"big-bet"').replace("ANTE = BET = 1", "ANTE, BET = 1, 5"),
    )
    write(
        "games/bold.py",
        "import arena\nclass Bold(arena.Bot):\n  @arena.compiled\n  def act(self, view): return arena.RAISE",
    )
    write("games/meek.py", "import arena\nclass Meek(arena.Bot):\n  def act(self, view): return arena.CALL")
    config = write(
        "games/night.yaml",
        "game: big_bet.py\npool: [bold.py, meek.py]\nrecord: 50\ntournament: {hands: 2000}",
    )
    run = arena.tournament(config, workers=2, progress=False)
    assert run.game == "big-bet" and '"won": [6, -6]' in recorded_text(run)
    game.unlink()
    assert arena.rerun(run.folder, progress=False).differences(run) == []


class Broken(Bot):
    game = "kuhn"
    nerve = Gene(0, 1)

    def act(self, view):
        raise ValueError("no idea")


@pytest.mark.parametrize("scheme", SCHEMES[:2])
@pytest.mark.slow
def test_an_evolution_whose_bot_always_faults_says_so(scheme):
    run = evolve(
        [{"bot": Broken, "count": 3}], KUHN | {"tournament": {"hands": 600}}, scheme=scheme, evenings=2
    )
    notes = json.loads(arena_command("leaderboard", run.folder, "--json").stdout)["notes"]
    (note,) = (each for each in notes if each.startswith("While evolving"))
    assert (
        f"{run.decisions:,} faults in {run.decisions:,} decisions" in note and "ValueError: no idea" in note
    )
    assert note in arena_command("leaderboard", run.folder).stdout
    assert not any("fault" in each for each in evolve([{"bot": "mixed", "count": 3}], evenings=2).notes)


@pytest.mark.slow
def test_a_study_notes_faults_made_while_evolving():
    config = KUHN | {
        "pool": [{"bot": Broken, "count": 2}, {"bot": "honest", "evolve": False}],
        "evolution": {"scheme": "ten-dyke", "evenings": 1},
    }
    run = arena.study(config | {"study": {"replicates": 2, "hands": 200}}, workers=1, progress=False)
    assert any(note.startswith("While evolving (as given), bots made") for note in run.notes)


def test_any_table_comes_in_any_format():
    run = evolve([{"bot": "mixed", "count": 3}], evenings=2)

    def printed(table, form):
        return arena_command("leaderboard", run.folder, "--table", table, "--format", form)

    assert json.loads(printed("genomes", "json").stdout)["genomes"] == run.rows("genomes")
    assert printed("genomes", "markdown").stdout.count("\n| ") == 2 + len(run.rows("genomes"))
    assert printed("faults", "markdown").stdout == "faults has no rows.\n"
    assert "Did you mean 'genomes'?" in printed("genoms", "json").stderr


@pytest.mark.parametrize(
    ("scheme", "fixed", "rows"),
    [("ten-dyke", ["honest"], 2), ("generational", ["honest"], 2), ("ten-dyke", [], 100)],
)
def test_a_pool_too_large_for_a_tournament_can_breed_a_champion(scheme, fixed, rows):
    pool = [{"bot": "mixed", "count": 1001}, *({"bot": each, "evolve": False} for each in fixed)]
    config = KUHN | {"tables": {"hands": 20, "per_evening": 1}, "tournament": {"hands": 100_000}}
    run = evolve(pool, config, scheme=scheme, evenings=1, leaderboard="champion")
    names = run.leaderboard["name"].tolist()
    assert len(names) == rows and {run.champion["name"], *fixed} <= set(names)
    assert any("99 of the pool's 1,001 players" in note for note in run.notes) == (not fixed)
    starts = [exploitability(row["genes"]) for row in run.rows("genomes")[:100]]
    assert exploitability(run.champion["genes"]) < np.median(starts)
    with pytest.raises(ArenaError, match=r"evolution\.leaderboard: .* up to 1,000\. Set it to champion"):
        evolve(pool, config, scheme=scheme, evenings=1)
