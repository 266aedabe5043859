"""The one look of every chart, and a way to store charts in a notebook that needs no network."""

import base64
import textwrap
from typing import Any

import altair as alt

NAME = "lsp"
CHART_MIME = "application/vnd.vegalite.v5+json"
VEGA_LITE = "5.21"  # the last of the version that JupyterLab draws
TITLE_CHARACTERS = 64

# Okabe and Ito's colours, which readers with any common colour blindness tell apart; grey replaces their black.
PALETTE = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8C8C8C", "#F0E442"]
BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY, YELLOW = PALETTE
# On a dark page, book.css repaints exactly these two.
INK, GRID = "#30343b", "#dfe2e6"

# Between U+2068 and U+2069 a label takes the direction of its own script, so mixed Arabic and Latin stay in order.
ISOLATED_LABEL = "'\u2068' + datum.label + '\u2069'"


def theme() -> Any:
    """The Vega-Lite settings of every chart."""
    text = {"labelColor": INK, "titleColor": INK, "labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"}
    config = {
        "font": "DejaVu Sans, Segoe UI, Helvetica, Arial, sans-serif",
        "background": "white",
        "padding": 8,
        "view": {"continuousWidth": 440, "continuousHeight": 260, "step": 20, "stroke": None},
        "title": {"anchor": "start", "color": INK, "subtitleColor": INK, "fontSize": 13, "offset": 10},
        "axis": {**text, "gridColor": GRID, "domainColor": GREY, "tickColor": GREY, "labelLimit": 220},
        "axisDiscrete": {"labelExpr": ISOLATED_LABEL, "ticks": False, "labelPadding": 6},
        "axisX": {"labelAngle": 0},
        "legend": {**text, "orient": "bottom", "columns": 4, "labelLimit": 220, "symbolOpacity": 1},
        "header": text,
        "range": {"category": PALETTE, "heatmap": {"scheme": "blues"}, "ramp": {"scheme": "blues"}},
        "mark": {"color": BLUE, "tooltip": True},
        "point": {"filled": True, "size": 60},
        "rule": {"color": GREY},
        "text": {"color": INK},
    }
    return {"config": config}


def chart_bundle(spec: dict[str, Any], **_: Any) -> Any:
    """A chart as a notebook stores it: Vega-Lite for JupyterLab and the book, a picture for GitHub."""
    import vl_convert

    spec = {**spec, "$schema": "https://vega.github.io/schema/vega-lite/v5.json"}
    if isinstance(spec.get("title"), str):
        spec["title"] = {"text": spec["title"]}
    title = spec.get("title", {}).get("text", "Chart")
    if "title" in spec and isinstance(title, str):
        spec["title"] = {**spec["title"], "text": textwrap.wrap(title, TITLE_CHARACTERS)}
    if "datasets" in spec and not any(spec["datasets"].values()):
        spec["config"] = {**spec.get("config", {}), "legend": {"disable": True}}  # an empty legend cannot be drawn
    picture = vl_convert.vegalite_to_png(spec, vl_version=VEGA_LITE)
    return {CHART_MIME: spec, "image/png": base64.b64encode(picture).decode(), "text/plain": str(title)}


def enable() -> None:
    """Give every Altair chart the project's theme, and draw it with no network.

    The ready charts call this themselves. A theme or a renderer that you have chosen stays as it is.
    """
    alt.theme.register(NAME, enable=alt.theme.active == "default")(theme)
    alt.renderers.register(NAME, chart_bundle)
    if alt.renderers.active == "default":
        alt.renderers.enable(NAME)
