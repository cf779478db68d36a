"""Reads iPoker's XML, a game at a time."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from xml.etree import ElementTree

from arena.errors import ArenaError
from arena.interop.phh.tables import Fields, Unparsed, cut_before, require_short
from arena.interop.rooms.ledger import ZERO, Entry, RoomHand, amount_in, structure_in

IPOKER_TAG = re.compile(r"\s*(?:<[^<>]*>\s*){0,3}<(?:session sessioncode|game gamecode)=")
_START = re.compile(r"(?=<(?:session|game)[ >])")
_POSTS = {"1": "small", "2": "big_and_dead", "15": "ante"}
_ACTIONS = {"0": "fold", "3": "call", "4": "check", "5": "bet", "6": "bet", "7": "all_in", "23": "raise_to"}
_SITTING_OUT_OR_IN = ("8", "9")
_UNCALLED_IN_WON = {"false": True, "true": False}
"""By the session's uncalled_bet_enabled."""


def ipoker_hands(lines: Iterable[str]) -> Iterator[Unparsed]:
    """They are numbered from 1. A file may hold several sessions, and be all on one line."""
    session, count = "", 0
    for part in cut_before(_START, (piece for line in lines for piece in _START.split(line))):
        text = "\n".join(part)
        if text.startswith("<game"):
            count += 1
            yield str(count), partial(_fields, session, text)
        else:
            session = text


def _setting(session: str, tag: str) -> str:
    found = re.search(rf"<{tag}>([^<]*)<", session)
    return found[1].strip() if found else ""


def _fields(session: str, text: str) -> Fields:
    require_short(text)
    game_type = _setting(session, "gametype") or "Holdem NL"  # a game cut from its session names none
    hand = RoomHand("iPoker", structure_in(game_type))
    hand.uncalled_in_won = _UNCALLED_IN_WON.get(_setting(session, "uncalled_bet_enabled"))
    if _setting(session, "tournamentname"):
        hand.rake = ZERO
    elif stakes := re.search(r"(\S*\d\S*)/(\S*\d\S*)", game_type):
        hand.set_stakes(*stakes.groups())
    try:
        game = ElementTree.fromstring("".join(text.partition("</game>")[:2]))
        _read_players(hand, game)
        for street in sorted(game.iter("round"), key=_number):
            _read_round(hand, street)
    except KeyError as error:
        raise ArenaError(f"one of its tags has no {error}") from None
    except (ElementTree.ParseError, ValueError) as error:
        raise ArenaError(f"it isn't iPoker's XML: {error}") from None
    return hand.fields()


def _number(element: ElementTree.Element) -> int:
    return int(element.attrib["no"])


def _read_players(hand: RoomHand, game: ElementTree.Element) -> None:
    for player in game.iter("player"):
        name, seat = player.attrib["name"], int(player.attrib["seat"])
        hand.seat(seat, name, player.attrib["chips"])
        hand.won[name] = amount_in(player.get("win") or "0")
        if player.get("dealer") == "1":
            hand.button = seat


def _read_round(hand: RoomHand, street: ElementTree.Element) -> None:
    for element in street.iter("cards"):
        # The suit comes first, and X is a card that wasn't seen.
        words = [word for word in (element.text or "").replace("10", "T").split() if word.upper() != "X"]
        cards = [word[1:].upper() + word[0].lower() for word in words]
        if element.attrib["type"] == "Pocket":
            hand.show(element.attrib["player"], cards)
        else:
            hand.deal(cards)
    for action in sorted(street.iter("action"), key=_number):  # they may be listed by player
        code, player = action.attrib["type"], action.attrib["player"]
        chips = amount_in(action.get("sum") or "0")
        if code in _POSTS:
            hand.posts.append(Entry(_POSTS[code], player, chips))
        elif code in _ACTIONS:
            hand.play.append(Entry(_ACTIONS[code], player, chips))
        elif code not in _SITTING_OUT_OR_IN:
            raise ArenaError(f"it has an action of type {code[:10]}, which isn't known")
