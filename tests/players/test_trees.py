"""A tree's text, its interpreter, and its play wherever a bot plays."""

import itertools
import random
import textwrap
from types import SimpleNamespace

import pytest
from league_support import needs_sandbox
from support import recorded_text

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Tree, raise_to
from arena.config.yaml_text import dump_yaml, load_yaml
from arena.hosts.compiled import compiler
from arena.players.genomes import built_in_genomes

SOURCE = """
from arena import CALL, FOLD, RAISE, Bot, Memory, Tree, compiled


class Ruled(Bot):
    game = "leduc"
    rule = Tree(
        {"quality": (0, 100), "cards[0].rank": range(11, 14), "pot": range(2, 20), "can_raise": bool}
        | {"self.random()": (0, 1), "self.losses": range(5)},
        [FOLD, CALL, RAISE, "self.by_street(view)"],
        max_size=200,
    )
    losses = Memory(0)

    @compiled
    def act(self, view):
        return self.rule(view)

    def by_street(self, view):
        return RAISE if view.street else CALL

    @compiled
    def hand_over(self, result):
        self.losses = self.losses + 1 if result.won < 0 else 0
"""
FIELDS = "view.quality", "view.cards[0].rank", "view.pot", "self.random()", "self.losses"
NUMBERS = "0.5", "-3", "12", "50", "2", "1e-07", "0.1"
ACTIONS = "FOLD", "CALL", "RAISE", "self.by_street(view)"
SMALL = Tree({"pot": range(9), "can_raise": bool}, [CALL, FOLD, raise_to(8)], max_size=12)


def random_rule(rng, depth=2):
    """Text in every form that a tree takes, made without Arena's help."""

    def number(depth):
        if depth and rng.random() < 0.4:
            return f"({number(depth - 1)} {rng.choice('+-*')} {number(depth - 1)})"
        return rng.choice(rng.choice([FIELDS, FIELDS, NUMBERS]))

    def condition(depth):
        if depth and rng.random() < 0.5:
            first, second, third = (condition(depth - 1) for _ in range(3))
            forms = "(not {0})", "({0} and {1})", "({0} or {1})", "({0} or {1} or {2})"
            return rng.choice(forms).format(first, second, third)
        if rng.random() < 0.15:
            return "view.can_raise"
        return f"({number(2)} {rng.choice(['<', '>', '<=', '>=', '==', '!='])} {number(1)})"

    if not depth:
        return f"return {rng.choice(ACTIONS)}\n"
    then, otherwise = (random_rule(rng, depth - 1) for _ in range(2))
    rest = rng.choice([otherwise, "else:\n" + textwrap.indent(otherwise, "  ")])
    return f"if {condition(2)}:\n{textwrap.indent(then, '  ')}{rest}"


@pytest.fixture
def ruled():
    exec(SOURCE, space := {"__name__": "ruled"})
    return space["Ruled"]


def with_rule_pasted(text):
    return SOURCE.replace("        return self.rule(view)\n", textwrap.indent(text, " " * 8))


def test_the_interpreter_answers_and_draws_as_python_does(ruled):
    rng, answers = random.Random(1), set()
    for _ in range(150):
        text = random_rule(rng)
        bot, twins = ruled(rule=text), [ruled(), ruled()]
        acts = []
        for written in text, str(bot.rule):
            exec(f"def act(self, view):\n{textwrap.indent(written, ' ')}", space := dict(vars(arena)))
            acts.append(space["act"])
        for pot, quality, can_raise in itertools.product((2, 12), (0.5, 50.0, 77.7), (False, True)):
            card = SimpleNamespace(rank=12)
            view = SimpleNamespace(pot=pot, quality=quality, can_raise=can_raise, cards=[card], street=1)
            answers.add(answer := bot.act(view))
            assert [(act(twin, view), twin._draws) for act, twin in zip(acts, twins, strict=True)] == [
                (answer, bot._draws)
            ] * 2, text
    assert answers == {FOLD, CALL, RAISE}


def test_a_rule_comes_back_exactly_from_a_genome_and_from_yaml(ruled):
    rng = random.Random(2)
    for _ in range(100):
        text = ruled.rule.check(random_rule(rng))
        assert all(0 <= each <= 1 for each in ruled.rule.to_fractions(text))
        assert ruled.rule.from_fractions(ruled.rule.to_fractions(text)) == ruled.rule.check(text) == text
        written = dump_yaml({"rule": text})
        assert written == "rule: |\n" + textwrap.indent(text, "  ") and load_yaml(written)[0] == {
            "rule": text
        }


