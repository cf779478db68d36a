"""Reads the rooms that write their hands as lines of text."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from arena.errors import ArenaError
from arena.interop.phh.tables import Fields, Unparsed, cut_before, require_short
from arena.interop.rooms.ledger import ZERO, Entry, RoomHand, amount_in, structure_in

_AMOUNT = r"[^\d\s()\[\]]{0,3}\d+(?:[.,]\d+)*[€£]?"
_CHIPS = rf"(?P<chips>{_AMOUNT})"
_CARDS = r"\[(?P<cards>[^\]]*)\]"
_POSTS = ("ante", "dead", "small", "big", "big_and_dead", "straddle")
_LONGEST_LINE = 1000


class Room(NamedTuple):
    name: str
    start: str
    """Matches a hand's first line."""
    heading_lines: int
    """How many lines name the game and the stakes."""
    after_name: str
    phrases: dict[str, str]
    """What may follow a player's name, by the kind of Entry, or else won, returned, show or muck."""
    uncalled_in_won: bool | None = None


ROOMS = [
    Room(
        "PokerStars",
        r"PokerStars .*#\d",
        1,
        ":? ",
        {
            "ante": rf"posts (?:the )?ante {_CHIPS}",
            "small": rf"posts small blind {_CHIPS}",
            "big": rf"posts big blind {_CHIPS}",
            "big_and_dead": rf"posts small & big blinds {_CHIPS}",
            "straddle": rf"(?:posts )?straddles? {_CHIPS}",
            "fold": "folds",
            "check": "checks",
            "call": rf"calls {_CHIPS}",
            "bet": rf"bets {_CHIPS}",
            "raise_to": rf"raises (?:{_AMOUNT} )?to {_CHIPS}",
            "show": rf"shows {_CARDS}",
            "muck": "mucks",
            "won": rf"collected {_CHIPS}",
        },
    ),
    Room(
        "Full Tilt",
        r"Full ?Tilt ?Poker Game #",
        1,
        " ",
        {
            "ante": rf"antes {_CHIPS}",
            "dead": rf"posts a dead small blind of {_CHIPS}",
            "small": rf"posts the small blind of {_CHIPS}",
            "big": rf"posts (?:the big blind of )?{_CHIPS}",
            "straddle": rf"straddles {_CHIPS}",
            "fold": "folds",
            "check": "checks",
            "call": rf"calls {_CHIPS}",
            "bet": rf"bets {_CHIPS}",
            "raise_to": rf"raises to {_CHIPS}",
            "show": rf"shows {_CARDS}",
            "muck": "mucks",
            "won": rf"(?:wins|ties for) [\w #]*pot[\w #]* \({_CHIPS}\)",
        },
        uncalled_in_won=False,
    ),
    Room(
        "PartyPoker",
        r"\*{5} Hand History (?i:for) Game \w",
        2,
        " ",
        {
            "ante": rf"posts ante \[{_CHIPS}",
            "small": rf"posts small blind \[{_CHIPS}",
            "big": rf"posts big blind \[{_CHIPS}",
            "big_and_dead": rf"posts big blind \+ dead \[{_CHIPS}",
            "fold": "folds",
            "check": "checks",
            "call": rf"calls \[{_CHIPS}",
            "bet": rf"(?:bets|raises) \[{_CHIPS}",
            "all_in": rf"is all-In \[{_CHIPS}",
            "show": rf"(?:shows|doesn't show) {_CARDS}",
            "won": rf"wins {_CHIPS}(?: [A-Z]{{3}}| chips)?(?: from | with |\.?$)",
        },
        uncalled_in_won=True,
    ),
    Room(
        "Absolute",
        r"Stage #C?\d",
        1,
        " (?:- )?",
        {
            "ante": rf"Ante {_CHIPS}",
            "small": rf"Posts small blind {_CHIPS}",
            "big": rf"Posts (?:big blind )?{_CHIPS}",
            "big_and_dead": rf"Posts dead {_CHIPS}",
            "fold": "Folds",
            "check": "Checks",
            "call": rf"Calls {_CHIPS}",
            "bet": rf"(?:Bets|Raises) {_CHIPS}",
            "all_in": rf"All-In(?:\(Raise\))? {_CHIPS}",
            "returned": rf"returned \({_CHIPS}\)",
            "show": rf"Shows {_CARDS}",
            "muck": "Mucks",
            "won": rf"Collects {_CHIPS}",
        },
    ),
    Room(
        "Ongame",
        r"\*{5} History for hand ",
        3,
        " ",
        {
            "ante": rf"posts ante \({_CHIPS}",
            "dead": rf"posts dead blind \({_CHIPS}",
            "small": rf"posts small blind \({_CHIPS}",
            "big": rf"posts big blind \({_CHIPS}",
            "fold": "folds",
            "check": "checks",
            "call": rf"calls {_CHIPS}",
            "bet": rf"bets {_CHIPS}",
            "raise_to": rf"raises {_AMOUNT} to {_CHIPS}",
        },
        uncalled_in_won=False,
    ),
]
_UNREAD_ROOMS = {
    "GGPoker": r"Poker Hand #\w",
    "888poker": r"\*{5} (?:888|Cassava|Pacific).* Hand History for Game",
    "Winamax": r"Winamax Poker - ",
    "Ignition or Bovada": r"(?:Ignition|Bovada|Bodog)\S* Hand #",
    "the Winning Poker Network": r"Game started at: |(?:Game )?Hand #\d+ - .*(?:Holdem|Omaha)",
    "CoinPoker": r"CoinPoker Hand #",
    "PokerNow": r"entry,at,order$",
}
"""They are known so that their hands are refused by name, and never passed over as other text."""
_START = re.compile("|".join([*(room.start for room in ROOMS), *_UNREAD_ROOMS.values()]))
_ANY_SEAT = r"Seat \d+(?::| -) .{1,60}\(\D{0,4}\d"
ROOM_HAND = re.compile(rf"\s*(?:{_START.pattern}|{_ANY_SEAT})".replace(" ", r"\s"))

