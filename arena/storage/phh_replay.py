"""Plays a PHH hand through the live rules, strictly."""

from decimal import Decimal

from arena.cards.deck import stack_deck
from arena.cards.notation import DECK_SIZE, Card, require_different
from arena.errors import ArenaError
from arena.games.betting.actions import CALL, FOLD, raise_to
from arena.games.betting.layout import LIMIT, MAX_MOVES, NO_LIMIT
from arena.games.holdem.game import GAME, HoldemSettings
from arena.games.holdem.history import BOARD_SIZES, narrate
from arena.games.holdem.layout import BOARD_CARDS, HOLE_CARDS, STREETS
from arena.games.ruleset import Ruleset
from arena.games.state import IllegalAction
from arena.games.stepping import SteppedTable
from arena.storage.phh_hand import MAX_CHIPS, PhhHand, Step

_SETTINGS = HoldemSettings()
_USUAL_MAX_BETS = 4
_BOTTOMLESS = 9 * MAX_CHIPS


class PhhReplay:
    """Seat 0 is p1, so the button is the last seat."""

    def __init__(self, hand: PhhHand) -> None:
        self.hand, self.scale = hand, hand.scale
        self._labels = [f"p{seat + 1}" for seat in range(len(hand.stacks))]
        self.table = SteppedTable(Ruleset(GAME, _SETTINGS, len(hand.stacks)))
        self._betting = self.table.record["spot"]["betting"]
        self._street = 0
        """The last one whose cards the record has dealt. The rules deal as soon as they can."""
        self._holes_dealt: set[int] = set()
        self._idle_check_street = -1
        self._set_stakes()
        self.unknown = self._stack_deck()
        self.table.start_hand(0)

    def play(self) -> None:
        for number, step in enumerate(self.hand.steps, 1):
            try:
                self.take(step)
            except IllegalAction as rule:
                raise IllegalAction(f"action {number}, '{step.text}', is illegal: {rule}") from None

    def take(self, step: Step) -> None:
        if step.kind == "dh":
            if step.seat in self._holes_dealt:
                raise IllegalAction("that player already has cards")
            self._holes_dealt.add(step.seat)
        elif len(self._holes_dealt) < self.table.seats:
            raise IllegalAction("not everyone has been dealt cards")
        elif step.kind == "db":
            self._take_board(step)
        elif step.kind in ("sm", "muck"):
            if self.table.seat is not None and not self._betting["folded"][step.seat]:
                raise IllegalAction(f"the betting isn't over: it is {self._labels[self.table.seat]}'s turn")
        else:
            self._take_bet(step)

    def _take_board(self, step: Step) -> None:
        if self._street == self._betting["street"]:
            to_act = self.table.seat
            raise IllegalAction(
                "the hand is over" if to_act is None else f"{self._labels[to_act]} has yet to act"
            )
        expected = BOARD_SIZES[self._street + 1] - BOARD_SIZES[self._street]
        if len(step.cards) != expected:
            raise IllegalAction(f"the {STREETS[self._street + 1]} has {expected} card{'s' * (expected > 1)}")
        self._street += 1

    def _take_bet(self, step: Step) -> None:
        if self._is_idle_check(step):
            self._idle_check_street = self._street
            return
        if self._street < self._betting["street"]:
            raise IllegalAction(f"the betting round is over, and the {STREETS[self._street + 1]} comes next")
        action = {"f": FOLD, "cc": CALL}.get(step.kind) or raise_to(self._chips(step.amount))
        try:
            self.table.act_strictly(step.seat, action, self._labels)
        except IllegalAction as rule:
            raise IllegalAction(f"{rule}{self.units}") from None

    def _is_idle_check(self, step: Step) -> bool:
        """Some dealers ask the one player with chips left to check. Ours doesn't, as he has no choice."""
        alone = (
            self.table.seat is None
            and self._betting["able"] == 1 << step.seat
            and self._betting["players_in"] > 1
        )
        moves = self._betting["moves"][: self._betting["move_count"]]
        acted = ((moves["seat"] == step.seat) & (moves["street"] == self._street)).any()
        return bool(step.kind == "cc" and alone and not acted and self._idle_check_street < self._street)

    @property
    def units(self) -> str:
        return f" (in units of {1 / self.scale:g})" if self.scale > 1 else ""

    @property
    def is_complete(self) -> bool:
        return self.table.seat is None and self._street == self._betting["street"]

    def finishing_stacks(self) -> list[Decimal]:
        return [
            stack + Decimal(won) / self.scale
            for stack, won in zip(self.hand.stacks, self.table.won, strict=True)
        ]

    def matches(self, recorded: list[Decimal]) -> bool:
        """A record may split an odd chip into fractions, which whole chips can only come within one of."""

        def close(ours: Decimal, theirs: Decimal) -> bool:
            if ours.is_infinite() or theirs.is_infinite():
                return ours == theirs
            return ours == theirs or (theirs * self.scale % 1 != 0 and abs(ours - theirs) * self.scale < 1)

        return all(map(close, self.finishing_stacks(), recorded))

    def narration(self) -> list[str]:
        lines = narrate(self.table.record, self.hand.players, self.unknown)
        lines = [line.replace(f"{_BOTTOMLESS:,} chips", "stack unknown") for line in lines]
        return [*lines[:-1], lines[-1] + self.units if self.is_complete else "The record ends here."]

    def _chips(self, amount: Decimal) -> int:
        return _BOTTOMLESS if amount.is_infinite() else int(amount * self.scale)

    def _set_stakes(self) -> None:
        hand, stakes, seats = self.hand, self.table.record["stakes"], self.table.seats
        small, big = map(self._chips, hand.bets)
        stakes["structure"] = LIMIT if hand.limit else NO_LIMIT
        stakes["stacks"][:seats] = [self._chips(each) for each in hand.stacks]
        stakes["antes"][:seats] = [self._chips(each) for each in hand.antes]
        stakes["blinds"][:seats] = [self._chips(each) for each in hand.blinds]
        stakes["dead_antes"], stakes["min_bet"], stakes["bet_sizes"] = (
            hand.dead_antes,
            small,
            (small, small, big, big),
        )
        stakes["opening_bets"] = len({each for each in hand.blinds if each >= hand.bets[0]}) or any(
            hand.blinds
        )
        stakes["max_bets"] = (hand.max_bets or _USUAL_MAX_BETS) if hand.limit else MAX_MOVES

    def _stack_deck(self) -> set[int]:
        """Returns the cards that stand in for unknown ones. A hand never made known can't win."""
        holes: list[list[Card | None]] = [[None] * HOLE_CARDS for _ in range(self.table.seats)]
        board = [card for step in self.hand.steps if step.kind == "db" for card in step.cards][:BOARD_CARDS]
        for step in self.hand.steps:
            if step.kind == "dh" and len(step.cards) != HOLE_CARDS:
                raise ArenaError(f"'{step.text}' should deal {HOLE_CARDS} cards")
            if step.kind in ("dh", "sm"):
                held = list(
                    dict.fromkeys(card for card in [*holes[step.seat], *step.cards] if card is not None)
                )
                if len(held) > HOLE_CARDS:
                    raise ArenaError(f"'{step.text}' gives other cards than that player was dealt")
                holes[step.seat] = [*held, None, None][:HOLE_CARDS]
        cards = [*(card for hole in holes for card in hole), *board, *[None] * (BOARD_CARDS - len(board))]
        require_different(card for card in cards if card is not None)
        spare = [card for card in range(DECK_SIZE) if card not in cards]
        fillers = iter(spare)
        stack_deck(self.table.record["deck"], [next(fillers) if card is None else card for card in cards])
        mucked = {step.seat for step in self.hand.steps if step.kind == "muck"}
        self.table.record["mucking"] = sum(
            1 << seat for seat, hole in enumerate(holes) if seat in mucked or None in hole
        )
        return set(spare)
