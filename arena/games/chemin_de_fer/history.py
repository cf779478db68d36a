"""Writing down, restoring and telling a coup of chemin-de-fer."""

from collections.abc import Sequence
from typing import Any

from arena.cards.notation import spell
from arena.compiling.kernel import Record
from arena.games.banking.move_log import deal_again, transcript_of
from arena.games.chemin_de_fer.layout import BANKER, MOST_CARDS, NATURAL, PLAYER, ROLES
from arena.games.game import Knowledge, Transcript
from arena.games.scenes import Place, Scene, result_line, winners_first
from arena.games.table import NOBODY


def _cards(table: Record, role: int) -> list[int]:
    held = table["held"][role]
    return held["cards"][: held["count"]].tolist()


def _roles_by_seat(table: Record) -> tuple[int, int]:
    return (PLAYER, BANKER) if table["spot"]["banker"] else (BANKER, PLAYER)


def knowledge(table: Record, seat: int) -> Knowledge:
    if table["spot"]["to_act"] == NOBODY:
        return Knowledge([*_cards(table, PLAYER), *_cards(table, BANKER)])
    return Knowledge([*_cards(table, _roles_by_seat(table)[seat]), *_cards(table, PLAYER)[2:]])


def transcribe(table: Record) -> Transcript:
    player, banker = _cards(table, PLAYER), _cards(table, BANKER)
    dealt = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
    return transcript_of(table, {"cards": spell(dealt), "shoe": table["shoe"].tolist()})


def restore(table: Record, deal: dict[str, Any]) -> None:
    deal_again(table["deck"], deal["cards"], MOST_CARDS)
    table["shoe"] = deal.get("shoe", table["full_shoe"])
    table["until_cut_card"] = 1


def scene(table: Record) -> Scene:
    places = [
        Place(spell(_cards(table, role)), f"{ROLES[role]}, {table['held'][role]['total']}")
        for role in _roles_by_seat(table)
    ]
    stake = table["spot"]["stake"]
    return Scene(places, caption=f"Stake {stake:,}" if stake else "The banker names the stake")


def narrate(table: Record, names: Sequence[str]) -> list[str]:
    view = table["spot"]
    name = dict(zip(_roles_by_seat(table), names, strict=True))
    lines = [f"  {name[BANKER]} banks, for a stake of {view['stake']:,}"]
    for role in (PLAYER, BANKER):
        cards, total = _cards(table, role), table["held"][role]["total"]
        worth = f"a natural {total}" if len(cards) == 2 and total >= NATURAL else total
        drew = f", and draws {spell(cards[2:])}" if cards[2:] else ""
        lines.append(f"  {name[role]} has {spell(cards[:2])}{drew}: {worth}")
    return [*lines, result_line(winners_first(names, view["won"].tolist()))]
