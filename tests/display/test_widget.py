"""The widget's answers to its page, and then the page itself, in JupyterLab."""

import json
import os
import signal

import pytest
from playwright.sync_api import expect

import lsp_core as lsp
from lsp_core.terms.decision_file import read_decisions
from tests.display.browsing import browser_page, jupyter_lab, run_all, run_notebook
from tests.terms.tagged import WIND, tagged

MARKUP = "<img/src=x/onerror=window.ran=1>&amp;$x$"
ARABIC = [["قياس CO2 في الهواء ."]]


@pytest.fixture
def widget(tmp_path):
    corpus = tagged(WIND)
    return lsp.review(lsp.extract_terms(corpus, measure="frequency"), corpus, tmp_path / "decisions.csv")


def ask(widget, **request):
    usual = {"view": "v", "number": 1, "current": None, "chosen": [], "lines": 50}
    return widget.answer(usual | {"tab": "undecided", "query": "", "keep": [], "more": 50} | request)


def names(answer):
    return [row["term"] for row in answer["rows"]]


def name(term):
    return json.dumps([term.lower(), term])


def test_the_list_starts_in_the_order_of_the_table(widget):
    answer = ask(widget, more=5)
    assert names(answer) == widget.terms["term"][:5].tolist()
    assert answer["more"]
    assert answer["detail"]["term"] == names(answer)[0]


def test_a_decision_ranks_the_rest_again_and_leaves_the_rows_above(widget):
    before = names(ask(widget))
    kept = [name("farm"), name("rotor blade")]
    answer = ask(widget, action="accept", id=kept[1], current=kept[1], keep=kept, advance=True)
    assert names(answer)[:2] == ["farm", "rotor blade"]
    assert answer["current"] == answer["rows"][2]["id"]
    assert names(answer)[2:].index("blades") < [one for one in before if one not in names(answer)[:2]].index("blades")
    assert answer["counts"] == {"undecided": len(before) - 1, "accepted": 1, "rejected": 0}
    assert names(ask(widget, tab="accepted")) == ["rotor blade"]


def test_a_search_ignores_case_and_accents_and_puts_the_exact_term_first(widget):
    assert names(ask(widget, query=" WÍNDMILL"))[0] == "windmill"
    assert names(ask(widget, query="offshore wind"))[0] == "offshore wind"
    widget.edit("tower", translation="torre")
    assert names(ask(widget, query="torr")) == ["tower"]
    assert (ask(widget, query="tower")["addable"], ask(widget, query="yaw")["addable"]) == (False, True)


def test_the_acronym_is_the_first_term_offered_for_a_join(widget):
    assert names(ask(widget, tab="all", like=name("tip speed ratio")))[0] == "TSR"


def test_undo_shows_both_terms_of_a_join_again(widget):
    widget.join("tower", "farm")
    assert names(ask(widget, action="undo", keep=[name("rotor"), name("tower")], more=0)) == ["rotor", "tower", "farm"]


def test_a_step_that_fails_is_told_and_the_cursor_stays(widget):
    ask(widget)
    widget.path.write_text("a shopping list")
    answer = ask(widget, action="accept", id=name("farm"), current=name("farm"), keep=[name("farm")], advance=True)
    assert "not a decisions file" in answer["problem"]
    assert (answer["detail"]["term"], answer["detail"]["status"]) == ("farm", "")


def test_an_empty_table_can_be_reviewed(tmp_path):
    corpus = lsp.annotate("", lang="en")
    widget = lsp.review(lsp.extract_terms(corpus), corpus, tmp_path / "decisions.csv")
    assert (ask(widget)["rows"], ask(widget, query="yaw")["detail"]) == ([], None)
    assert ask(widget, action="accept", typed="yaw drive")["detail"]["status"] == "accepted"


def test_the_state_that_a_notebook_may_save_holds_no_text(widget):
    widget.accept("windmill")
    assert "windmill" not in json.dumps(widget.get_state(), default=str) + repr(widget)


