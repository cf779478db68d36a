"""A hand of ours in the shapes that PyPokerEngine sends. Each is built anew, since bots edit them."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from arena.cards.masks import mask_of
from arena.cards.notation import Card
from arena.cards.poker import poker_value
from arena.games.betting.actions import CALL, FOLD
from arena.games.betting.views import Move
from arena.games.holdem.layout import BOARD_SIZES, STREETS
from arena.players.adapters.action_stream import HandSoFar, hand_at_start

Message = dict[str, Any]


class Engine(NamedTuple):
    """The classes that we use from a bot's own copy of PyPokerEngine."""

    base_player: Any
    card: Any
    hand_evaluator: Any


class Messages:
    """Builds one seat's messages, and keeps the history that they repeat."""

    def __init__(self, table: Any, own_name: str, ante: int, engine: Engine) -> None:
        self._engine = engine
        self.uuids = [f"seat-{seat}" for seat in range(table.seats)]
        self._names = [own_name if seat == table.seat else f"player {seat}" for seat in range(table.seats)]
        self._ante, self._first_big_blind = ante, table.big_blind
        self.so_far = HandSoFar(list(table.stacks), [0] * table.seats, [False] * table.seats)

    def game_start(self, table: Any) -> Message:
        rule = {"initial_stack": table.stacks[table.seat], "max_round": table.hands, "ante": self._ante}
        rule |= {"small_blind_amount": table.big_blind // 2, "blind_structure": {}}
        information = {"player_num": table.seats, "rule": rule, "seats": self.seats()}
        return _message("game_start", game_information=information)

    def start_hand(self, view: Any) -> None:
        so_far = self.so_far = hand_at_start(view)
        dealt = [seat for seat in self._from(view.button + 1) if not so_far.folded[seat]]
        self._small, self._big = dealt[::-1] if len(dealt) == 2 else dealt[:2]
        self._after_button = dealt[0]
        self._entries: list[list[list[Message]]] = [[[] for _ in self.uuids] for _ in STREETS]
        ante = int(self._ante * view.big_blind / self._first_big_blind + 0.5)
        for seat in dealt if ante else ():
            self._add_entry(0, seat, action="ANTE", amount=min(ante, so_far.paid[seat]))
        for seat, name in (self._small, "SMALLBLIND"), (self._big, "BIGBLIND"):
            self._add_entry(
                0, seat, action=name, amount=max(so_far.paid[seat] - ante, 0), add_amount=view.big_blind // 2
            )

    def round_start(self, view: Any) -> Message:
        return _message(
            "round_start", round_count=view.hand + 1, hole_card=self.cards(view.cards), seats=self.seats()
        )

    def ask(self, view: Any) -> Message:
        return _message(
            "ask",
            hole_card=self.cards(view.cards),
            valid_actions=self.valid_actions(view),
            round_state=self.round_state(view, view.seat),
            action_histories=self._histories(),
        )

    def cards(self, cards: Sequence[Card]) -> list[str]:
        return [repr(card)[::-1].upper() for card in cards]

    def seats(self, stacks: Sequence[int] | None = None) -> list[Message]:
        so_far = self.so_far
        return [
            {
                "name": self._names[seat],
                "uuid": uuid,
                "stack": (stacks or so_far.stacks)[seat],
                "state": self._state(seat),
            }
            for seat, uuid in enumerate(self.uuids)
        ]

    def valid_actions(self, view: Any) -> list[Message]:
        stake = self._stake(view.street)
        raised_by = max(
            (each.get("add_amount", 0) for seat in self._entries[view.street] for each in seat), default=0
        )
        full_raise = view.can_raise and view.min_raise_to >= stake + max(raised_by, view.big_blind)
        sizes = {"min": view.min_raise_to, "max": view.max_raise_to} if full_raise else {"min": -1, "max": -1}
        return [
            {"action": "fold", "amount": 0},
            {"action": "call", "amount": stake},
            {"action": "raise", "amount": sizes},
        ]

    def street_start(self, view: Any) -> Message:
        street = self.so_far.street
        first = self._next_to_ask(self._big if street == 0 else view.button)
        return _message("street_start", street=STREETS[street], round_state=self.round_state(view, first))

    def update(self, view: Any, move: Move) -> Message:
        stake = self._stake(move.street)
        if move.action == FOLD:
            word, amount = "fold", 0
            self._add_entry(move.street, move.seat, action="FOLD")
        elif move.action == CALL:
            word, amount = "call", max(stake, move.total)
            self._add_entry(move.street, move.seat, action="CALL", amount=move.total, paid=move.paid)
        else:
            word, amount = "raise", move.total
            sizes = {"amount": amount, "paid": move.paid, "add_amount": amount - stake}
            self._add_entry(move.street, move.seat, action="RAISE", **sizes)
        return _message(
            "game_update",
            action={"player_uuid": self.uuids[move.seat], "action": word, "amount": amount},
            round_state=self.round_state(view, move.seat),
            action_histories=self._histories(),
        )

    def round_result(self, result: Any) -> Message:
        values = {each.seat: poker_value(mask_of([*each.cards, *result.board])) for each in result.shown}
        best = [
            seat
            for seat, out in enumerate(self.so_far.folded)
            if not out and values.get(seat) == max(values.values(), default=None)
        ]
        rank, board = self._engine.hand_evaluator.gen_hand_rank_info, self._engines_cards(result.board)
        hands = [
            {"uuid": self.uuids[each.seat], "hand": rank(self._engines_cards(each.cards), board)}
            for each in result.shown
        ]
        state = self.round_state(result, self._next_to_ask(result.button))
        state |= {"street": "showdown", "seats": self.seats(result.stacks)}
        if not any(self._entries[self.so_far.street]):  # a street with no betting has no history
            state["action_histories"] = {
                name: each for name, each in state["action_histories"].items() if each
            }
        if len(state["action_histories"]) < len(STREETS):
            state["action_histories"][STREETS[len(state["action_histories"])]] = []
        winners = [self.seats(result.stacks)[seat] for seat in best]
        return _message(
            "round_result", round_count=result.hand + 1, winners=winners, hand_info=hands, round_state=state
        )

    def round_state(self, view: Any, next_player: int | str) -> Message:
        street = self.so_far.street
        return {
            "street": STREETS[street],
            "pot": self._pots(),
            "community_card": self.cards(view.board[: BOARD_SIZES[street]]),
            "dealer_btn": view.button,
            "next_player": next_player,
            "small_blind_pos": self._small,
            "big_blind_pos": self._big,
            "round_count": view.hand + 1,
            "small_blind_amount": view.big_blind // 2,
            "seats": self.seats(),
            **self._histories(),
        }

    def _engines_cards(self, cards: Sequence[Card]) -> list[Any]:
        return [self._engine.card.from_str(card) for card in self.cards(cards)]

    def _histories(self) -> Message:
        street = self.so_far.street
        told = [each for each in range(street) if any(self._entries[each])] + [street]
        by_street = {name: self._history(each) for name, each in zip(STREETS, told, strict=False)}
        return {"action_histories": by_street}

    def _history(self, street: int) -> list[Message]:
        """The engine lists everyone's first entry from the small blind round, then everyone's second.

        That is the order of play there. Heads-up, our small blind acts last from the flop on.
        """
        first = self._after_button if street else self._small
        laps = zip_longest(*(self._entries[street][seat] for seat in self._from(first)))
        return [dict(entry) for lap in laps for entry in lap if entry]

    def _pots(self) -> Message:
        """One for each all-in, smallest first, and one for the rest, even if that is empty."""
        paid, pots, below = self.so_far.paid, [], 0
        for level in sorted(paid[seat] for seat in range(len(paid)) if self._state(seat) == "allin"):
            size = sum(min(each, level) for each in paid)
            eligible = [
                uuid
                for seat, uuid in enumerate(self.uuids)
                if paid[seat] >= level and not self.so_far.folded[seat]
            ]
            pots.append({"amount": size - below, "eligibles": eligible})
            below = size
        deepest = [uuid for seat, uuid in enumerate(self.uuids) if paid[seat] == max(paid)]
        main, *side = [*pots, {"amount": sum(paid) - below, "eligibles": deepest}]
        return {"main": {"amount": main["amount"]}, "side": side}

    def _state(self, seat: int) -> str:
        return (
            "folded" if self.so_far.folded[seat] else "participating" if self.so_far.stacks[seat] else "allin"
        )

    def _stake(self, street: int) -> int:
        entries = (each for seat in self._entries[street] for each in seat if "add_amount" in each)
        return max((each["amount"] for each in entries), default=0)

    def _next_to_ask(self, after: int) -> int | str:
        return next(
            (seat for seat in self._from(after + 1) if self._state(seat) == "participating"), "not_found"
        )

    def _from(self, first: int) -> list[int]:
        return [(first + place) % len(self.uuids) for place in range(len(self.uuids))]

    def _add_entry(self, street: int, seat: int, **entry: Any) -> None:
        self._entries[street][seat].append(entry | {"uuid": self.uuids[seat]})


def _message(kind: str, **parts: Any) -> Message:
    return {"message_type": f"{kind}_message", **parts}
