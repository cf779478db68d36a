"""What Bell's reader gains by reading, and what the squeeze costs its victim.

python -m benchmarks.brag_experiments
"""

from typing import Any

from tests.references.scratch import scratch_run

SEED = 1972
PARTNERS = {"bot": "partner", "count": 2, "team": "partners"}


def result_of(
    bot: dict[str, Any], others: list[Any], hands: int, sitting: int, **betting: Any
) -> tuple[str, float]:
    """The bot's mean and margin, and the length of an average sitting."""
    seats = 1 + sum(other.get("count", 1) for other in others)
    config = {
        "game": "brag",
        "betting": betting,
        "tables": {"seats": seats, "hands": sitting},
        "pool": [{**bot, "name": "subject"}, *others],
        "tournament": {"hands": hands},
    }
    with scratch_run(config, seed=SEED) as run:
        (row,) = (row for row in run.rows("leaderboard") if row["name"] == "subject")
        return f"{row['mean']:+.2f} ± {row['high'] - row['mean']:.2f}", sitting * run.hands / hands


def print_reading() -> None:
    print("| opponents | `habits` | `totals` | `off` |\n|---|--:|--:|--:|")
    for name, count in (
        ("habitual-bluffer", 1),
        ("habitual-bluffer", 3),
        ("caller", 1),
        ("rounds", 1),
        ("rounds", 3),
    ):
        cells = [
            result_of(
                {"bot": "reader", "settings": {"reading": reading}},
                [{"bot": name, "count": count}],
                4_000_000,
                500,
            )[0]
            for reading in ("habits", "totals", "off")
        ]
        print(f"| {count} `{name}` | {' | '.join(cells)} |")


def print_squeeze() -> None:
    print("\n| cap on rounds | `rounds` | `position` |\n|--:|--:|--:|")
    for cap in 1, 3, 10, 30:
        cells = [
            result_of({"bot": bot}, [PARTNERS], 1_800_000, 600, rounds=cap)[0]
            for bot in ("rounds", "position")
        ]
        print(f"| {cap} | {' | '.join(cells)} |")
    print("\n| bankroll | `rounds` | hands in a sitting |\n|--:|--:|--:|")
    for stack in 10, 20, 50, 100, 1000:
        figure, hands = result_of(
            {"bot": "rounds"}, [PARTNERS], 6_000_000, 1000, stack=stack, carry="elimination"
        )
        print(f"| {stack:,} | {figure} | {hands:,.0f} |")


if __name__ == "__main__":
    print_reading()
    print_squeeze()
