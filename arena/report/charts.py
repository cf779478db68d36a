"""Vega-Lite charts of a run's tables. Each draws a bounded number of rows, which bounds a report's size."""

import json
from collections.abc import Sequence
from typing import Any

from arena.runs.storage.database import Row

Spec = dict[str, Any]

MAX_BARS, MAX_LINES, MAX_GRID, MAX_GENES, MAX_POINTS = 40, 10, 24, 48, 100
ACCENT, MUTED, LOSS = "#27906b", "#8a949b", "#c8553d"
"""They show on both a light and a dark page."""

_LOOK = {
    "font": "system-ui, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelFontSize": 12,
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "gridColor": "#eceee9",
        "labelLimit": {"expr": "min(170, windowSize()[0] / 4)"},
    },
    "legend": {
        "orient": "bottom",
        "labelFontSize": 12,
        "columns": {"expr": "max(floor(width / 130), 2)"},
        "title": None,
    },
    "background": None,
}


def _chart(rows: Sequence[Row], height: Any, **spec: Any) -> Spec:
    return {"data": {"values": list(rows)}, "width": "container", "height": height, "config": _LOOK, **spec}


def _number(field: str, title: str | None = None, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def _name(field: str, **more: Any) -> Spec:
    return {"field": field, "type": "nominal", "title": None, "sort": None, **more}


def _tips(*fields: str) -> list[Spec]:
    return [
        {"field": field} if field in ("name", "other") else {"field": field, "format": ",.4~r"}
        for field in fields
    ]


def _zero(axis: str) -> Spec:
    return {
        "mark": {"type": "rule", "color": MUTED},
        "encoding": {axis: {"datum": 0}},
        "data": {"values": [{}]},
    }


def thinned(rows: Sequence[Row], key: str, most: int = MAX_POINTS) -> list[Row]:
    """The rows at evenly spaced values of one column, the last among them."""
    values = sorted({row[key] for row in rows})
    kept = set(values[::-1][:: -(-len(values) // most) or 1])
    return [row for row in rows if row[key] in kept]


def _cut_to(most: int, count: int) -> Spec:
    return {"title": f"The first {most} of {count:,}"} if count > most else {}


def intervals(rows: Sequence[Row], unit: str, champion: str | None = None) -> Spec:
    known = [row for row in rows if row["mean"] is not None]
    shown = [
        {key: row[key] for key in ("mean", "low", "high")}
        | {"name": f"{champion} (champion)" if row["name"] == champion else row["name"]}
        for place, row in enumerate(known)
        if place < MAX_BARS or row["name"] == champion
    ]
    colour = {
        "condition": [{"test": "datum.low > 0", "value": ACCENT}, {"test": "datum.high < 0", "value": LOSS}],
        "value": MUTED,
    }
    common = {
        "y": _name("name", axis={"grid": True, "ticks": False, "domain": False}),
        "color": colour,
        "tooltip": _tips("name", "mean", "low", "high"),
    }
    bars = {
        "mark": {"type": "rule", "strokeWidth": 3, "opacity": 0.6},
        "encoding": {**common, "x": _number("low", unit, axis={"tickCount": 7}), "x2": {"field": "high"}},
    }
    dots = {
        "mark": {"type": "circle", "size": 70, "opacity": 1},
        "encoding": {**common, "x": _number("mean", unit)},
    }
    return _chart(shown, 24 * len(shown), layer=[bars, dots, _zero("x")], **_cut_to(MAX_BARS, len(known)))


def heat_map(pairs: Sequence[Row], everyone: Sequence[str], unit: str) -> Spec:
    """Each pair says whether it is `clear`. One that isn't has no colour, and a question mark."""
    names = everyone[:MAX_GRID]
    shown = [
        {key: row[key] for key in ("name", "other", "mean", "low", "high", "clear")}
        for row in pairs
        if row["mean"] is not None and row["name"] in names and row["other"] in names
    ]
    reach = max((abs(row["mean"]) for row in shown), default=0) or 1
    place = {
        "y": _name("name", scale={"domain": names}),
        "x": _name(
            "other",
            scale={"domain": names},
            axis={"orient": "top", "labelAngle": 35 if len(names) <= 8 else 90},
        ),
    }
    for row in shown:
        row["shade"] = row["mean"] * row["clear"]
        row["figure"] = format(row["mean"], "+,.0f" if reach > 20 else "+.1f") + ("" if row["clear"] else "?")
    scale = {"range": [LOSS, "#f7f7f2", ACCENT], "domain": [-reach, 0, reach], "interpolate": "rgb"}
    cells = {
        "mark": {"type": "rect", "stroke": "white", "fillOpacity": 0.7},
        "encoding": {**place, "color": _number("shade", scale=scale, legend=None)},
    }
    figures = {
        "mark": {"type": "text", "fontSize": {"expr": f"min(width / {len(names)} / 3.4, 12)"}},
        "encoding": {**place, "text": {"field": "figure"}},
    }
    title = ". ".join([f"In {unit}; ? is unclear", *_cut_to(MAX_GRID, len(everyone)).values()])
    return _chart(shown, min(34, 560 // len(names)) * len(names), layer=[cells, figures], title=title)


def lines(rows: Sequence[Row], x: str, y: str, names: Sequence[str], x_title: str, y_title: str) -> Spec:
    """A line for each of the first few names."""
    names = names[:MAX_LINES]
    shown = [
        {key: row[key] for key in ("name", x, y)}
        for row in rows
        if row["name"] in names and row[y] is not None
    ]
    ticks = min(6, max(len({row[x] for row in shown}) - 1, 1)) if shown else 6
    encoding = {
        "x": _number(
            x, x_title, axis={"format": "~s", "tickCount": ticks, "tickMinStep": 1}, scale={"nice": False}
        ),
        "y": _number(y, y_title),
        "color": _name("name", scale={"domain": names, "scheme": "tableau10"}),
        "tooltip": _tips("name", x, y),
    }
    mark = {"type": "line", "point": len(shown) <= 12 * len(names)}
    return _chart(shown, 300, layer=[{"mark": mark, "encoding": encoding}, _zero("y")])


def band(
    rows: Sequence[Row],
    middle: str,
    title: str | None,
    height: int,
    zero: bool = False,
    options: Sequence[str] = (),
) -> Spec:
    """A line over the evenings, between each row's low and high. `options` name the values 0, 1 and so on."""
    y: Spec = {"scale": {"zero": zero}}
    if options:
        labels = {
            "values": list(range(len(options))),
            "labelExpr": f"{json.dumps(list(options))}[datum.value]",
        }
        y = {"scale": {"domain": [0, len(options) - 1]}, "axis": labels}
    axis = {"tickCount": 3, "labelSeparation": 12, "labelOverlap": True}
    x = _number("evening", "evening", axis=axis, scale={"nice": False})
    area = {
        "mark": {"type": "area", "opacity": 0.2, "color": ACCENT},
        "encoding": {"x": x, "y": _number("low", title, **y), "y2": {"field": "high"}},
    }
    line = {
        "mark": {"type": "line", "color": ACCENT, "point": len(rows) < 2},
        "encoding": {"x": x, "y": _number(middle, title), "tooltip": _tips("evening", middle)},
    }
    shown = [
        {key: row[key] for key in ("evening", "low", middle, "high")} for row in thinned(rows, "evening")
    ]
    return _chart(shown, height, layer=[area, line])


def bands(
    rows: Sequence[Row], height: int, colour: Spec, y: Spec, x_title: str, tip: str, dots: bool
) -> Spec:
    """A line with its interval for each name, over the column `hands`."""
    axis = {"format": "~s", "tickCount": 5, "labelSeparation": 12, "labelOverlap": True}
    common = {"x": _number("hands", x_title, axis=axis, scale={"nice": False}), "color": colour}
    area = {
        "mark": {"type": "area", "opacity": 0.18},
        "encoding": {**common, "y": y, "y2": {"field": "high"}},
    }
    line = {
        "mark": {"type": "line", "point": dots},
        "encoding": {**common, "y": y | {"field": "mean"}, "tooltip": _tips("name", tip, "mean")},
    }
    return _chart(rows, height, layer=[area, line])


def learning_curves(rows: Sequence[Row], names: Sequence[str], unit: str) -> Spec:
    """Each stretch of the sitting is drawn at its middle."""
    shown = [
        {key: row[key] for key in ("name", "mean", "low", "high")}
        | {"hands": (row["first_hand"] + row["last_hand"]) / 2}
        for row in rows
        if row["name"] in names[:MAX_LINES]
    ]
    colour = _name("name", scale={"domain": names[:MAX_LINES], "scheme": "tableau10"})
    chart = bands(shown, 280, colour, _number("low", unit), "hand of the sitting", "hands", True)
    return chart | _cut_to(MAX_LINES, len(names))


def progress(rows: Sequence[Row], title: str) -> Spec:
    """The pools as a band, and the leaders as points with bars."""
    x = _number("evening", "evening", axis={"tickCount": 5, "labelOverlap": True}, scale={"nice": False})
    scale = {"domain": ["the pool", "its leader"], "range": [ACCENT, MUTED]}

    def layer(mark: Spec, name: str, low: str, high: str | None = None) -> Spec:
        encoding = {"x": x, "y": _number(low, title), "color": {"datum": name, "scale": scale}}
        more = {"y2": {"field": high}} if high else {"tooltip": _tips("evening", low)}
        return {"mark": mark, "encoding": encoding | more}

    layers = [
        layer({"type": "line"}, "the pool", "pool_mean"),
        layer({"type": "area", "fillOpacity": 0.2}, "the pool", "pool_low", "pool_high"),
        layer({"type": "rule"}, "its leader", "low", "high"),
        layer({"type": "circle", "size": 45, "opacity": 1}, "its leader", "mean"),
    ]
    return _chart(rows, 240, layer=layers)


def past_grid(rows: Sequence[Row]) -> Spec:
    """Leaders by pools. The shades are logarithmic, since the first pools may lose far more than the rest."""
    evenings = len({row["evening"] for row in rows})
    reach = max(abs(row["mean"]) for row in rows) or 1
    axis = {"format": ",d", "labelAngle": 0, "ticks": False, "domain": False, "labelOverlap": True}
    place = {
        "y": {"field": "evening", "type": "ordinal", "title": "the leader of evening", "axis": axis},
        "x": {
            "field": "pool",
            "type": "ordinal",
            "title": "the pool of evening",
            "axis": axis | {"orient": "top"},
        },
    }
    colours = {"range": [LOSS, "#f7f7f2", ACCENT], "domain": [-reach, 0, reach], "interpolate": "rgb"}
    shade = _number("shade", scale=colours | {"type": "symlog", "constant": reach / 100}, legend=None)
    cells = {
        "mark": {"type": "rect", "stroke": "white", "fillOpacity": 0.65},
        "encoding": {**place, "color": shade, "tooltip": _tips("evening", "pool", "mean", "low", "high")},
    }
    figures = {
        "mark": {"type": "text", "fontSize": {"expr": f"min(width / {evenings} / 3.8, 12)"}},
        "encoding": {**place, "text": _number("mean", format="+,.0f" if reach > 20 else "+.1f")},
    }
    shown = [row | {"shade": 0 if row["verdict"] == "unclear" else row["mean"]} for row in rows]
    return _chart(shown, 32 * evenings, layer=[cells, figures])


def family_tree(people: Sequence[Row], links: Sequence[Row]) -> Spec:
    colour = {"condition": {"test": "datum.to_champion", "value": ACCENT}, "value": "#b9c0c4"}
    place = {
        "x": _number(
            "born",
            "born on evening",
            scale={"zero": False, "nice": False},
            axis={"format": ",d", "tickMinStep": 1},
        ),
        "y": _number("lane", axis=None),
        "color": colour,
    }
    edges = {
        "data": {"values": list(links)},
        "mark": {"type": "rule", "strokeWidth": 1.4},
        "encoding": {**place, "x2": {"field": "parent_born"}, "y2": {"field": "parent_lane"}},
    }
    size = {"condition": {"test": "datum.is_champion", "value": 180}, "value": 28}
    nodes = {
        "mark": {"type": "circle", "opacity": 1},
        "encoding": {**place, "size": size, "tooltip": _tips("name", "born")},
    }
    return _chart(people, 340, layer=[edges, nodes])


def convergence(rows: Sequence[Row], work: str, unit: str) -> Spec:
    """A line for each name, with both axes logarithmic."""
    encoding = {
        "x": _number(
            "work", work, scale={"type": "log", "nice": False}, axis={"format": "~s", "tickCount": 5}
        ),
        "y": _number("distance", unit, scale={"type": "log"}, axis={"format": "~g", "tickCount": 5}),
        "color": _name("name", scale={"scheme": "tableau10"}, legend={"columns": 1, "labelLimit": 600}),
        "tooltip": _tips("name", "work", "distance"),
    }
    shown = [row for row in rows if row["distance"] > 0]
    return _chart(shown, 300, mark={"type": "line", "point": len(shown) < 3}, encoding=encoding)


def scatter(points: Sequence[Row], x_title: str, y_title: str, height: int) -> Spec:
    """Points with an interval on each axis. The first is ringed, and the dominated are grey."""
    scale = {"zero": False, "padding": 14}
    place = {
        "x": _number("x_mean", x_title, scale=scale, axis={"tickCount": 6}),
        "y": _number("y_mean", y_title, scale=scale, axis={"tickCount": 6}),
        "color": {"condition": {"test": "datum.dominated", "value": MUTED}, "value": ACCENT},
    }
    bars = [
        {
            "mark": {"type": "rule", "opacity": 0.5},
            "encoding": place
            | {axis: place[axis] | {"field": f"{axis}_low"}, f"{axis}2": {"field": f"{axis}_high"}},
        }
        for axis in "xy"
    ]
    tips = [{"field": "name"}, {"field": "file"}]
    dots = {"mark": {"type": "circle", "size": 60, "opacity": 1}, "encoding": place | {"tooltip": tips}}
    ring = {"mark": {"type": "point", "size": 260}, "encoding": place, "data": {"values": [points[0]]}}
    return _chart(points, height, layer=[*bars, ring, dots])
