"""Has PokerKit replay our exported hands: random play, at random tables with unequal stacks."""

import random
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

from pokerkit import ChipsPushing, HandHistory

import arena
from arena import CALL, FOLD, Action, Bot, HoldemView, raise_to
from arena.config.document import open_config

HANDS_A_TABLE = 50


class Erratic(Bot):
    def act(self, view: HoldemView) -> Action:
        if view.to_call and self.random() < 0.2:
            return FOLD
        if view.can_raise and self.random() < 0.35:
            sizes = view.max_raise_to - view.min_raise_to + 1
            return raise_to(view.min_raise_to + sizes * self.random() ** 3)
        return CALL


def random_table(rng: random.Random, preset: str | None = None) -> dict[str, Any]:
    """With a preset, under its rules and its structure."""
    seats, big_blind = rng.randint(2, 9), rng.choice([2, 4, 10])
    small_blind = rng.choice([big_blind // 2] * 3 + [big_blind])
    if seats == 2:  # equal blinds heads-up aren't written as PHH
        small_blind = big_blind // 2
    betting = {
        "structure": rng.choice(["limit", "no-limit", "no-limit"]),
        "blinds": [small_blind, big_blind],
        "stack": [rng.randint(1, rng.choice([8, 40]) * big_blind) for _ in range(seats)],
        **rng.choice([{}, {}, {"ante": 1}, {"big_blind_ante": big_blind}]),
    }
    given = open_config(preset).data if preset else {}
    betting |= given.get("betting", {})
    if betting["structure"] == "limit":
        betting |= rng.choice(
            [{}, {"bets": [big_blind // 2, big_blind]}, {"max_bets_per_street": [5, 4, 4, 4]}]
        )
    return given | {"betting": betting, "tables": {"seats": seats, "hands": HANDS_A_TABLE // seats}}


def verdict(hand: HandHistory) -> str:
    """Agree, differ, or one of the known differences in the rules."""
    ours = list(hand.finishing_stacks or ())
    big_blind_stack = hand.starting_stacks[0 if len(ours) == 2 else 1] - hand.antes[1]
    try:
        *_, state = hand
    except (ValueError, AssertionError):
        state = None
    if state and not state.status and state.stacks == ours:
        return "agree"
    if big_blind_stack < (hand.blinds_or_straddles or [0, 0])[1]:
        return "short big blind"
    if state and not state.status:
        pots = [each.amounts for each in state.operations if type(each) is ChipsPushing]
        spare = sum(max(sum(map(bool, amounts)) - 1, 0) for amounts in pots)  # the most that splits can leave
        most = max(spare, len(ours) - 1) if spare else 0
        if all(abs(own - other) <= most for own, other in zip(ours, state.stacks, strict=True)):
            return "odd chips"
    return "differ"


def compare_with_pokerkit(hands: int, seed: int, preset: str | None = None) -> Counter[str]:
    """Prints each hand that differs."""
    rng, results = random.Random(seed), Counter[str]()
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        while results.total() < hands:
            config = random_table(rng, preset) | {"pool": [{"bot": Erratic, "count": 2}], "record": "all"}
            config["tournament"] = {"hands": 2 * HANDS_A_TABLE, "duplicate": False, "remove_luck": False}
            out = Path(folder, str(results.total()))
            arena.tournament(config, seed=rng.getrandbits(32), workers=1, out=out, progress=False)
            with (out / "hands.phhs").open("rb") as file:
                for hand in list(HandHistory.load_all(file))[: min(HANDS_A_TABLE, hands - results.total())]:
                    results[found := verdict(hand)] += 1
                    if found == "differ":
                        print(hand.dumps())
    return results
