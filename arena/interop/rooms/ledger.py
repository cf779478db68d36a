"""What a room's history says of one hand, in no room's words, and the PHH fields that say the same.

Nothing is filled in or put right here: whether the hand keeps to the rules is for the replay to say.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from arena.errors import ArenaError
from arena.games.holdem.layout import BOARD_CARDS, BOARD_SIZES, HOLE_CARDS
from arena.interop.phh.hand import CONTRADICTION, POT_LIMIT_FIELD, OtherVariant
from arena.interop.phh.tables import Fields

Structure = Literal["no-limit", "pot-limit", "limit"]
Amounts = defaultdict[str, Decimal]
"""By player."""
ZERO = Decimal(0)
_BIG_BLINDS = ("big", "big_and_dead")

_HOLDEM = re.compile(r"hold.?em", re.IGNORECASE)
_SHORT_DECK = re.compile(r"\b6\+ ?hold|six.?plus|short.?deck", re.IGNORECASE)
_OTHER_GAME = re.compile(r"omaha|stud|razz|draw|badugi|courchevel|irish|fusion", re.IGNORECASE)
_STRUCTURES: dict[Structure, str] = {
    "no-limit": r"(?i:no.?limit)|\bNL\b",
    "pot-limit": r"(?i:pot.?limit)|\bPL\b",
    "limit": r"(?i:limit|normal)|\bF?L\b",
}


def structure_in(heading: str) -> Structure:
    """Only a hand that names another game is skipped. One that can't be told might have been checked."""
    if _SHORT_DECK.search(heading):
        raise OtherVariant("short-deck hold'em isn't played here")
    if _HOLDEM.search(heading):
        for structure, words in _STRUCTURES.items():
            if re.search(words, heading):
                return structure
    elif other := _OTHER_GAME.search(heading):
        raise OtherVariant(f"{other[0].capitalize()} isn't played here, only hold'em")
    raise ArenaError("its heading doesn't say that it is limit, pot-limit or no-limit hold'em")


def amount_in(text: str) -> Decimal:
    """Reads $1,200.50 and 1.200,50€ alike."""
    digits = re.sub(r"[^0-9.,-]", "", text)
    if re.fullmatch(r"-?[0-9.]+,[0-9]{1,2}", digits):
        digits = digits.replace(".", "").replace(",", ".")
    digits = re.sub(r",(?=[0-9]{3}(?![0-9]))", "", digits)
    if not re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]{1,9})?", digits):
        raise ArenaError(f"{text[:30]!r} isn't an amount")
    return Decimal(digits)


def amounts() -> Amounts:
    return defaultdict(Decimal)


class Entry(NamedTuple):
    """A forced bet, an action, or the deal of a street."""

    kind: str
    """Forced bets are ante, dead, small, big, straddle, and big_and_dead, whose excess over the big blind is
    dead. Actions are fold, check, call, bet and all_in, which give the chips added, and raise_to, which gives
    the street's total. A cap follows a bet that reached the table's cap, and a board deals a street."""
    player: str = ""
    chips: Decimal = ZERO
    cards: str = ""


