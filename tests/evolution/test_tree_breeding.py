"""Breeding trees: the operators, the pruning, and whole evolutions."""

import itertools
import random
import textwrap
from types import SimpleNamespace

import numpy as np
import pytest
from support import arena_command, arena_process

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, Gene, Tree
from arena.evolution import generations, tree_operators
from arena.evolution.tree_operators import TreeOperators
from arena.evolution.tree_pruning import pruned
from arena.players.trees.syntax import as_python, parse
from arena.runs.storage import run_folder

RULED = """
from arena import CALL, FOLD, RAISE, Bot, Tree, compiled


class Ruled(Bot):
    game = "leduc"
    rule = Tree({"quality": (0, 100), "street": range(2), "to_call": range(5)}, [FOLD, CALL, RAISE])

    @compiled
    def act(self, view):
        return self.rule(view)
"""
GENE = Tree(
    {"a": (0, 3), "b": range(3), "on": bool, "self.random()": (0, 1)}, [FOLD, CALL, RAISE], max_size=30
)


class Mixed(Bot):
    game = "leduc"
    before = Gene(0, 1)
    first = Tree({"quality": (0, 100)}, [CALL, RAISE])
    between = Gene.flag()
    second = Tree({"can_raise": bool}, [CALL, FOLD])
    after = Gene(0, 1, size=2)

    def act(self, view):
        return self.second(view) if view.street else self.first(view)


def evolve(bot, out=None, count=16, entry=None, **evolution):
    config = {
        "game": "leduc",
        "seed": 1,
        "tables": {"seats": 2, "hands": 4 if bot is Mixed else 50, "per_evening": 2 if bot is Mixed else 6},
        "pool": [{"bot": bot, "count": count, **(entry or {})}, "caller", "raiser"],
        "evolution": {"scheme": "generational", "evenings": 6, "leaderboard": "champion", **evolution},
        "tournament": {"hands": 1000},
    }
    return arena.evolve(config, out=out, workers=1, progress=False)


def answers_of(tree):
    exec(f"def act(view):\n{textwrap.indent(as_python(tree, GENE.words), ' ')}", space := dict(vars(arena)))
    space["self"] = SimpleNamespace(random=lambda: 0.5)
    spots = itertools.product(np.arange(-1, 4.5, 0.5).tolist(), range(-1, 4), (False, True))
    return [space["act"](SimpleNamespace(a=a, b=b, on=on)) for a, b, on in spots]


