"""Plays a PHH hand through the live rules, strictly."""

from collections import Counter
from decimal import Decimal
from functools import cached_property
from types import SimpleNamespace
from typing import cast

from arena.cards.deck import stack_deck
from arena.cards.notation import Card, require_different, spell
from arena.errors import ArenaError, counted
from arena.games import scenes
from arena.games.betting.actions import CALL, FOLD, raise_to
from arena.games.betting.history import Money, gains_line
from arena.games.betting.layout import LIMIT, MAX_MOVES, NO_LIMIT, POT_LIMIT
from arena.games.betting.views import BettingView
from arena.games.holdem.game import GAME
from arena.games.holdem.history import narrate
from arena.games.holdem.layout import BOARD_CARDS, BOARD_SIZES, STREETS
from arena.games.holdem.phh_writer import VARIANTS
from arena.games.holdem.settings import HoldemSettings
from arena.games.ruleset import Ruleset
from arena.games.state import IllegalAction
from arena.games.stepping import AdjustedAction, SteppedTable
from arena.interop.phh.hand import MAX_CHIPS, PhhHand, Step
from arena.interop.phh.result import Ending, Outcome, judge, rake_of

_SETTINGS = {code: HoldemSettings.model_validate({"rules": rules}) for code, (_, rules) in VARIANTS.items()}
_MOST_RAISES = 4
"""PHH states no cap, and card rooms allow a limit round a bet and up to this many raises."""
_BOTTOMLESS = 9 * MAX_CHIPS