@dataclass
class RoomHand:
    venue: str
    structure: Structure
    big_blind: Decimal = ZERO
    """By the heading, for when it isn't posted in full."""
    symbol: str = ""
    button: int | None = None
    seats: dict[str, int] = field(default_factory=dict)
    stacks: dict[str, Decimal] = field(default_factory=dict)
    posts: list[Entry] = field(default_factory=list)
    play: list[Entry] = field(default_factory=list)
    board: list[str] = field(default_factory=list)
    holes: dict[str, list[str]] = field(default_factory=dict)
    shown: set[str] = field(default_factory=set)
    mucked: set[str] = field(default_factory=set)
    won: Amounts = field(default_factory=amounts)
    returned: Amounts = field(default_factory=amounts)
    uncalled_in_won: bool | None = None
    """Whether the room counts a bet that nobody called as won. None if its writers differ."""
    summary_won: Amounts = field(default_factory=amounts)
    summary_gains: Amounts = field(default_factory=amounts)
    summary_board: list[str] = field(default_factory=list)
    finishing: dict[str, Decimal] = field(default_factory=dict)
    pot: Decimal | None = None
    rake: Decimal | None = None

    def seat(self, number: int, player: str, stack: str) -> None:
        if player in self.seats or number in self.seats.values():
            raise ArenaError(f"seat {number} or its player, {player[:40]}, is listed twice")
        self.seats[player], self.stacks[player] = number, amount_in(stack)
        self.symbol = re.sub(r"[\d\s.,]", "", stack)

    def set_stakes(self, lower: str, higher: str) -> None:
        """As a heading gives them: the two bets in limit, and otherwise the blinds."""
        self.big_blind = amount_in(lower if self.structure == "limit" else higher)

    def deal(self, cards: list[str]) -> None:
        """A street's new cards, which may follow the earlier ones again."""
        dealt = len(self.board)
        size = next((size for size in BOARD_SIZES if size > dealt), BOARD_CARDS)
        if len(cards) == size and cards[:dealt] == self.board:
            cards = cards[dealt:]
        self.board += cards
        self.play.append(Entry("board", cards="".join(cards)))

    def reveal(self, player: str, cards: list[str]) -> None:
        known = self.holes.setdefault(player, [])
        known += [card for card in cards if card not in known]

    def show(self, player: str, cards: list[str]) -> None:
        self.reveal(player, cards)
        if len(cards) == HOLE_CARDS:
            self.shown.add(player)

    @property
    def has_result(self) -> bool:
        return any(self.won.values()) or any(self.summary_won.values())

    def fields(self) -> Fields:
        return _Ledger(self).fields()


