"""A study's charts. Colour follows the corrected verdict, which an interval alone would overstate."""

from collections.abc import Sequence

from arena.report import charts
from arena.report.charts import ACCENT, LOSS, MUTED, Spec, _name, _number
from arena.runs.storage.database import Row

_SMALL_POINTS = 30


def verdicts(rows: Sequence[Row], unit: str) -> Spec:
    spec = charts.intervals(rows, unit)
    for shown, row in zip(spec["data"]["values"], rows, strict=False):
        shown["colour"] = {"better": ACCENT, "worse": LOSS}.get(row["verdict"], MUTED)
    for layer in spec["layer"][:2]:
        layer["encoding"]["color"] = {"field": "colour", "type": "nominal", "scale": None}
    return spec


def curves(rows: Sequence[Row], names: Sequence[str], unit: str) -> Spec:
    colour = _name("name", scale={"domain": names, "scheme": "tableau10"})
    colour["legend"] = {"columns": 1, "labelLimit": 600, "symbolOpacity": 1}
    return _bands(
        _points(rows, names, charts.MAX_POINTS), 320, colour, _number("low", unit, scale={"zero": False})
    )


def curves_apart(rows: Sequence[Row], baseline: str, names: Sequence[str]) -> dict[str, Spec]:
    """All on one scale."""
    points = {name: _points(rows, [name], _SMALL_POINTS) for name in (baseline, *names)}
    ends = [row[key] for own in points.values() for row in own for key in ("low", "mean", "high")]
    known = [each for each in ends if each is not None]
    y = _number("low", scale={"domain": [min(known), max(known)], "zero": False})
    return {
        name: _bands(
            [*points[baseline], *points[name]],
            110,
            _name("name", scale={"domain": [baseline, name], "range": [MUTED, ACCENT]}, legend=None),
            y,
        )
        for name in names
    }


def _points(rows: Sequence[Row], names: Sequence[str], most: int) -> list[Row]:
    return [
        {key: row[key] for key in ("name", "evening", "hands", "mean", "low", "high")}
        for name in names
        for row in charts.thinned([row for row in rows if row["name"] == name], "evening", most)
    ]


def _bands(rows: Sequence[Row], height: int, colour: Spec, y: Spec) -> Spec:
    """Over hands, since an evening may cost one variant far more than another."""
    has_a_lone_point = any(row["evening"] == 1 for row in _last_points(rows))
    return charts.bands(rows, height, colour, y, "hands played", "evening", has_a_lone_point)


def _last_points(rows: Sequence[Row]) -> list[Row]:
    return list({row["name"]: row for row in rows}.values())
