"""Has PokerKit replay our exported hands: random play, at random tables with unequal stacks.

python -m benchmarks.pokerkit_agreement
"""

from tests.references.pokerkit_replay import compare_with_pokerkit

if __name__ == "__main__":
    for preset in (None, "omaha", "short-deck"):
        print(preset or "holdem", dict(compare_with_pokerkit(10_000, seed=0, preset=preset)))
