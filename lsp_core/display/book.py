"""The book's Sphinx extension: draws the notebooks' charts from one local script, on the pages that have any."""

import json
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes

from lsp_core.display.theme import CHART_MIME, VEGA_LITE

CHART_CLASS = "lsp-chart"


class ChartRenderer:
    """MyST-NB finds this by its entry point. It acts only in a book whose settings ask for `CHART_MIME`."""

    @staticmethod
    def handle_mime(renderer: Any, data: Any, inline: bool) -> list[nodes.Element] | None:
        if data.mime_type != CHART_MIME:
            return None
        spec = escape(json.dumps(data.content, ensure_ascii=False, separators=(",", ":")))
        html = f'<div class="{CHART_CLASS} mathjax_ignore" data-spec="{spec}"></div>'
        return [nodes.raw(text=html, format="html")]


def write_vega(app: Any) -> None:
    import vl_convert

    script = Path(app.outdir) / "_static" / "vega.js"
    if not script.exists():
        script.parent.mkdir(parents=True, exist_ok=True)
        # Outside a function, the bundle's short names clash with the theme's scripts and every chart stays blank.
        bundle = vl_convert.javascript_bundle(vl_version=VEGA_LITE)  # type: ignore[call-arg]
        script.write_text(f"(function () {{\n{bundle}\n}})();\n", encoding="utf-8")


def choose_scripts(app: Any, name: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if CHART_CLASS in context.get("body", ""):
        app.add_js_file("vega.js", loading_method="defer")
        app.add_js_file("charts.js", loading_method="defer")
    # Jupyter Book always loads Thebe, which runs cells on a remote server. Unused, it still logs an error.
    scripts = context["script_files"]
    scripts[:] = [script for script in scripts if "thebe" not in f"{script.filename}{script.attributes}".lower()]


def setup(app: Any) -> dict[str, bool]:
    app.connect("builder-inited", write_vega)
    app.connect("html-page-context", choose_scripts)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