# The rooms word these so much alike that one pattern serves them all.
_STAKES = re.compile(rf"(?<![\d/.,])({_AMOUNT})/({_AMOUNT})(?![\d/])")
_TOURNAMENT = re.compile(r"Tournament #|Trny:|Tourney ID")
_BUTTON = re.compile(
    r"Seat #?(\d{1,3}) is the (?:button|(?:dead )?dealer)|^(?:The button is in|Button:) seat #?(\d{1,3})"
)
_SEAT = re.compile(rf"Seat (\d{{1,3}})(?::| -) (.+) \( ?({_AMOUNT})(?: in chips[^)]*| [A-Z]{{3}})? ?\)")
_DEAL = re.compile(r"[*\- ]*(?:Dealing )?(?:hole|pocket|down) cards[* ]*$", re.IGNORECASE)
_DEALT = re.compile(rf"Deal(?:t|ing) to (?P<player>.+?):? {_CARDS}")
_STREET = re.compile(r"[*-]+ (?:Dealing )?(?:flop|turn|river)\b[* ]*(\[.*\])", re.IGNORECASE)
_RETURNED = re.compile(rf"Uncalled bet (?:of )?\(?{_CHIPS}\)? returned to (?P<player>.+)")
_CAPPED = re.compile(r"and is capped|and has reached the \S+ cap")
_SUMMARY = re.compile(r"\*+ SUMMARY \*+|Summary:")
_TOTAL = re.compile(rf"Total [Pp]ot:? ?\(?{_CHIPS}")
_FEE = re.compile(rf"\| [A-Za-z ]+:? ?\(?{_CHIPS}")
_BOARD = re.compile(rf"Board:? {_CARDS}")
_POT_WON = re.compile(rf"(?:Main|Side) pot(?: \d+)?: {_CHIPS} won by (?P<winners>.+)")
_WINNER = re.compile(rf"(.+?) \(({_AMOUNT})\)(?:, |$)")
_RAKE = re.compile(rf"Rake taken: {_CHIPS}")
_SEAT_WON = re.compile(rf"\b(?:collected|won) (?:Total )?\({_CHIPS}\)")
_SEAT_CARDS = re.compile(rf"\b(?P<verb>showed|mucked) {_CARDS}")
_SEAT_END = re.compile(rf"\({_CHIPS}\)(?:, net: (?P<gain>[+-]?{_AMOUNT}))?(?:, {_CARDS}.*)?$")
_TWO_BOARDS = re.compile(r"\*+ (?:(?:FIRST|SECOND) (?:FLOP|TURN|RIVER)|(?:FLOP|TURN|RIVER) [12]) \*+")


def room_hands(lines: Iterable[str]) -> Iterator[Unparsed]:
    """They are numbered from 1. Text before the first is passed over, unless it has seats."""
    # A hand that is pasted from a forum has the page's spaces and apostrophes.
    plain = (" ".join(line.replace("\u2019", "'").split()) for line in lines)
    parts = cut_before(_START, filter(None, plain))
    hands = (part for part in parts if any(map(ROOM_HAND.match, part)))
    for number, text in enumerate(hands, 1):
        yield str(number), partial(_fields, text)


def _fields(lines: list[str]) -> Fields:
    require_short("\n".join(lines))
    lines = [line[:_LONGEST_LINE] for line in lines]  # only chat is longer, and it would slow the patterns
    for room in ROOMS:
        if re.match(room.start, lines[0]):
            return _HandText(room, lines).read().fields()
    names = [name for name, start in _UNREAD_ROOMS.items() if re.match(start, lines[0])]
    problem = f"hands from {names[0]} aren't read" if names else "its first line isn't that of a known room"
    raise ArenaError(f"{problem}; Arena reads {', '.join(room.name for room in ROOMS)} and iPoker")