class PhhReplay:
    """Seat 0 is p1, so the button is the last seat."""

    def __init__(self, hand: PhhHand) -> None:
        self.hand, self.scale = hand, hand.scale
        self._labels = [f"p{seat + 1}" for seat in range(len(hand.stacks))]
        settings = _SETTINGS[hand.variant]
        self._hole_cards, self._pack = settings.rules.hole_cards, settings.rules.pack
        self.table = SteppedTable(Ruleset(GAME, settings, len(hand.stacks)))
        self._betting = self.table.record["spot"]["betting"]
        self._street = 0
        """The last one whose cards the record has dealt. The rules deal as soon as they can."""
        self._board_dealt = 0
        self._holes_dealt: Counter[int] = Counter()
        self._idle_check_street = -1
        self._set_stakes()
        self.unknown = self._stack_deck()
        self._mark_mucked()
        self.table.start_hand(0)

    def play(self) -> None:
        for number, step in enumerate(self.hand.steps, 1):
            try:
                self.take(step)
            except IllegalAction as rule:
                raise IllegalAction(f"action {number}, '{step.text}', is illegal: {rule}") from None

    def take(self, step: Step) -> None:
        if step.kind == "dh":
            if self._holes_dealt[step.seat] + len(step.cards) > self._hole_cards:
                raise IllegalAction(f"a player is dealt {self._hole_cards} cards")
            self._holes_dealt[step.seat] += len(step.cards)
        elif self._holes_dealt.total() < self._hole_cards * self.table.seats:
            raise IllegalAction(f"not everyone has been dealt {self._hole_cards} cards")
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
        if self._board_dealt + len(step.cards) > BOARD_SIZES[self._street + 1]:
            raise IllegalAction(f"the {STREETS[self._street + 1]} has {counted(expected, 'card')}")
        self._board_dealt += len(step.cards)
        self._street += self._board_dealt == BOARD_SIZES[self._street + 1]

    def _take_bet(self, step: Step) -> None:
        if self._is_idle_check(step):
            self._idle_check_street = self._street
            return
        if self._street < self._betting["street"]:
            raise IllegalAction(f"the betting round is over, and the {STREETS[self._street + 1]} comes next")
        action = {"f": FOLD, "cc": CALL}.get(step.kind) or raise_to(self._chips(step.amount))
        try:
            self.table.act_strictly(step.seat, action, self._labels)
        except AdjustedAction as refusal:
            view, amount = cast(BettingView, self.table.view()), self.money.amount
            in_money = SimpleNamespace(
                min_raise_to=amount(view.min_raise_to), max_raise_to=amount(view.max_raise_to)
            )
            raise IllegalAction(refusal.rule.format(view=in_money)) from None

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
    def money(self) -> Money:
        hand, decimals = self.hand, len(str(self.scale)) - 1
        unit = hand.currency or ("" if decimals else "chips")
        return Money(decimals, hand.symbol, "" if hand.symbol else unit, _BOTTOMLESS)

    @property
    def is_complete(self) -> bool:
        return self.table.seat is None and self._street == self._betting["street"]

    def outcome(self) -> Outcome:
        return judge(self.hand, self.ending)

    @cached_property
    def ending(self) -> Ending:
        """For a hand that has been played."""
        paid = self._betting["paid"][: self.table.seats].tolist()
        called = sorted(paid)[-2] if self.table.seat is None else max(paid)
        antes = self.hand.antes[:: -1 if self.table.seats == 2 else 1]
        staked = [
            min(chips, called) + self._chips(min(ante, stack)) * self.hand.dead_antes
            for chips, ante, stack in zip(paid, antes, self.hand.stacks, strict=True)
        ]
        collected = [won + chips for won, chips in zip(self.table.won, staked, strict=True)]
        decided, claimants, awaits_showdown = True, set[int](), False
        if len(self._live) > 1:
            # A hand that can win the last side pot can win every other pot.
            depth = sorted(paid[seat] for seat in self._live)[-2]
            tabled = any(paid[seat] >= depth for seat in self._contenders)
            decided = tabled and (self._board_known or len(self._unmucked) == 1)
            if not decided:
                claimants = self._unmucked
            elif doubtful := (self._unmucked - self._contenders) & self._doubtful:
                claimants = self._contenders | doubtful
            awaits_showdown = not self._live <= self._declared
        uncalled = [max(chips - called, 0) for chips in paid]
        ceilings = {seat: collected[seat] for seat in self._contenders if self._board_known}
        ours = collected if decided else None
        return Ending(self.is_complete, staked, uncalled, ours, claimants, ceilings, awaits_showdown)

    def narration(self) -> list[str]:
        names, money, outcome = self.hand.players, self.money, self.outcome()
        *lines, _ = narrate(self.table.record, names, self.unknown, money, self._street)
        if not outcome.paid_out:
            return [*(line for line in lines if not isinstance(line, scenes.Ending)), "The record ends here."]
        if outcome.collected is None:
            return [*lines, f"{scenes.RESULT}unknown, since the record doesn't show the cards that decide it"]
        gains = [won - staked for won, staked in zip(outcome.collected, self.ending.staked, strict=True)]
        rake = rake_of(self.ending, outcome)
        result = gains_line(names, gains, money)
        if rake:
            result += f", after a rake of {money.amount(rake)}"
        if outcome.by_record:
            result += " (as recorded: the cards that decide it aren't shown)"
        return [*lines, result]

    def _chips(self, amount: Decimal) -> int:
        return _BOTTOMLESS if amount.is_infinite() else int(amount * self.scale)

    def _set_stakes(self) -> None:
        hand, stakes, seats = self.hand, self.table.record["stakes"], self.table.seats
        small, big = map(self._chips, hand.bets)
        stakes["structure"] = LIMIT if hand.limit else POT_LIMIT if hand.pot_limit else NO_LIMIT
        stakes["stacks"][:seats] = [self._chips(each) for each in hand.stacks]
        stakes["antes"][:seats] = [self._chips(each) for each in hand.antes]
        stakes["blinds"][:seats] = [self._chips(each) for each in self._blinds()]
        stakes["dead_antes"], stakes["min_bet"], stakes["bet_sizes"] = (
            hand.dead_antes,
            small,
            (small, small, big, big),
        )
        # Arena's own caps count the blinds as one bet, and each straddle as another.
        straddles = sum(each > 0 for each in hand.blinds[2:]) if hand.max_bets else 0
        stakes["opening_bets"] = any(hand.blinds) + straddles
        stakes["max_bets"] = (hand.max_bets or 1 + _MOST_RAISES) if hand.limit else MAX_MOVES

    def _blinds(self) -> list[Decimal]:
        """With equal blinds heads-up, PokerKit has the button act last, so either order is accepted."""
        small, big, *others = self.hand.blinds
        first = next((step.seat for step in self.hand.steps if step.kind in ("f", "cc", "cbr")), None)
        short = min(self.hand.stacks) <= big + max(self.hand.antes)
        return [small, -big] if small == big and first == 0 and not (others or short) else self.hand.blinds

    def _stack_deck(self) -> set[int]:
        """Returns the cards that stand in for unknown ones."""
        holes: list[list[Card | None]] = [[None] * self._hole_cards for _ in range(self.table.seats)]
        board = [card for step in self.hand.steps if step.kind == "db" for card in step.cards][:BOARD_CARDS]
        for step in self.hand.steps:
            if step.kind in ("dh", "sm"):
                known = [card for card in holes[step.seat] if card is not None]
                known += [
                    card
                    for card in step.cards
                    if card is not None and (step.kind == "dh" or card not in known)
                ]
                if len(known) > self._hole_cards:
                    raise ArenaError(
                        f"'{step.text}' gives that player more than {self._hole_cards} different cards"
                    )
                holes[step.seat] = [*known, *[None] * self._hole_cards][: self._hole_cards]
        cards = [*(card for hole in holes for card in hole), *board, *[None] * (BOARD_CARDS - len(board))]
        require_different(card for card in cards if card is not None)
        if strays := [card for card in cards if card is not None and card not in self._pack]:
            raise ArenaError(f"the deck of {len(self._pack)} cards has no {spell(strays)}")
        spare = [card for card in self._pack if card not in cards]
        fillers = iter(spare)
        stack_deck(self.table.record["deck"], [next(fillers) if card is None else card for card in cards])
        self._board_known = None not in board
        self._doubtful = {seat for seat, hole in enumerate(holes) if None in hole}
        """The seats whose cards aren't known, or are shown only in part."""
        return set(spare)

    def _mark_mucked(self) -> None:
        """Tells the rules which hands can't win: those that are mucked, kept face down, or unknown."""
        steps = self.hand.steps
        self._live = set(range(self.table.seats)) - {step.seat for step in steps if step.kind == "f"}
        self._declared = {step.seat for step in steps if step.kind in ("sm", "muck")}
        mucks = [step.seat for step in steps if step.kind == "muck" and step.seat in self._live]
        self._unmucked = self._live - set(mucks) or set(mucks[-1:])  # the last hand left needn't be shown
        shown: Counter[int] = Counter()
        for step in steps:
            if step.kind == "sm":
                count = len(step.cards) - step.cards.count(None) if step.cards else self._hole_cards
                shown[step.seat] = max(shown[step.seat], count)
        self._doubtful |= {seat for seat, count in shown.items() if 0 < count < self._hole_cards}
        hidden = self._doubtful | {seat for seat, count in shown.items() if not count}
        self._contenders = self._unmucked - hidden if len(self._unmucked) > 1 else self._unmucked
        self.table.record["mucking"] = sum(1 << seat for seat in self._live - self._contenders)
