"""The `betting` section of a config, and how it is written into a table."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from arena.compiling.kernel import Record
from arena.config.section import (
    MAX_CHIPS,
    ONE_OR_MORE,
    Chips,
    Count,
    KeyProblem,
    PositiveChips,
    Section,
    Whole,
    one_of,
)
from arena.games.betting.layout import CARRY_MODES, MAX_MOVES, MAX_STREETS, STRUCTURES
from arena.games.game import Unit
from arena.games.table import MAX_SEATS

DEFAULT_DEPTH = 100
_UNCAPPED = 2**62


class Stacks(Section):
    """The keys that every betting game has."""

    stack: Annotated[list[PositiveChips], Field(min_length=1), ONE_OR_MORE] | None = None
    """Chips at the start: one number, or one for each seat. By default 100 big blinds or antes, or if it
    is more, twice the highest stake in doubling, and enough for the longest hand in brag."""
    carry: Annotated[str, one_of(*CARRY_MODES)] = "reset"
    """`reset` restores the stacks for each hand. With `rebuy` or `elimination` they carry over within a
    sitting."""
    rise_every: Count | None = None
    """Hands between rises of the stakes. By default they never rise."""
    rise_factor: Annotated[float, Field(ge=1, le=100)] = 2
    """What each rise multiplies them by."""

    def check_seats(self, seats: int) -> None:
        if self.stack and len(self.stack) not in (1, seats):
            raise KeyProblem(
                "betting.stack", f"has {len(self.stack)} stacks for {seats} seats; give one, or one a seat"
            )

    def too_short(self, forced: int, name: str, **chips: int | None) -> dict[str, str]:
        return {
            key: f"{amount:,} is no more than the {name} of {forced:,}, so it is all in before any play."
            for key, amount in chips.items()
            if amount and amount <= forced
        }

    def write_stacks(self, betting: Record, stakes: Record, big_blind: int) -> None:
        seats = betting["seats"]
        stakes["stacks"][:seats] = betting["bankrolls"][:seats] = betting["stacks"][:seats] = self.stack
        stakes["carry"] = CARRY_MODES.index(self.carry)
        stakes["cap"] = _UNCAPPED
        stakes["rise_every"], stakes["rise_factor"] = self.rise_every or 0, self.rise_factor
        stakes["big_blind"] = betting["big_blind"] = big_blind
        betting["rise"] = 1
        betting["button"] = seats - 2  # it moves before each hand, so the last seat deals first

    def only_for(self, applies: bool, structures: str, *keys: str) -> None:
        for key in keys:
            if not applies and getattr(self, key):
                raise KeyProblem(key, f"applies only to {structures}")


class PokerBetting(Stacks):
    streets: ClassVar[int] = MAX_STREETS
    structure: Annotated[str, one_of(*STRUCTURES)] = "limit"
    """`limit`, `pot-limit`, `no-limit` or `doubling`."""
    blinds: Annotated[list[Chips], Field(max_length=2), ONE_OR_MORE] | None = None
    """By default `[1, 2]`, or `[1]` in doubling. Give `[]` with an `ante` for antes alone."""
    straddles: Annotated[list[PositiveChips], Field(max_length=MAX_SEATS - 2), ONE_OR_MORE] = Field([])
    """Further blinds, each larger than the last."""
    ante: Chips = 0
    """What everyone pays before the deal."""
    big_blind_ante: Chips = 0
    """In place of `ante`: what the big blind pays for the table."""
    min_bet: PositiveChips | None = None
    """The least bet in pot-limit and no-limit; by default the big blind."""
    bets: Annotated[list[PositiveChips], Field(min_length=1, max_length=MAX_STREETS), ONE_OR_MORE] | None = (
        None
    )
    """The size of a bet in limit: one value, two (early and late), or one for each street. By default one
    big blind, and then two."""
    max_bets_per_street: (
        Annotated[list[Count], Field(min_length=1, max_length=MAX_STREETS), ONE_OR_MORE] | None
    ) = None
    """The cap on bets and raises, given likewise. By default 4 in limit, and otherwise none."""
    cap: PositiveChips | None = None
    """The most that a player can put into one hand."""
    doublings: Annotated[Whole, Field(ge=0, le=24)] | None = None
    """In doubling, the most in a hand; by default 7."""
    before_flop: Annotated[Whole, Field(ge=0, le=24)] | None = None
    """In doubling, the most in the first round; by default 1."""

    @property
    def big_blind(self) -> int:
        return max(self.blinds or [0]) or self.min_bet or self.ante or self.big_blind_ante

    @property
    def unit(self) -> Unit:
        antes = not any(self.blinds or []) and self.big_blind == self.ante
        return Unit(f"{'antes' if antes else 'big blinds'} per 100 hands", 100 / self.big_blind)

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        doubling, limit = self.structure == "doubling", self.structure == "limit"
        self.only_for(doubling, "the doubling structure", "doublings", "before_flop")
        self.only_for(limit, "the limit structure", "bets")
        self.only_for(
            not doubling,
            "limit, pot-limit and no-limit",
            "straddles",
            "big_blind_ante",
            "max_bets_per_street",
        )
        self.only_for(not (doubling or limit), "pot-limit and no-limit", "min_bet")
        if self.blinds is None:
            self.blinds = [1] if doubling else [1, 2]
        self._check_forced_bets(self.blinds)
        depth = DEFAULT_DEPTH
        if doubling:
            self.doublings = 7 if self.doublings is None else self.doublings
            self.before_flop = 1 if self.before_flop is None else self.before_flop
            depth = max(depth, self._depth_for_doublings(self.doublings))
        elif limit:
            self.bets = self._by_street("bets", self.bets or [self.big_blind, 2 * self.big_blind])
            self.max_bets_per_street = self.max_bets_per_street or [4]
        else:
            self.min_bet = self.min_bet or self.big_blind
        if self.max_bets_per_street:
            self.max_bets_per_street = self._by_street("max_bets_per_street", self.max_bets_per_street)
        self.stack = self.stack or [min(depth * self.big_blind + self.ante, MAX_CHIPS)]
        return self

    def _depth_for_doublings(self, doublings: int) -> int:
        """In blinds. It outlasts the last doubling, since a player who is all in makes no more decisions."""
        most_paid = self.big_blind * 2**doublings + self.ante
        if most_paid >= MAX_CHIPS and not self.stack:
            raise KeyProblem(
                "doublings",
                f"a hand could cost {most_paid:,}, and no stack holds more than {MAX_CHIPS:,}. "
                "Lower the blind or the doublings, or give a `stack` that may run out",
            )
        return 2 << doublings

    def former_defaults(self) -> dict[str, Any]:
        """A doubling genome that names no stack was bred with one that the last doubling empties."""
        if self.structure != "doubling":
            return {}
        depth = max(DEFAULT_DEPTH, 1 << (self.doublings or 0))
        return {"stack": [min(depth * self.big_blind + self.ante, MAX_CHIPS)]}

    def doubts(self) -> dict[str, str]:
        blind, ante = max([0, *(self.blinds or [])]), self.ante or self.big_blind_ante
        name = " and ".join(name for name, chips in (("big blind", blind), ("ante", ante)) if chips)
        return self.too_short(blind + ante, name, stack=min(self.stack or [0]), cap=self.cap)

    def _check_forced_bets(self, blinds: list[int]) -> None:
        if self.structure == "doubling" and (len(blinds) != 1 or not blinds[0]):
            raise KeyProblem("blinds", "the doubling structure has one blind, such as [1]")
        if not (any(blinds) or self.ante or self.big_blind_ante):
            raise KeyProblem("blinds", "there is nothing to play for; give blinds or an ante")
        if blinds != sorted(blinds):
            raise KeyProblem("blinds", f"the small blind comes first: {sorted(blinds)}")
        forced = [*blinds[-1:], *self.straddles]
        if self.straddles and (len(blinds) != 2 or forced != sorted(set(forced))):
            raise KeyProblem("straddles", "each must be larger than the one before, after two blinds")
        if self.ante and self.big_blind_ante:
            raise KeyProblem("big_blind_ante", "replaces everyone's ante; give it or `ante`, not both")

    def check_seats(self, seats: int) -> None:
        super().check_seats(seats)
        if len(self.straddles) > seats - 2:
            raise KeyProblem("betting.straddles", f"need {len(self.straddles) + 2} seats, not {seats}")

    def write(self, betting: Record, stakes: Record) -> None:
        self.write_stacks(betting, stakes, self.big_blind)
        forced = [*(self.blinds or []), *self.straddles]
        stakes["structure"] = STRUCTURES.index(self.structure)
        stakes["blinds"][: len(forced)] = forced
        stakes["antes"][:] = self.ante
        stakes["antes"][1] += self.big_blind_ante
        stakes["dead_antes"] = self.big_blind_ante > 0
        stakes["min_bet"] = self.min_bet or 1
        stakes["opening_raise"] = max(self.straddles, default=0)
        stakes["bet_sizes"][: self.streets] = self.bets or 0
        stakes["cap"] = self.cap or _UNCAPPED
        if self.doublings is None or self.before_flop is None:
            stakes["opening_bets"] = any(forced) + len(self.straddles)
            stakes["max_bets"][: self.streets] = self.max_bets_per_street or MAX_MOVES
        else:
            stakes["max_bets"] = self.doublings
            stakes["max_bets"][0] = min(self.before_flop, self.doublings)

    def _by_street(self, key: str, values: list[int]) -> list[int]:
        if self.streets % len(values):
            halves = " two (for the early and the late streets)," if self.streets > 2 else ""
            raise KeyProblem(key, f"give one value,{halves} or one for each of the {self.streets} streets")
        return [value for value in values for _ in range(self.streets // len(values))]
