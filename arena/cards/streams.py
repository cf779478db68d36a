"""Random numbers that depend on a seed and an address, and on nothing that happened before."""

import hashlib
import secrets

import numpy as np

from arena.compiling.bits import wide_product
from arena.compiling.kernel import Array, inlined, kernel

Seed = int | str

_PHILOX_MULTIPLIERS = np.uint64(0xD2E7470EE14C6C93), np.uint64(0xCA5A826395121157)
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_ROOT_THREE = np.uint64(0xBB67AE8584CAA73B)
_SPLITMIX_MULTIPLIERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def fresh_seed() -> str:
    """128 bits, since a bot could find a short seed by trying each against its own cards."""
    return secrets.token_hex(16)


def derive(seed: Seed, *purpose: object) -> int:
    """128 bits that tell nothing of the seed, or of what it gives for any other purpose."""
    text = "\0".join(map(str, (seed, *purpose)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=16).digest(), "little")


def derive_key(seed: Seed, *purpose: object) -> Array:
    high, low = divmod(derive(seed, *purpose), 1 << 64)
    return np.array([low, high], np.uint64)


@inlined
def philox(key: Array, first: int, second: int, third: int) -> tuple[np.uint64, ...]:
    """The four random words at an address: Philox4x64-10 (Salmon, Moraes, Dror and Shaw, 2011)."""
    a, b, c, d = np.uint64(first), np.uint64(second), np.uint64(third), np.uint64(0)
    low_key, high_key = key[0], key[1]
    for _ in range(10):
        a_high, a_low = wide_product(_PHILOX_MULTIPLIERS[0], a)
        c_high, c_low = wide_product(_PHILOX_MULTIPLIERS[1], c)
        a, b, c, d = c_high ^ b ^ low_key, c_low, a_high ^ d ^ high_key, a_low
        low_key += _GOLDEN_RATIO
        high_key += _ROOT_THREE
    return a, b, c, d


@inlined
def stream_at(key: Array, first: int, second: int) -> int:
    """The seed of a fast stream of numbers, for uses where whoever holds it may predict them."""
    return np.int64(philox(key, first, second, 0)[0])  # type: ignore[return-value]


@inlined
def stream_word(stream: int, index: int) -> np.uint64:
    """SplitMix64 (Steele, Lea and Flood, 2014)."""
    word = np.uint64(stream) + np.uint64(index) * _GOLDEN_RATIO
    word = (word ^ word >> np.uint64(30)) * _SPLITMIX_MULTIPLIERS[0]
    word = (word ^ word >> np.uint64(27)) * _SPLITMIX_MULTIPLIERS[1]
    return word ^ word >> np.uint64(31)


@inlined
def uniform(stream: int, index: int) -> float:
    return float(stream_word(stream, index) >> np.uint64(11)) * 2.0**-53


@kernel
def draw_samples(key: Array, number: int, population: Array, samples: Array) -> None:
    """Fills each row of `samples` with different members of the population, which it reorders."""
    for row in range(samples.shape[0]):
        stream = stream_at(key, number, row)
        for place in range(samples.shape[1]):
            other = place + int(uniform(stream, place) * (len(population) - place))
            population[place], population[other] = population[other], population[place]
            samples[row, place] = population[place]
