"""One table at which some seats are played from outside: by a person, or by a learning agent."""

from collections.abc import Callable, Mapping

from arena.cards.streams import Seed, derive
from arena.dealer.jobs import Setup
from arena.games.actions import ILLEGAL, SAFE
from arena.games.stepping import SteppedTable
from arena.hosts.python import Failure, Host, describe_failure
from arena.players.bot import Bot
from arena.players.methods import BEGIN, HAND_OVER
from arena.players.spec import Player


class LiveTable(SteppedTable):
    """Its bots run as plain Python, and play their turns as they come."""

    def __init__(
        self,
        setup: Setup,
        seed: Seed,
        hands: int,
        bots: Mapping[int, Player],
        on_fault: Callable[[int, Failure], None],
        advisers: Mapping[int, Player] | None = None,
    ) -> None:
        """Both are by seat. An adviser follows an outside seat's hands, and can be asked what it would do."""
        super().__init__(setup.ruleset, seed)
        self.common["hands"] = hands
        self.hands_played = 0
        self.streams = [derive(seed, "bots", seat) % 2**63 for seat in range(self.seats)]
        """Of each seat's bot."""
        self.actions: list[int] = []
        """The codes of this hand's, as they were answered."""
        self._bots, self._on_fault = bots, on_fault
        self._hosted = {**(advisers or {}), **bots}

        def new_bot(seat: int) -> Bot:
            player = self._hosted[seat]
            return setup.specs[player.spec].instance(player.genes, self.streams[seat])

        self._host = Host(setup.ruleset, new_bot)
        for seat in self._hosted:
            self._call_hook(BEGIN, seat, self.opening(seat)._data)

    def deal(self) -> bool:
        """Starts the next hand, and plays up to an outside seat's turn. False if the sitting is over."""
        if self.hands_played == self.common["hands"] or not self.start_hand(self.hands_played):
            return False
        self.actions = []
        self._play_bots()
        return True

    def take_turn(self, code: int) -> bool:
        """Plays for the outside seat whose turn it is, and then for the bots. False if the rules refuse."""
        accepted = self._take(code)
        if accepted:
            self._play_bots()
        return accepted

    def ask(self, seat: int) -> int:
        """The action's code that the seat's bot or adviser gives for the present view."""
        answer = self._host.ask(seat, self._view_bytes())
        if answer < 0:
            self._note_fault(seat, answer)
        return max(answer, SAFE)

    def bot_at(self, seat: int) -> Bot:
        return self._host.bots[seat]

    def close(self) -> None:
        self._host.dismiss()

    def _take(self, code: int) -> bool:
        if accepted := self.act(code) != ILLEGAL:
            self.actions.append(code)
        return accepted

    def _play_bots(self) -> None:
        while (seat := self.seat) is not None:
            if seat not in self._bots:
                return
            answer = self.ask(seat)
            if not self._take(answer):
                self._note_fault(seat, answer)
                self._take(SAFE)
        self.hands_played += 1
        dealt = [seat for seat in range(self.seats) if self.common["dealt"] >> seat & 1]
        for seat in dealt:
            if seat in self._hosted:
                self._call_hook(HAND_OVER, seat, self.result(seat)._data)

    def _call_hook(self, method: int, seat: int, view: bytes) -> None:
        if (answer := self._host.call_hook(method, seat, view)) < 0:
            self._note_fault(seat, answer)

    def _note_fault(self, seat: int, answer: int) -> None:
        self._on_fault(seat, describe_failure(answer, self._host.failures.pop(seat, None)))
