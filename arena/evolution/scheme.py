"""The interface that each breeding scheme implements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import Genome
from arena.evolution.judging.trial import Trial
from arena.evolution.operators import load_operators
from arena.evolution.pool import Pool
from arena.evolution.tree_genomes import extended_to_trees
from arena.progress import Advance
from arena.runs.plan import Plan, distinct
from arena.runs.session import Session
from arena.runs.storage.database import Database, Row

STAGE = "evolution"
SITTING_HANDS = 21


class Scheme(ABC):
    """A way to breed a pool, evening by evening. Making one checks the config, before any work starts."""

    hands_each: int
    """About how many hands an evening takes."""
    leader: Genome
    """The best genome, as judged on the latest evening."""
    judged_by_leader = False
    """Whether progress is the leader's. It is the pool's where the leader is just one evening's winner."""

    def __init__(self, plan: Plan[EvolutionConfig], pool: Pool) -> None:
        self.plan, self.pool, self.evolution = plan, pool, plan.config.evolution
        self.operators = extended_to_trees(load_operators(plan)[0], plan, pool)
        self.seed, self.seats = plan.setup.seed, plan.setup.seats
        self.tables, self.hands = plan.config.tables.per_evening, plan.config.tables.hands or SITTING_HANDS

    @property
    def expected_hands(self) -> int:
        evolution = self.evolution
        by_evenings = self.hands_each * evolution.last_evening
        return min(by_evenings, evolution.hands or by_evenings)

    @abstractmethod
    def play(self, session: Session, evening: int, advance: Advance) -> Row:
        """Plays and breeds one evening, numbered from 1, and returns its line of the history."""

    @abstractmethod
    def trial(self) -> Trial:
        """How the race judges a player. It changes nothing, and may use `random`."""

    def trial_of_progress(self) -> Trial:
        return self.trial()

    def contenders(self) -> list[int]:
        """The places that race to be champion. With only one there is no race."""
        return list(self.pool.genomes)

    def as_genome(self, place: int, bots: Sequence[str]) -> Row:
        """As its file has it, but for the rules. `bots` are how the run's folder names each entry's."""
        player = self.pool.players[place]
        return {
            "bot": bots[player.spec],
            "game": self.plan.game.name,
            "name": distinct(self.pool.names)[place],
            "genes": dict(player.genes),
            "settings": dict(self.plan.setup.specs[player.spec].settings),
        }

    def save(self, database: Database) -> None:
        self.pool.save(database)

    def restore(self, database: Database) -> None:
        self.pool.restore(database)
