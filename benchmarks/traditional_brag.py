"""What can be won from `brag-solved` under traditional rules, and how it plays.

python -m benchmarks.traditional_brag [habits] [attacks] [best] [learn]
"""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

import arena
from arena.games.registry import find_game
from arena.games.ruleset import find_ruleset
from arena.players.finding import find_bot
from arena.solving.equilibria.group_keys import CALLING, CHOICES, FOLDING, LIMIT, SEEING
from tests.references.brag_attackers import ATTACKS, Attacker
from tests.references.brag_reply import best_reply
from tests.references.scratch import scratch_run

SEED = "deals that no training saw"
ATTACK_HANDS, WATCHED_HANDS = 400_000, 20_000


def rules(seats: int, blind: bool) -> dict[str, Any]:
    return {"betting": {"structure": "traditional", "start_blind": blind}, "tables": {"seats": seats}}


def solved() -> Any:
    return find_bot("brag-solved", "brag", Path.cwd()).bot()


def habits() -> None:
    """At four seats, among its own copies. A bluff is a bet with a percentile below 50."""
    bot, met = solved(), defaultdict[str, list[Any]](list)
    for seed in range(WATCHED_HANDS):
        state = arena.deal("brag", seed, seats=4, betting=rules(4, False)["betting"])
        while not state.over:
            view: Any = state.view()
            if view._has_news:
                met[_situation(view)].append((view.percentile, *bot.policy(view)))
            state.play(bot.act(view))
    for name, rows in sorted(met.items()):
        percentiles, chances = np.array(sorted(rows))[:, 0], np.array(sorted(rows))[:, 1:]
        shares = ", ".join(
            f"{words} {100 * chances[:, entry].mean():.0f}"
            for words, entry in zip(("drops", "stays", "raises", "sees"), CHOICES, strict=True)
        )
        least = percentiles[min((1 - 2 * chances[:, FOLDING]).cumsum().argmin(), len(rows) - 1)]
        bets = chances[:, CALLING] + chances[:, LIMIT]
        bluffs = 100 * bets[percentiles < 50].sum() / max(bets.sum(), 1)
        seen = np.repeat(percentiles, np.rint(10 * chances[:, SEEING]).astype(int))
        sees = f"; sees with {np.percentile(seen, [10, 90]).round()}" if len(seen) else ""
        print(f"{name} ({len(rows)}): {shares}; stays from {least:.0f}; bluffs {bluffs:.0f}%{sees}")


def _situation(view: Any) -> str:
    rivals = [seat for seat in range(view.seats) if seat != view.seat and not view.folded[seat]]
    has_bet = any(move.seat in rivals and move.paid and not view.is_blind(move.seat) for move in view.actions)
    own = "may see" if view.can_see else "can't see"
    if not has_bet:
        return f"{own}, first to bet, with {view.players_in} in"
    return f"{own}, {'raised' if view.stake > 2 else 'after a bet'}"


def attacked(genes: dict[str, Any], seats: int, blind: bool) -> str:
    pool = [{"bot": Attacker, "name": "attacker", "genes": genes}, "brag-solved"]
    config = {"game": "brag", "pool": pool, "tournament": {"hands": ATTACK_HANDS, "schedule": "gauntlet"}}
    with scratch_run(config | rules(seats, blind), seed=SEED) as run:
        (row,) = (row for row in run.rows("leaderboard") if row["name"] == "attacker")
        return f"{row['mean']:+.0f} ± {row['high'] - row['mean']:.0f}"


def best(seats: int, blind: bool) -> str:
    """With the sizes of raise that it was solved against, and with each a chip larger."""
    ruleset, bot = find_ruleset(find_game("brag"), None, rules(seats, blind)), solved()
    return " and ".join(f"{best_reply(ruleset, bot.keys, bot.roots, more):.0f}" for more in (0, 1))


def learned(seats: int, blind: bool) -> str:
    changes = {"betting.structure": "traditional", "betting.start_blind": blind, "tables.seats": seats}
    with scratch_run("brag-solved", arena.exploit, game="brag", seed=SEED, set=changes) as run:
        found = run.exploitability or {}
        return f"{found['value']:.1f} ± {found['high'] - found['value']:.1f}"


if __name__ == "__main__":
    parts, starts = sys.argv[1:] or ["habits", "attacks", "best", "learn"], (False, True)
    if "habits" in parts:
        habits()
    if "attacks" in parts:
        for attack, values in ATTACKS.items():
            print(f"| {attack} | {' | '.join(attacked(values, 4, start) for start in starts)} |", flush=True)
    if "best" in parts:
        for count in range(2, 7):
            print(f"| {count} seats | {' | '.join(best(count, start) for start in starts)} |", flush=True)
    if "learn" in parts:
        print(f"| learn | {' | '.join(learned(4, start) for start in starts)} |")
