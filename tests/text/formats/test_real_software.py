"""One text, saved by LibreOffice and Chromium, gives the same terms in every format."""

import pytest

from lsp_core import extract_terms, read_corpus
from tests.text.formats.real_software import (
    RUNNING_HEAD,
    convert,
    print_page,
    sample_paragraphs,
    web_page,
    writer_document,
)

LANGUAGES = ("en", "ar")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, libreoffice, chromium):
    folder = tmp_path_factory.mktemp("saved")
    for lang in LANGUAGES:
        paragraphs = sample_paragraphs(lang)
        (folder / f"{lang}-typed.txt").write_text("\n\n".join(text for _, text in paragraphs), encoding="utf-8")
        (folder / f"{lang}.fodt").write_text(writer_document(lang, paragraphs), encoding="utf-8")
        columns = writer_document(lang, paragraphs, columns=2, justified=True)
        (folder / f"{lang}-columns.fodt").write_text(columns, encoding="utf-8")
        for name, style in {"chromium": "", "chromium-columns": "body {columns: 2; text-align: justify}"}.items():
            (page := folder / f"{lang}-{name}.html").write_text(web_page(lang, paragraphs, style), encoding="utf-8")
            print_page(chromium, page, page.with_suffix(".pdf"))
    # Plain text is set in left-to-right paragraphs, whatever its script.
    convert(libreoffice, sorted([*folder.glob("*.fodt"), *folder.glob("*-typed.txt")]), "pdf", folder)
    for kind in ("txt:Text (encoded):UTF8", "docx", "html"):
        convert(libreoffice, [folder / f"{lang}.fodt" for lang in LANGUAGES], kind, folder)
    return folder


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "ending", [".txt", ".docx", ".html", ".pdf", "-typed.pdf", "-columns.pdf", "-chromium.pdf", "-chromium-columns.pdf"]
)
def test_the_top_twenty_terms_are_the_same(folder, lang, ending):
    typed, saved = read_corpus(folder / f"{lang}-typed.txt"), read_corpus(folder / f"{lang}{ending}")
    assert saved.lang == lang
    assert RUNNING_HEAD[lang] not in saved.texts[0]
    assert extract_terms(saved, top=20)["term"].tolist() == extract_terms(typed, top=20)["term"].tolist()