class _Ledger:
    """Adds up what each player puts in, since rooms give the chips added where PHH wants totals."""

    def __init__(self, hand: RoomHand) -> None:
        self.hand = hand
        self.players = self._players_in_order()
        self.stacks = dict(hand.stacks)
        self.paid, self.bets = amounts(), amounts()
        self.antes, self.blinds = amounts(), amounts()
        self.folded: set[str] = set()
        self.even_antes = False
        self.big_blind = ZERO
        self._post_forced_bets()

    def _players_in_order(self) -> list[str]:
        """Those dealt in, ending with the button. Rooms also list those who sit out."""
        hand = self.hand
        active = {entry.player for entry in hand.posts + hand.play if entry.player}
        active |= {player for player, chips in hand.won.items() if chips}
        if strangers := active - set(hand.seats):
            raise ArenaError(f"{min(strangers)[:40]} has no seat")
        if not hand.has_result:  # it may stop before some have had their turn
            active |= {player for player, chips in hand.stacks.items() if chips}
        if hand.button is None:
            raise ArenaError("it doesn't say which seat has the button")
        if len(active) < 2:
            raise ArenaError("fewer than two players take part in it")
        button = hand.button
        players = sorted(active, key=lambda player: (hand.seats[player] <= button, hand.seats[player]))
        small = next((post.player for post in hand.posts if post.kind == "small"), None)
        if len(players) == 2 and hand.seats[players[1]] != button and small == players[0]:
            players.reverse()  # heads-up, the small blind stands in for a button that isn't dealt in
        return players

    def _post_forced_bets(self) -> None:
        """A newcomer's big blind is negative, so that it leaves the order of play alone."""
        small, big = self._find_blinds()
        posts = self.hand.posts
        for post in posts:
            self.paid[post.player] += post.chips
        self.big_blind = self._full_big_blind(small, big)
        for post in posts:
            straddles = post.kind == "straddle" or (post.kind == "big" and post.chips > self.big_blind)
            if post is small or straddles:
                self.bets[post.player] = self.blinds[post.player] = post.chips
            elif post.kind in _BIG_BLINDS:
                live = self.bets[post.player] = min(post.chips, self.big_blind)
                self.blinds[post.player] = -live
                self.antes[post.player] += post.chips - live
            else:
                self.antes[post.player] += post.chips
        self.blinds[big.player] = self.big_blind
        anteing = {post.player for post in posts if post.kind == "ante"}
        ante = max(self.antes.values(), default=ZERO)
        if anteing == set(self.players):
            self.even_antes = all(self.antes[each] in (ante, self.stacks[each]) for each in self.players)
        if self.even_antes:
            self.antes.update(dict.fromkeys(self.players, ante))

    def _find_blinds(self) -> tuple[Entry | None, Entry]:
        """There may be no small blind, and others may post either blind too."""
        posts = [post for post in self.hand.posts if post.kind in ("small", *_BIG_BLINDS)]
        usual = self.players[-1] if len(self.players) == 2 else self.players[0]
        smalls = [post for post in posts if post.kind == "small"]
        small = next((post for post in smalls if post is posts[0] or post.player == usual), None)
        after = self.players.index(small.player) + 1 if small else 0
        for player in self.players[after:] + self.players[:after]:
            for post in posts:
                if post.kind in _BIG_BLINDS and post.player == player:
                    return small, post
        # The ante may have taken all that the big blind had.
        player = self.players[after % len(self.players)]
        if sum(post.chips for post in self.hand.posts if post.player == player) < self.stacks[player]:
            raise ArenaError("nobody posts a big blind")
        return small, Entry("big", player)

    def _full_big_blind(self, small: Entry | None, big: Entry) -> Decimal:
        """A short one doesn't lower the price. If the heading doesn't give that, an opening call does."""
        if self.paid[big.player] < self.stacks[big.player]:
            return big.chips
        if self.hand.big_blind and self.hand.big_blind >= big.chips:
            return self.hand.big_blind
        small_chips = small.chips if small else ZERO
        opening = next((entry for entry in self.hand.play if entry.kind != "fold"), None)
        called = ZERO
        if opening and opening.kind == "call":
            called = opening.chips + (small_chips if small and small.player == opening.player else ZERO)
        return max(big.chips, small_chips, called)

    def fields(self) -> Fields:
        hand, players = self.hand, self.players
        actions = [*self._deals(), *self._betting(), *self._showdown()]
        posting = players[::-1] if len(players) == 2 else players
        fields: Fields = {
            "variant": "FT" if hand.structure == "limit" else "NT",
            "ante_trimming_status": self.even_antes,
            "antes": [self.antes[player] for player in posting],
            "blinds_or_straddles": [self.blinds[player] for player in posting],
            "starting_stacks": [self.stacks[player] for player in players],
            "actions": actions,
            "players": players,
            "seats": [hand.seats[player] for player in players],
            "venue": hand.venue,
            "currency_symbol": hand.symbol,
        }
        if hand.structure == "limit":
            fields |= {"small_bet": self.big_blind, "big_bet": 2 * self.big_blind}
        else:
            fields["min_bet"] = self.big_blind
        if hand.structure == "pot-limit":
            fields[POT_LIMIT_FIELD] = True
        if hand.has_result:
            fields |= self._result()
        return fields

    def _label(self, player: str) -> str:
        return f"p{self.players.index(player) + 1}"

    def _deals(self) -> list[str]:
        deals = []
        for player in self.players:
            cards = "".join(self.hand.holes.get(player, []))
            deals.append(f"d dh {self._label(player)} {cards.ljust(2 * HOLE_CARDS, '?')}")
        return deals

    def _betting(self) -> list[str]:
        actions, stake = [], max(self.blinds.values())
        for kind, player, chips, cards in self.hand.play:
            if kind == "board":
                actions.append(f"d db {cards}")
                self.bets, stake = amounts(), ZERO
            elif kind == "cap":
                self.stacks = {each: min(stack, self.paid[player]) for each, stack in self.stacks.items()}
            elif kind == "fold":
                actions.append(f"{self._label(player)} f")
                self.folded.add(player)
            else:
                total = chips if kind == "raise_to" else self.bets[player] + chips
                self.paid[player] += total - self.bets[player]
                self.bets[player] = total
                if kind in ("check", "call") or self._only_calls(player, stake):
                    actions.append(f"{self._label(player)} cc")
                else:
                    actions.append(f"{self._label(player)} cbr {total}")
                    stake = total
        return actions

    def _only_calls(self, player: str, stake: Decimal) -> bool:
        """Rooms may word a call as a raise if it is all in, or if nobody has the chips to meet more."""
        if self.bets[player] <= stake:
            return self.paid[player] == self.stacks[player]
        rivals = set(self.players) - self.folded - {player}
        return all(self.bets[each] + self.stacks[each] - self.paid[each] <= stake for each in rivals)

    def _showdown(self) -> list[str]:
        """Last of all, though rooms show an all-in's hands earlier."""
        live = [player for player in self.players if player not in self.folded]
        if len(live) < 2 or len(self.hand.board) < BOARD_CARDS:
            return []
        shows = [f"{self._label(each)} sm -" for each in live if each in self.hand.shown]
        mucked = self.hand.mucked - self.hand.shown
        return shows + [f"{self._label(each)} sm" for each in live if each in mucked]

    def _result(self) -> Fields:
        """The net results are by the record's own amounts, so they also check those of its calls."""
        hand, players = self.hand, self.players
        uncalled = self._uncalled()
        pot = sum(self.paid.values(), ZERO) - sum(uncalled.values())
        won = hand.won if any(hand.won.values()) else hand.summary_won
        returned = hand.returned
        if not returned and not self._counts_uncalled(won, uncalled, pot):
            returned = uncalled
        gains = {each: won[each] + returned[each] - self.paid[each] for each in players}
        winnings = [won[each] + returned[each] - uncalled[each] for each in players]
        fields: Fields = {"winnings": winnings, "_results": list(gains.values())}
        if hand.finishing:
            fields["finishing_stacks"] = [hand.finishing.get(each, self.stacks[each]) for each in players]
        if problem := self._contradiction(gains, pot, sum(uncalled.values(), ZERO)):
            fields[CONTRADICTION] = problem
        return fields

    def _uncalled(self) -> Amounts:
        live = {each: self.paid[each] - (0 if self.even_antes else self.antes[each]) for each in self.players}
        second, first = sorted(live, key=live.__getitem__)[-2:]
        uncalled = amounts()
        uncalled[first] = live[first] - live[second]
        return uncalled

    def _counts_uncalled(self, won: Amounts, uncalled: Amounts, pot: Decimal) -> bool:
        if self.hand.uncalled_in_won is not None:
            return self.hand.uncalled_in_won
        winners = [player for player in self.players if won[player]]
        handed_back = len(winners) > 1 and any(won[player] == uncalled[player] for player in winners)
        return handed_back or sum(won.values()) + (self.hand.rake or ZERO) > pot

    def _contradiction(self, gains: dict[str, Decimal], pot: Decimal, uncalled: Decimal) -> str:
        """The rest of what a record states must agree with the result that is checked by the rules."""
        hand = self.hand
        taken = -sum(gains.values())
        if hand.pot is not None and hand.pot not in (pot, pot + uncalled):
            return f"the record's pot is {hand.pot}, but its bets come to {pot}"
        if hand.rake is not None and hand.rake != taken:
            return f"the record pays out {pot - taken} of a pot of {pot}, but its rake is {hand.rake}"
        if hand.summary_board and hand.summary_board != hand.board:
            return f"the summary's board, {' '.join(hand.summary_board)}, isn't the one that was dealt"
        twice_told = any(hand.won.values()) and any(hand.summary_won.values())
        for player in hand.seats:
            said, gain = hand.summary_won[player], gains.get(player, ZERO)
            if twice_told and said != hand.won[player]:
                return f"{player} collects {hand.won[player]}, but {said} in the summary"
            if hand.summary_gains.get(player, gain) != gain:
                return f"{player} gains {gain}, but {hand.summary_gains[player]} in the summary"
        return ""
