import json

import lxml.html
import pytest
from playwright.sync_api import expect

import lsp_core as lsp
from lsp_core.terms.reviewing import Reviewer
from tests.display.browsing import browser_page
from tests.terms.tagged import WIND, tagged

MARKUP = "</script><script>window.ran=1</script><img/src=x/onerror=window.ran=1>&amp;$x$<!--{{7*7}}"


def written(folder, corpus, *terms, **options):
    lsp.write_report(corpus, folder / "report.html", *terms, **options)
    return lxml.html.fromstring((folder / "report.html").read_text(encoding="utf-8"))


def listed(page):
    return page.xpath("//tbody//button/bdi/text()")


@pytest.fixture(scope="module")
def browsing(chromium):
    with browser_page(chromium) as (page, outside):
        faults = []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text))
        yield page
    assert (outside, faults) == ([], [])


def test_exactly_the_specialized_sentences_are_marked(tmp_path):
    corpus = lsp.datasets.load_sample("en")
    page, sentences = written(tmp_path, corpus), corpus.sentences["text"]
    specialized = lsp.specialization(corpus) > 0.5
    assert page.xpath("//details//mark/text()") == sentences[specialized].tolist()
    assert page.xpath("//details//p/span/text()") == sentences[~specialized].tolist()
    assert listed(page)[:20] == lsp.extract_terms(corpus)["term"][:20].tolist()
    assert len(page.xpath("//figure/svg")) == 4


def test_the_page_forbids_requests_repeats_exactly_and_is_never_read_as_a_document(tmp_path):
    page, first = written(tmp_path, tagged(WIND)), (tmp_path / "report.html").read_bytes()
    assert page.xpath("//meta[@http-equiv='Content-Security-Policy']/@content")[0].startswith("default-src 'none';")
    written(tmp_path, tagged(WIND))
    assert (tmp_path / "report.html").read_bytes() == first
    with pytest.raises(lsp.InputError, match="No documents"):
        lsp.read_corpus(tmp_path, lang="en")


def test_the_page_says_what_it_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr("lsp_core.display.report.MOST_DOCUMENTS", 2)
    corpus = tagged([["The tower is high ."], ["The rotor blade rises ."] * 100, ["The farm is large ."]])
    page = written(tmp_path, corpus, lsp.extract_terms(corpus, patterns="NOUN+"), max_terms=2, max_characters=250)
    notices = " ".join(page.xpath("//*[@class='notice']/text()"))
    assert len(listed(page)) == 2
    assert [len(document.xpath(".//*[@id]")) for document in page.xpath("//details")] == [1, 10]
    for notice in ("first 2 of 5 candidates", "first 2 of 3 documents", "1 document stops after about 230"):
        assert notice in notices


def test_a_selection_leaks_no_other_sentence(tmp_path):
    corpus = tagged(WIND)
    written(tmp_path, corpus.select(corpus.sentences["text"].str.contains("depend")))
    assert "TSR" not in (tmp_path / "report.html").read_text(encoding="utf-8").partition("<body>")[2]


def test_a_reviewed_table(tmp_path):
    corpus = tagged(WIND)
    reviewer = Reviewer(lsp.extract_terms(corpus), corpus, tmp_path / "decisions.csv")
    reviewer.reject("farm")
    reviewer.join("tip speed ratio", "TSR")
    reviewer.split("wind turbine", "wind turbines")
    reviewer.edit("rotor blade", translation="pala")
    reviewer.accept("yaw drive")
    page = written(tmp_path, corpus, reviewer.terms)
    details = dict(zip(listed(page), json.loads(page.get_element_by_id("details").text)["terms"], strict=True))
    assert "farm" not in details
    assert listed(page)[0] == "yaw drive"
    assert [details[term]["count"] for term in ("tip speed ratio", "wind turbines", "yaw drive")] == [3, 2, 0]
    assert "pala" in page.xpath("//td/bdi/text()")


@pytest.mark.parametrize("text", ["", "?!"])
def test_a_corpus_without_terms(tmp_path, text):
    assert "No terms were found" in written(tmp_path, lsp.annotate(text, lang="en")).text_content()


def test_a_language_without_a_model_of_specialization(tmp_path):
    page = written(tmp_path, tagged(WIND, "de"))
    assert "No sentences are marked" in page.text_content()
    assert "rotor blade" in listed(page)


def test_an_input_is_never_replaced(tmp_path):
    source = tmp_path / "page.html"
    source.write_text("<p>The rotor blade turns in the wind.</p>")
    with pytest.raises(lsp.InputError, match="one of the inputs"):
        lsp.write_report(lsp.read_corpus(source, lang="en"), source)
    with pytest.raises(lsp.InputError, match=r"ends in \.html"):
        lsp.write_report(tagged(WIND), tmp_path / "decisions.csv")


def test_search_sort_and_follow_a_line_in_a_browser(browsing, tmp_path):
    page = browsing
    written(tmp_path, tagged(WIND))
    page.goto((tmp_path / "report.html").as_uri())
    shown = page.locator("tbody button")
    page.get_by_role("button", name="Frequency").click()
    expect(shown.first).to_have_text("wind")
    page.get_by_role("button", name="Term", exact=True).click()
    expect(shown.first).to_have_text("blades")
    page.get_by_role("searchbox").fill("WÍND turbines")
    expect(shown).to_have_text(["wind turbine"])
    shown.click()
    expect(page.locator(".hit mark")).to_have_text(["Wind turbines", "wind turbine", "wind turbine", "Wind turbines"])
    page.locator(".hit a").last.click()
    expect(page.locator(":target")).to_have_text("Wind turbines depend on the wind .")
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".hit").first).to_be_visible()


def test_text_stays_text_in_a_browser(browsing, tmp_path):
    page = browsing
    corpus = tagged([[f"The rotor {MARKUP} \x07\x00 rises ."]], names=[f"{MARKUP}\x1b\udce9"])
    terms = lsp.extract_terms(corpus, patterns="NOUN")
    terms = terms[terms["term"] == "rotor"].assign(term=f"{MARKUP}\x07", translation=MARKUP, note=MARKUP)
    written(tmp_path, corpus, terms, title=MARKUP)
    page.goto((tmp_path / "report.html").as_uri())
    page.locator("tbody button").click()
    for selector in ("h1", "tbody button", "td > bdi", ".detail p", "summary", "details p"):
        expect(page.locator(selector).first).to_contain_text(MARKUP)
    assert (page.evaluate("window.ran"), page.locator("img").count(), page.locator("script").count()) == (None, 0, 2)


def test_arabic_reads_from_the_right_and_fits_a_phone(browsing, tmp_path):
    page = browsing
    written(tmp_path, lsp.datasets.load_sample("ar"))
    page.goto((tmp_path / "report.html").as_uri())
    page.locator("tbody button").first.click()
    before, match, after, _ = (part.bounding_box()["x"] for part in page.locator(".hit").first.locator("> *").all())
    assert before > match > after
    page.set_viewport_size({"width": 360, "height": 700})
    for link in page.locator("nav a").all():
        link.click()
        expect(link).to_have_attribute("aria-current", "true")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