def descendants(count):
    """Nothing selects, so trees drift up to their limit."""
    random.seed(1)
    operators = TreeOperators(GENE)
    pool = [operators.random_tree() for _ in range(20)]
    for _ in range(count // 2):
        pair = [operators.mutate(each, 0.1) for each in operators.cross(*random.sample(pool, 2))]
        pool[random.randrange(20)] = max(pair, key=lambda tree: tree.size)
        yield from pair


def test_children_are_valid_rules_that_reach_the_size_limit_and_never_pass_it():
    children = list(descendants(1000))
    assert max(child.size for child in children) == GENE.max_size
    assert all(parse(as_python(child, GENE.words), GENE.words) == child for child in children)


def test_pruning_shortens_trees_and_changes_no_answer(monkeypatch):
    monkeypatch.setattr(tree_operators, "pruned", lambda tree, gene: tree)
    pairs = [(tree, pruned(tree, GENE)) for tree in descendants(1000)]
    assert all(answers_of(whole) == answers_of(short) for whole, short in pairs if whole != short)
    assert all(short.size <= whole.size for whole, short in pairs)
    assert sum(short.size < whole.size for whole, short in pairs) > 100


@pytest.mark.parametrize(
    ("outer", "inner", "kept"),
    [
        ("view.a > 2", "view.a > 1", 1),
        ("view.a > 2", "not view.a <= 2", 1),
        ("view.a > 2 and view.on", "view.on", 1),
        ("view.b > 0", "view.b < 1", 1),
        ("view.a > 0", "view.a < 1", 2),
        ("view.a >= 2", "view.a > 2", 2),
        ("view.a > 2 or view.on", "view.on", 2),
        ("self.random() > 0.6", "self.random() > 0.5", 2),
    ],
)
def test_pruning_drops_only_a_settled_test(outer, inner, kept):
    tree = parse(f"if {outer}:\n if {inner}:\n  return RAISE\n return CALL\nreturn FOLD", GENE.words)
    assert as_python(pruned(tree, GENE), GENE.words).count("if ") == kept


@pytest.mark.parametrize(("scheme", "evenings"), [("generational", 25), ("ten-dyke", 1000)])
@pytest.mark.slow
def test_trees_improve_and_the_champion_is_shown_as_python(write, scheme, evenings):
    run = evolve(file := write("ruled.py", RULED), scheme=scheme, evenings=evenings)
    first = [row["genes"] for row in run.rows("genomes") if row["born"] == 0]
    config = {"game": "leduc", "pool": [file, "caller", "raiser"]}
    champion, *others = arena.evaluate(
        config, [run.champion["genes"], *first], hands=20_000, seed=2, workers=1
    )
    assert champion > np.median(others) + 50 and champion > 0
    rule = run.champion["genes"]["rule"]
    assert rule in arena_command("leaderboard", run.folder).stdout
    assert textwrap.indent(rule, "    ") in (run.folder / "champion.yaml").read_text()


@pytest.mark.slow
def test_an_interrupted_evolution_ends_as_an_unbroken_one_in_another_process(write, monkeypatch, tmp_path):
    file, opponents = write("ruled.py", RULED), ["pool", "hall-of-fame"]
    unbroken, play = evolve(file, evenings=12, opponents=opponents), generations.ScoredScheme.play

    def interrupted(self, session, evening, advance):
        if evening == 7:
            raise KeyboardInterrupt
        return play(self, session, evening, advance)

    monkeypatch.setattr(run_folder, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(generations.ScoredScheme, "play", interrupted)
    with pytest.raises(KeyboardInterrupt):
        evolve(file, tmp_path / "broken", evenings=12, opponents=opponents)
    assert len(arena.open_run(tmp_path / "broken").rows("history")) == 6
    done = arena_process("resume", tmp_path / "broken", "--workers", 2)
    assert done.returncode == 0, done.stderr
    assert arena.open_run(tmp_path / "broken").differences(unbroken) == []


def test_crossover_draws_types_in_the_same_order_in_any_process():
    kinds = tree_operators._ACTION, tree_operators._CONDITION, tree_operators._NUMBER
    twins = [tree_operators._Type(kind.__name__, (), {}) for kind in kinds]
    assert list(map(hash, twins)) == list(map(hash, kinds))


@pytest.mark.slow
def test_the_configs_operators_change_the_other_genes_and_never_see_a_tree():
    def to_the_top(genome):
        assert len(genome) == 4 and list(genome.unordered) == [1]
        return ([1.0] * 4,)

    run = evolve(Mixed, count=6, mutation=to_the_top)
    children = [row["genes"] for row in run.rows("genomes") if row["born"]]
    assert all((each["before"], each["between"], each["after"]) == (1, True, [1, 1]) for each in children)
    assert all(len({each[tree] for each in children}) > 1 for tree in ("first", "second"))
    last = {row["gene"]: row["median"] for row in run.rows("genes") if row["evening"] == 6}
    assert last == dict.fromkeys(["before", "between", "after[0]", "after[1]"], 1)


@pytest.mark.parametrize(
    ("evolution", "problem"),
    [
        ({"scheme": "cma-es"}, r"cma-es can't breed ruled's rule, which is a tree.*frozen: \[rule\]"),
        ({"opponents": ["exploiters"]}, "the search for exploiters can't breed"),
        ({"crossover": {"use": "blend", "alpha": 1}}, "crossover: changes only numbers"),
        ({"mutation": "polynomial"}, "mutation: changes only numbers"),
    ],
)
def test_what_cannot_breed_a_tree_is_refused(write, evolution, problem):
    with pytest.raises(ArenaError, match=problem):
        evolve(write("ruled.py", RULED), **evolution)


def test_cma_es_breeds_the_numbers_beside_frozen_trees():
    entry = {"frozen": ["first", "second"], "genes": {"first": "return RAISE"}}
    genes = evolve(Mixed, count=5, entry=entry, scheme="cma-es", evenings=2).champion["genes"]
    assert (genes["first"], genes["second"]) == ("return RAISE\n", "return CALL\n")
