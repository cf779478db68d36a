"""Lays out the ancestry of an evolution's last pool."""

import json
from collections.abc import Iterable

from arena.runs.storage.database import Row

MAX_PEOPLE = 400


def ancestry(newest_first: Iterable[Row], living: set[str], champion: str) -> tuple[list[Row], list[Row]]:
    """The genomes, each with a lane, and the links to their parents, as far back as there is room for."""
    found: dict[int, Row] = {}
    wanted: set[int] = set()
    line: set[int] = set()
    living = set(sorted(living)[: MAX_PEOPLE // 4]) | {champion}
    for row in newest_first:
        number, is_champion = row["number"], row["name"] == champion
        if number in wanted or row["name"] in living:
            parents = json.loads(row["parents"])
            to_champion = is_champion or number in line
            found[number] = {
                "name": row["name"],
                "born": row["born"],
                "parents": parents,
                "is_champion": is_champion,
                "to_champion": to_champion,
            }
            wanted = (wanted | set(parents)) - {number}
            line.update(parents[:1] if to_champion else ())
            living.discard(row["name"])
        if len(found) == MAX_PEOPLE or not (wanted or living):
            break
    _give_lanes(found)
    links = [
        person
        | {
            "parent_born": found[parent]["born"],
            "parent_lane": found[parent]["lane"],
            "to_champion": person["to_champion"] and not place,
        }
        for person in found.values()
        for place, parent in enumerate(person["parents"])
        if parent in found
    ]
    return list(found.values()), sorted(links, key=lambda link: link["to_champion"])


def _give_lanes(found: dict[int, Row]) -> None:
    """Each line that ends gets a lane, and a first parent lies amid its children."""
    children: dict[int | None, list[int]] = {}
    for number, person in sorted(found.items()):
        parent = next(iter(person["parents"]), None)
        children.setdefault(parent if parent in found else None, []).append(number)
    lanes, waiting = 0, list(children.get(None, ()))
    while waiting:
        number = waiting.pop()
        waiting += children.get(number, ())
        if number not in children:
            lanes += 1
            found[number]["lane"] = lanes
    for number in sorted(found, reverse=True):  # children are numbered after their parents
        if own := children.get(number):
            found[number]["lane"] = sum(found[child]["lane"] for child in own) / len(own)