def test_a_review_in_jupyterlab_survives_a_killed_kernel(chromium, tmp_path):
    tagged([*WIND, [f"The nacelle {MARKUP} rises ."]], names=["a", "b", MARKUP]).save(tmp_path / "en")
    tagged(ARABIC, "ar").save(tmp_path / "ar")
    start = "import os, pathlib, lsp_core as lsp\npathlib.Path('pid').write_text(str(os.getpid()))"
    cells = [
        f"c = lsp.load_corpus('{lang}')\n"
        f"lsp.review(lsp.extract_terms(c, measure='frequency', patterns='NOUN+'), c, '{lang}.csv')"
        for lang in ("en", "ar")
    ]

    def stored():
        return {decision.term: decision for decision in read_decisions(tmp_path / "en.csv").decisions}

    with jupyter_lab(tmp_path) as address, browser_page(chromium, viewport={"width": 1300, "height": 1800}) as opened:
        page, outside = opened
        run_notebook(page, address, tmp_path / "review.ipynb", start, *cells)
        english, arabic = page.locator(".lsp-review").nth(0), page.locator(".lsp-review").nth(1)
        title = english.get_by_label("Preferred form")

        def settled(step):
            page.wait_for_function("[...document.querySelectorAll('.lsp-review')].every(w => w.ariaBusy === 'false')")
            step()

        def find(term):
            settled(lambda: english.get_by_role("searchbox").fill(term))
            expect(title).to_have_value(term)
            settled(lambda: page.keyboard.press("Enter"))

        arabic.locator(".row", has_text="CO2").first.wait_for()
        expect(arabic.locator(".hit").first).to_have_css("direction", "rtl")

        # Keys: typed faster than Python answers, and not taken by the notebook.
        settled(english.locator(".row").first.click)
        page.keyboard.type("tar aire\nar")
        expect(english.locator(".row.rejected")).to_have_count(1)
        assert (stored()["wind"].status, stored()["wind"].translation) == ("accepted", "ar aire")
        settled(lambda: page.keyboard.press("u"))
        expect(english.locator(".row.rejected")).to_have_count(0)
        assert list(stored()) == ["wind"]
        expect(page.locator(".jp-Cell")).to_have_count(3)

        # Clicks: a split, a preferred form, and a click that leaves a field.
        find("wind turbine")
        settled(english.locator(".variants button", has_text="wind turbines").click)
        expect(english.locator(".hit")).to_have_count(2)
        settled(english.get_by_role("button", name="Split off").click)
        expect(english.locator(".variants button")).to_have_count(1)
        settled(lambda: title.fill("aerogenerator"))
        english.get_by_label("Note").fill(MARKUP)
        english.locator(".verdict.accepted").click()
        expect(english.locator(".row.accepted")).to_contain_text("aerogenerator")

        find("tip speed ratio")
        settled(lambda: page.keyboard.press("j"))
        settled(english.locator(".row", has_text="TSR").click)
        expect(english.locator(".variants button")).to_have_count(2)

        find("nacelle")
        expect(english.locator(".hit")).to_contain_text(MARKUP)
        assert page.evaluate("window.ran") is None
        settled(english.locator('[aria-selected="true"] button.rejected').click)
        expect(english.locator(".row.rejected")).to_have_count(1)

        os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)
        english.locator(".row button.accepted").first.dispatch_event("mousedown")
        expect(english.get_by_role("alert")).to_contain_text("not saved")
        assert {term: decision.status for term, decision in stored().items()} == {
            "wind": "accepted",
            "aerogenerator": "accepted",
            "wind turbines": "",
            "tip speed ratio": "",
            "nacelle": "rejected",
        }
        assert stored()["aerogenerator"].note == MARKUP

        page.locator(".jp-Dialog button.jp-mod-accept").click()  # "The kernel appears to have died"
        run_all(page)
        expect(english.get_by_role("alert")).to_be_hidden()
        expect(english.locator("header [data-tab] small").nth(1)).to_have_text("2")
        expect(english.locator("header [data-tab] small").nth(2)).to_have_text("1")
    assert outside == []