def _cards(text: str) -> list[str]:
    return re.findall(r"[^\s,\[\]]+", text.replace("10", "T"))


class _HandText:
    """A hand's lines: the seats, then the play, then any summary. Chat and table news are passed over."""

    def __init__(self, room: Room, lines: list[str]) -> None:
        self.room, self.lines = room, lines
        heading = " ".join(lines[: room.heading_lines])
        self.hand = hand = RoomHand(room.name, structure_in(heading), uncalled_in_won=room.uncalled_in_won)
        if stakes := _STAKES.search(heading):
            hand.set_stakes(*stakes.groups())
        if _TOURNAMENT.search(heading):
            hand.rake = ZERO

    def read(self) -> RoomHand:
        if sum(bool(_DEAL.match(line)) for line in self.lines) > 1:
            raise ArenaError("it runs into another hand, whose first line isn't that of a known room")
        in_summary = understood = False
        for line in self.lines:
            if _SUMMARY.match(line):
                in_summary, understood = True, False
            elif in_summary:
                self._read_summary(line)
            else:
                understood = self._read_table(line) or self._read_play(line)
        if not (self.hand.has_result or understood):  # else its text just stops, in the middle of the play
            raise ArenaError(f"no line says who won in {self.room.name}'s usual words")
        return self.hand

    def _read_table(self, line: str) -> bool:
        hand = self.hand
        if hand.button is None and (button := _BUTTON.search(line)):
            hand.button = int(button[1] or button[2])
        elif not hand.posts and (seat := _SEAT.match(line)):
            hand.seat(int(seat[1]), seat[2], seat[3])
        elif dealt := _DEALT.match(line):
            hand.reveal(dealt["player"], _cards(dealt["cards"]))
        elif street := _STREET.match(line):
            hand.deal(_cards(street[1]))
        elif returned := _RETURNED.match(line):
            hand.returned[returned["player"]] += amount_in(returned["chips"])
        elif _TWO_BOARDS.match(line):
            raise ArenaError("its board is dealt twice, which Arena's rules don't allow")
        else:
            return bool(_DEAL.match(line))
        return True

    def _read_play(self, line: str) -> bool:
        for player in self._players_starting(line):
            rest = line[len(player) :]
            if rest.startswith(" cashed out the hand"):
                raise ArenaError(f"{player} cashed out, so the room didn't pay the pot by the rules")
            for kind, phrase in self.room.phrases.items():
                if said := re.match(self.room.after_name + phrase, rest):
                    self._take(kind, player, said.groupdict())
                    if _CAPPED.search(rest):
                        self.hand.play.append(Entry("cap", player))
                    return True
        return False

    def _players_starting(self, text: str) -> list[str]:
        """A name may hold any words, and be the start of another. The longest comes first."""
        return sorted(filter(text.startswith, self.hand.seats), key=len, reverse=True)

    def _take(self, kind: str, player: str, said: dict[str, str]) -> None:
        hand, chips = self.hand, amount_in(said.get("chips", "0"))
        if kind in _POSTS:
            hand.posts.append(Entry(kind, player, chips))
        elif kind == "won":
            hand.won[player] += chips
        elif kind == "returned":
            hand.returned[player] += chips
        elif kind == "show":
            hand.show(player, _cards(said["cards"]))
        elif kind == "muck":
            hand.mucked.add(player)
        else:
            hand.play.append(Entry(kind, player, chips))

    def _read_summary(self, line: str) -> None:
        hand = self.hand
        if total := _TOTAL.match(line):
            hand.pot = amount_in(total["chips"])
            hand.rake = sum(map(amount_in, _FEE.findall(line)), ZERO)
        elif rake := _RAKE.match(line):
            hand.rake = amount_in(rake["chips"])
        elif board := _BOARD.match(line):
            hand.summary_board = _cards(board["cards"])
        elif pot := _POT_WON.match(line):
            hand.pot = (hand.pot or ZERO) + amount_in(pot["chips"])
            for player, chips in _WINNER.findall(pot["winners"]):
                hand.won[player] += amount_in(chips)
        elif seat := re.match(r"Seat \d+: (.+)", line):
            for player in self._players_starting(seat[1])[:1]:
                self._read_seat_summary(player, seat[1][len(player) :].strip())

    def _read_seat_summary(self, player: str, words: str) -> None:
        hand = self.hand
        if end := _SEAT_END.match(words):
            hand.finishing[player] = amount_in(end["chips"])
            hand.summary_gains[player] = amount_in(end["gain"] or "0")
            hand.show(player, _cards(end["cards"] or ""))
        for chips in _SEAT_WON.findall(words):
            hand.summary_won[player] += amount_in(chips)
        if held := _SEAT_CARDS.search(words):
            tell = hand.show if held["verb"] == "showed" else hand.reveal
            tell(player, _cards(held["cards"]))
