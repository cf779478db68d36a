"""Packs a setup for another process, with bots from files, modules or notebook cells."""

import pickle
from functools import lru_cache

import cloudpickle

from arena.dealer.dealer import Dealer
from arena.dealer.jobs import Job, Played, Setup
from arena.players.modules import file_of, import_file


def pack(setup: Setup) -> bytes:
    files = {file for kit in setup.kits for base in kit.bot.__mro__ if (file := file_of(base))}
    return pickle.dumps((sorted(files), cloudpickle.dumps(setup)))


def unpack(parcel: bytes) -> Setup:
    files, setup = pickle.loads(parcel)
    for file in files:
        import_file(file)
    return pickle.loads(setup)


@lru_cache(maxsize=1)
def _dealer_for(parcel: bytes) -> Dealer:
    return Dealer(unpack(parcel))


def play_parcel(parcel: bytes, job: Job) -> Played:
    return _dealer_for(parcel).play(job)
