"""Writing down, restoring and telling a round of pontoon."""

from collections.abc import Sequence
from typing import Any

from arena.cards.deck import stack_deck
from arena.cards.notation import parse_cards, spell
from arena.compiling.kernel import Record
from arena.games.actions import KIND_BITS, KIND_MASK
from arena.games.banking.move_log import logged_moves, transcript_of
from arena.games.banking.totals import TWENTY_ONE, best_total
from arena.games.game import Knowledge, Transcript
from arena.games.pontoon.actions import THROWS_CARD
from arena.games.pontoon.layout import PLAYING
from arena.games.scenes import Place, Scene, result_line, winners_first
from arena.games.table import NOBODY


def transcribe(table: Record) -> Transcript:
    deck = table["deck"]
    cards = spell(deck["cards"][: deck["dealt"]].tolist())
    return transcript_of(table, {"dealer": int(table["spot"]["dealer"]), "cards": cards})


def restore(table: Record, deal: dict[str, Any]) -> None:
    stack_deck(table["deck"], parse_cards(deal["cards"]))
    if deal["dealer"] not in range(table["spot"]["seats"]):
        raise ValueError(f"the dealer can't be seat {deal['dealer']!r:.20}")
    table["next_dealer"] = deal["dealer"]


def knowledge(table: Record, seat: int) -> Knowledge:
    """Players declare their busts, but for a double's, and their naturals in turn.

    At the end the dealer's cards are turned up, with every hand that could still win.
    """
    view, players = table["spot"], table["players"][: table["spot"]["seats"]]
    dealer, over = int(view["dealer"]), view["to_act"] == NOBODY
    order = [*range(dealer + 1, len(players)), *range(dealer + 1)]
    playing = not over and view["asked"] == PLAYING
    declared = [dealer] if players[dealer]["natural"] else order[: order.index(seat)] if playing else order
    cards, busts = [], []
    for other, player in enumerate(players):
        for hand in player["hands"][: player["hand_count"]]:
            bust = hand["hard"] > TWENTY_ONE
            if other == seat or (over and (other == dealer or not (bust or players[dealer]["natural"]))):
                cards += hand["cards"][: hand["count"]].tolist()
            busts.append(bool(bust and other != dealer and hand["bet"] == player["first_bet"]))
    return Knowledge(cards, (tuple(busts), tuple(bool(players[each]["natural"]) for each in declared)))


def _hands(player: Record) -> list[tuple[str, str]]:
    """The cards of each, and what they come to."""
    hands = []
    for hand in player["hands"][: player["hand_count"]]:
        total = best_total(int(hand["hard"]), bool(hand["has_ace"]))
        worth = "a natural" if player["natural"] else f"{total}, bust" if total > TWENTY_ONE else str(total)
        doubled = ", doubled" if hand["bet"] > player["first_bet"] else ""
        if hand["count"]:
            hands.append((spell(hand["cards"][: hand["count"]].tolist()), worth + doubled))
    return hands


def scene(table: Record) -> Scene:
    view, places = table["spot"], []
    for seat, player in enumerate(table["players"][: view["seats"]]):
        hands, deals = _hands(player), seat == view["dealer"]
        role = (
            "deals" if deals else f"bets {view['bets'][seat]:,}" if view["bets"][seat] else "has yet to bet"
        )
        note = "; ".join([role, *(worth for _, worth in hands)])
        out = bool(hands) and not (deals or player["natural"] or view["live_hands"][seat])
        places.append(Place(" | ".join(cards for cards, _ in hands), note, out=out))
    return Scene(places, caption=f"Round {view['hand'] + 1}")


def narrate(table: Record, names: Sequence[str]) -> list[str]:
    view, lines = table["spot"], []
    dealer, moves = int(view["dealer"]), logged_moves(table["log"])
    for seat in [*range(dealer + 1, len(names)), *range(dealer + 1)]:
        player = table["players"][seat]
        role = "deals" if seat == dealer else f"bets {player['first_bet']:,}"
        hands = " and ".join(f"{cards} ({worth})" for cards, worth in _hands(player))
        thrown = [
            action.code >> KIND_BITS
            for mover, action in moves
            if mover == seat and action.code & KIND_MASK == THROWS_CARD
        ]
        stacked = f", and throws in {spell(thrown)} first" if thrown else ""
        lines.append(
            f"  {names[seat]} {role}{', splits' if player['hand_count'] > 1 else ''}: {hands}{stacked}"
        )
    if table["next_dealer"] != dealer:
        lines.append(f"The deal passes to {names[table['next_dealer']]}")
    return [*lines, result_line(winners_first(names, view["won"].tolist()))]
