"""Writing down, restoring and telling a round of blackjack."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from arena.cards.deck import lay_deck, rest_of_pack
from arena.cards.notation import parse_cards, spell
from arena.compiling.kernel import Record
from arena.games.actions import Action
from arena.games.banking.actions import BETS, SITS_OUT, bet
from arena.games.banking.totals import TWENTY_ONE, best_total
from arena.games.blackjack.layout import SEAT_SHIFT, TENTHS, UNLIMITED
from arena.games.blackjack.naming import money
from arena.games.game import Knowledge, Transcript
from arena.games.scenes import FACE_DOWN, Ending, Place, Scene, result_line
from arena.games.table import NOBODY


def transcribe(table: Record) -> Transcript:
    view = table["spot"]
    seats = int(view["seats"])
    deal: dict[str, Any] = {"cards": spell(_cards_drawn(table))}
    if _has_bankrolls(table):
        deal["bankrolls"] = (table["boxes"]["funds"][:seats] / TENTHS).tolist()
    actions = [
        (seat, bet(int(view["bets"][seat])) if kind == BETS else Action(kind))
        for seat, kind in _actions(table)
    ]
    return Transcript(int(view["hand"]), deal, actions, view["won"][:seats].tolist())


def _cards_drawn(table: Record) -> list[int]:
    """In the order that they left the shoe, where a hole card is the last of the deal."""
    view = table["spot"]
    cards = view["moves"][: view["move_count"]].tolist()
    if view["peek"]:
        cards.insert(2 * table["bettors"] + 1, cards.pop(table["hole_shown_at"]))
    return cards


def knowledge(table: Record, seat: int) -> Knowledge:
    """Every card on the felt is face up, but for the hole card, which isn't in the dealer's hand yet."""
    hands = [hand for each in range(table["spot"]["seats"]) for hand in _hands(table, each)]
    return Knowledge(
        [card for hand in (*hands, table["dealer"], table["bystander"]) for card in _cards(hand)]
    )


def restore(table: Record, deal: dict[str, Any]) -> None:
    deck, seats = table["deck"], int(table["spot"]["seats"])
    cards = [int(card) for word in deal["cards"].split() for card in parse_cards(word)]
    pack = deck["pack"][: deck["size"]].tolist()
    # A round that uses every card goes on into a second pack.
    if Counter(cards[: len(pack)]) - Counter(pack) or not {*pack} >= {*cards}:
        raise ValueError("its cards aren't all in the shoe")
    lay_deck(deck, [*cards, *rest_of_pack(pack, cards)])
    if "bankrolls" in deal:
        funds = [round(bankroll * TENTHS) for bankroll in deal["bankrolls"]]
        if len(funds) != seats or max(funds) < table["spot"]["min_bet"] * TENTHS:
            raise ValueError("its bankrolls don't fit the table")
        table["boxes"]["funds"][:seats] = funds


def scene(table: Record) -> Scene:
    view, dealer = table["spot"], table["dealer"]
    hidden = view["peek"] and dealer["card_count"] == 1 and view["to_act"] != NOBODY
    middle = spell(_cards(dealer)) + (f" {FACE_DOWN}" if hidden else "")
    caption = f"The dealer {'has' if view['to_act'] == NOBODY else 'shows'} {_total(dealer)}"
    return Scene(
        [_place(table, seat) for seat in range(view["seats"])], middle, caption if middle else "Bets"
    )


def _place(table: Record, seat: int) -> Place:
    box, hands = table["boxes"][seat], _hands(table, seat)
    notes = [" | ".join(_standing(hand) for hand in hands if hand["card_count"])]
    notes.append(f"bet {money(box['staked'])}" if hands else "no bet")
    notes.append(f"{money(box['funds'])} chips" if _has_bankrolls(table) else "")
    out = not table["spot"]["dealt"] >> seat & 1 or (seat, SITS_OUT) in _actions(table)
    return Place(" | ".join(spell(_cards(hand)) for hand in hands), ", ".join(filter(None, notes)), out=out)


def narrate(table: Record, names: Sequence[str]) -> list[str]:
    view, dealer = table["spot"], table["dealer"]
    seats = [seat for seat in range(view["seats"]) if view["dealt"] >> seat & 1]
    width = max(len(names[seat]) for seat in seats)
    lines = [f"The dealer shows {spell(_cards(dealer)[:1])}"]
    for seat in seats:
        told = ", ".join(
            f"bets {view['bets'][seat]:,}" if kind == BETS else _verb(kind)
            for actor, kind in _actions(table)
            if actor == seat
        )
        hands = " | ".join(f"{spell(_cards(hand))} ({_standing(hand)})" for hand in _hands(table, seat))
        lines.append(f"  {names[seat]:{width}}  {told}{f': {hands}' if hands else ''}")
    lines.append(Ending(f"The dealer has {spell(_cards(dealer))} ({_standing(dealer)})"))
    gains = [(names[seat], view["won"][seat]) for seat in seats]
    return [*lines, result_line(gains, lambda won: money(won, "+"))]


def _verb(kind: int) -> str:
    return "sits out" if kind == SITS_OUT else f"{Action(kind)!r}s".lower()


def _has_bankrolls(table: Record) -> bool:
    return bool(table["boxes"]["funds"][0] < UNLIMITED // 2)


def _actions(table: Record) -> list[tuple[int, int]]:
    view = table["spot"]
    return [divmod(action, 1 << SEAT_SHIFT) for action in view["actions"][: view["action_count"]].tolist()]


def _hands(table: Record, seat: int) -> list[Record]:
    box = table["boxes"][seat]
    return list(box["hands"][: box["hand_count"]])


def _cards(hand: Record) -> list[int]:
    return hand["cards"][: hand["card_count"]].tolist()


def _total(hand: Record) -> int:
    return best_total(int(hand["hard"]), bool(hand["has_ace"]))


def _standing(hand: Record) -> str:
    return f"{_total(hand)}{', bust' if hand['hard'] > TWENTY_ONE else ''}"
