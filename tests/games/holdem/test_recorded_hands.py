"""Public records and rule cases through the live rules, and our records through PokerKit's."""

import json
import tomllib
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import arena_command, shared_files

from arena import ArenaError
from arena.games.state import IllegalAction
from arena.interop.phh.hand import read_hand, read_step
from arena.interop.phh.replay import PhhReplay
from arena.runs.storage.history_reader import read_hands
from tests.references.pokerkit_replay import compare_with_pokerkit

HAND = """\
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
actions = ['d dh p1 AsAd', 'd dh p2 7c2d', 'p2 cbr 6', 'p1 cbr 20', 'p2 f']
finishing_stacks = [106, 94]
"""


@pytest.mark.parametrize("file", shared_files("hands/*.phhs", long=["pluribus"]))
def test_every_recorded_hand_replays_to_its_stacks(file):
    results = Counter(
        (checked.status, checked.problem) for checked in (each.check() for each in read_hands(file))
    )
    assert results == {("matched", ""): len(tomllib.loads(file.read_text(encoding="utf-8")))}


@pytest.mark.parametrize("file", shared_files("cases/*.phh"))
def test_each_rule_case_ends_right_and_refuses_its_illegal_actions(file):
    fields = tomllib.loads(file.read_text(encoding="utf-8"), parse_float=Decimal)
    illegal = list(
        zip(fields.get("_illegal_before_index", []), fields.get("_illegal_actions", []), strict=True)
    )
    replay = PhhReplay(read_hand(fields | {"_max_bets": [4] * 4}))  # the cases assume Arena's usual cap
    for index, step in enumerate(replay.hand.steps):
        for text in (text for before, text in illegal if before == index):
            with pytest.raises(IllegalAction):
                replay.take(read_step(text, replay.table.seats))
        replay.take(step)
    stacks = [
        stack + Decimal(won) / replay.scale
        for stack, won in zip(replay.hand.stacks, replay.table.won, strict=True)
    ]
    assert replay.is_complete and stacks == fields["finishing_stacks"]


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "hands"), [(None, 600), ("omaha", 2000), ("short-deck", 2000)])
def test_pokerkit_reaches_our_stacks(preset, hands):
    results = compare_with_pokerkit(hands, seed=1, preset=preset)
    assert results["differ"] == 0 and results["agree"] > 5 / 6 * hands


def test_verify_names_each_problem_and_still_checks_the_other_hands(write):
    tables = [
        HAND,
        HAND.replace("cbr 20", "cbr 7"),
        HAND.replace("'NT'", "'F7S'"),
        HAND.replace("106, 94", "94, 106"),
        HAND,
    ]
    file = write("hands.phhs", "".join(f"[{number}]\n{text}" for number, text in enumerate(tables, 1)))
    done = arena_command("replay", file, "--verify", "--json")
    assert done.returncode == 1
    assert {key: json.loads(done.stdout)[key] for key in ("hands", "matched")} == {"hands": 5, "matched": 2}
    assert done.stderr.splitlines() == [
        "Hand 2 refused: action 4, 'p1 cbr 7', is illegal: the smallest bet or raise is to 10.",
        "Hand 3 skipped: the variant 'F7S' isn't played here (only NT, FT, PO and NS are).",
        "Hand 4 mismatched: the record's stacks are 94, 106, but the rules give 106, 94.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_hand_is_told_in_words_however_it_was_saved(tmp_path, encoding):
    file = tmp_path / "a hand.PHH"
    file.write_text(HAND, encoding=encoding, newline="\r\n")
    (hand,) = read_hands(file)
    assert hand.check().narration()[-2:] == [
        "Preflop: p2 raises to 6, p1 raises to 20, p2 folds",
        "Result: p1 +6, p2 -6",
    ]


@pytest.mark.parametrize(("structure", "name"), [("limit", "hands.phhs"), ("pot-limit", "hands.jsonl")])
def test_a_run_records_a_sample_in_the_form_that_can_hold_it(play, structure, name):
    run = play(["random", "caller"], 10_000, record="5%", betting={"structure": structure})
    assert 400 < len(list(read_hands(run.folder / name))) < 600


WORDS = [
    "d",
    "dh",
    "db",
    "p1",
    "p2",
    "p3",
    "f",
    "cc",
    "cbr",
    "sm",
    "-",
    "As",
    "??",
    "2c7d9h",
    "6",
    "1e99",
    "#",
]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join) | st.text(max_size=9), max_size=4))
def test_any_actions_give_a_result_or_our_own_error(actions):
    fields = tomllib.loads(HAND)
    fields["actions"][2:] = actions
    try:
        replay = PhhReplay(read_hand(fields))
        replay.play()
    except ArenaError:
        return
    assert replay.narration()