def test_compiled_trees_play_as_their_pasted_python_and_share_one_compilation(play, write, ruled):
    rng = random.Random(3)
    rules = [ruled.rule.check(random_rule(rng)) for _ in range(8)]

    def hands_of(entries):
        pool = [entry | {"name": f"bot {place}"} for place, entry in enumerate(entries)]
        run = play(pool, 3000, "leduc", record="all", tables={"hands": 10})
        assert run.rows("faults") == []
        return recorded_text(run)

    file, before = write("ruled.py", SOURCE), len(compiler._compiled)
    trees = hands_of([{"bot": file, "genes": {"rule": rule}} for rule in rules])
    assert len(compiler._compiled) <= before + 1
    plain = [with_rule_pasted(rule).replace("@compiled", "") for rule in rules]
    assert trees == hands_of([{"bot": write(f"pasted_{at}.py", text)} for at, text in enumerate(plain)])


@needs_sandbox
def test_a_tree_plays_the_same_in_the_sandbox(play, write, ruled):
    write("ruled.py", SOURCE)
    genes = {"rule": ruled.rule.check(random_rule(random.Random(4), depth=2))}
    genome = write("genome.yaml", dump_yaml({"bot": "ruled.py", "genes": genes}))
    runs = [
        play([genome, "threshold"], 400, "leduc", {"sandbox": sandbox}, record="all")
        for sandbox in (False, True)
    ]
    assert recorded_text(runs[0]) == recorded_text(runs[1]) and runs[1].rows("faults") == []


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        (3, "should be a rule in Python"),
        ("", "must return an action on every path"),
        ("if view.pot > 1:\n return CALL", "must return an action on every path"),
        ("if view.pot > 1 return CALL", "isn't valid Python: .* line 1"),
        ("return RAISE", "'RAISE' is not one of its actions"),
        ("return CALL\nreturn FOLD", "nothing to do after .* line 2"),
        ("print(1)", "takes only `if` and `return ACTION`"),
        ("if view.pott > 1: return CALL\nreturn FOLD", "Did you mean 'view.pot'"),
        ("if view.pot: return CALL\nreturn FOLD", "needs a comparison"),
        ("if 1 < view.pot < 3: return CALL\nreturn FOLD", "needs a comparison of two numbers"),
        ("if view.pot / 2 > 1: return CALL\nreturn FOLD", "but not 'view.pot / 2'"),
        ("if view.pot > 1e999: return CALL\nreturn FOLD", "takes numbers below"),
        ("if view.can_raise: return CALL\n" * 4 + "return FOLD", "has 13 nodes, and its max_size is 12"),
        ("if view.can_raise: return CALL\n" * 3000 + "return FOLD", "nested too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_rule_that_a_tree_cannot_hold_is_refused(rule, problem):
    with pytest.raises(ValueError, match=problem):
        SMALL.check(rule)


@pytest.mark.parametrize(
    ("fields", "actions", "problem"),
    [
        (["pot"], [CALL, FOLD], "fields with their usual values"),
        ({"pot": (5, 5)}, [CALL, FOLD], "field pot needs its usual values"),
        ({"pot": range(0)}, [CALL, FOLD], "field pot needs its usual values"),
        ({"pot + 1": (0, 1)}, [CALL, FOLD], "can't read 'pot \\+ 1'"),
        ({"_data": (0, 1)}, [CALL, FOLD], "can't read '_data'"),
        ({"pot": (0, 1)}, CALL, "a list of 2 to"),
        ({"pot": (0, 1)}, [CALL, "fold"], "a tree returns actions"),
    ],
)
def test_a_wrong_declaration_is_explained(fields, actions, problem):
    with pytest.raises(ValueError, match=problem):
        Tree(fields, actions)


def test_a_misspelt_field_is_blamed_on_the_bots_own_file(play, write):
    file = write("ruled.py", SOURCE.replace('"quality"', '"qualty"'))
    with pytest.raises(ArenaError, match=r"ruled.py, line \d+.*has no 'qualty'. Did you mean 'quality'"):
        play([file, "caller"], game="leduc")


def test_the_built_in_tree_is_no_default_genome():
    names = built_in_genomes("holdem")
    assert (names[0], names[-1]) == ("threshold", "tactician") and "tree" not in names
