"""What nbval cannot see: cells saved unrun, leftovers of one machine, and the parts that a chapter promises."""

import json
import re
from pathlib import Path

import nbformat
import pytest

from lsp_core.display.theme import CHART_MIME

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(ROOT.glob("notebooks/0[1-9]-*.ipynb"))
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/studies/*.ipynb")])
MACHINE_PATH = re.compile(r"(?<![\w.])/(?:home|Users|root|tmp|work|var|opt|usr|private)/|\b[A-Z]:\\\\\w|site-packages")


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def outputs(path):
    return [output for cell in code_cells(path) for output in cell.outputs]


def charts(path):
    return [output.data for output in outputs(path) if CHART_MIME in output.get("data", {})]


@each(NOTEBOOKS)
def test_it_is_valid_and_in_the_book(path):
    nbformat.validate(nbformat.read(path, 4))
    assert path.relative_to(ROOT).with_suffix("").as_posix() in (ROOT / "_toc.yml").read_text(encoding="utf-8")


@each(NOTEBOOKS)
def test_it_was_run_once_from_top_to_bottom(path):
    counts = [cell.execution_count for cell in code_cells(path)]
    assert counts == list(range(1, len(counts) + 1))


@each(NOTEBOOKS)
def test_no_output_holds_a_path_or_a_warning(path):
    for output in outputs(path):
        assert output.get("name") != "stderr", output.text
        data = {kind: value for kind, value in output.get("data", {}).items() if kind != "image/png"}
        assert not MACHINE_PATH.findall(json.dumps({**output, "data": data}))


@each(NOTEBOOKS)
def test_it_stores_no_timings_and_no_widget_state(path):
    assert "widgets" not in nbformat.read(path, 4).metadata
    assert not any("execution" in cell.metadata for cell in code_cells(path))


@each(NOTEBOOKS)
def test_only_a_widget_escapes_nbval(path):
    for cell in code_cells(path):
        if "nbval" in f"{cell.source} {cell.metadata.get('tags')}".lower():
            assert "review(" in cell.source


@each(NOTEBOOKS)
def test_each_chart_has_a_title_and_a_picture_for_github(path):
    for chart in charts(path):
        assert chart[CHART_MIME].get("title")
        assert chart["image/png"]


@each(CHAPTERS)
def test_a_chapter_has_charts_checks_and_solutions(path):
    cells = code_cells(path)
    solutions = [cell for cell in cells if "hide-cell" in cell.metadata.get("tags", [])]
    assert len(charts(path)) >= 2
    assert any("assert " in cell.source for cell in cells)
    assert len(solutions) >= 2
    assert all(cell.outputs for cell in solutions)
