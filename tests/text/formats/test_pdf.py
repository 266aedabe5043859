import base64
import zlib

import pytest

from lsp_core import InputError
from lsp_core.text.formats import archives, pdf
from lsp_core.text.formats.pdf_order import Piece, in_visual_order, logical_text
from lsp_core.text.reading import ReadingWarning, find_files, read_corpus, read_texts
from tests.text.formats.small_files import SCAN, line, lines, write_encrypted_pdf, write_pdf

# Lines of one width, as in a justified column.
OPEN = ["The drug is given to all patients", "who come to the clinic with heart"]
CLOSE = ["failure and a low blood pressure,", "as the rule says."]
SENTENCE = " ".join(OPEN + CLOSE)


@pytest.fixture
def read(tmp_path):
    def read(*pages):
        ((_, text),) = read_texts(find_files(write_pdf(tmp_path / "paper.pdf", *pages)), "en")
        return text.split("\n\n")

    return read


def test_full_lines_join_and_short_ones_do_not(read):
    page = lines("Drug therapy", *OPEN, *CLOSE, "heart rate", "stroke volume")
    assert read(page) == ["Drug therapy", SENTENCE, "heart rate", "stroke volume"]


def test_a_bold_heading_that_fills_its_line_stands_alone(read):
    heading = "Outcomes of therapy for the heart"
    assert read(line(heading, y=712, font="Bold") + "\n" + lines(*OPEN, *CLOSE)) == [heading, SENTENCE]


def test_a_sentence_runs_on_into_the_next_column(read):
    assert read(lines(OPEN[0], OPEN[0], OPEN[0], OPEN[0], *OPEN) + "\n" + lines(*CLOSE, x=300))[0].endswith(SENTENCE)


def test_a_sentence_runs_on_past_a_footnote_and_the_running_heads(read):
    def page(number, body):
        return "\n".join([line("Journal of Examples 12", y=790), body, line(f"Page {number} of 2", y=50)])

    first = lines(*OPEN, y=200) + "\n" + line("A note in small print.", y=150, size=7)
    assert read(page(1, first), page(2, lines(*CLOSE))) == [SENTENCE, "A note in small print."]


def test_a_running_head_that_changes_goes_with_its_page_number(read):
    heads = ["Methods", "Results", "Discussion"]
    pages = [
        "\n".join([line(head, y=790), line(number, x=500, y=790), lines(*OPEN, *CLOSE, y=750)])
        for number, head in enumerate(heads, 1)
    ]
    assert read(*pages) == [SENTENCE] * 3


def test_the_same_body_on_each_page_is_not_a_running_head(read):
    assert read(*[lines(*OPEN, *CLOSE, y=780)] * 4) == [SENTENCE] * 4


def test_hyphenated_words_are_whole_and_compounds_keep_their_hyphen(read):
    page = lines("We measured in all the left ventric-", "ular mass and the level of plasma B-", "type peptide.")
    assert read(page) == ["We measured in all the left ventricular mass and the level of plasma B-type peptide."]


def test_the_cells_of_a_row_are_apart(read):
    assert read(line("beta blocker") + "\n" + line("heart rate", x=200)) == ["beta blocker", "heart rate"]


def test_two_words_stretched_over_a_justified_line_are_not_cells(read):
    stretched = line("pulmonary", y=676) + "\n" + line("hypertension", x=72 + 6 * 21, y=676)
    page = "\n".join([lines(*OPEN), stretched, lines(*CLOSE, y=664)])
    assert read(page) == [" ".join([*OPEN, "pulmonary hypertension", *CLOSE])]


def test_a_raised_note_number_goes_but_an_exponent_stays(read):
    def raised(number):
        return f"/Body 7 Tf 4 Ts ({number}) Tj /Body 10 Tf 0 Ts"

    page = f"BT /Body 10 Tf 72 700 Td (Heart failure) Tj {raised(12)} ( per m) Tj {raised(2)} ( is rare.) Tj ET"
    assert read(page) == ["Heart failure per m2 is rare."]


def test_a_raised_letter_goes_too(read):
    page = "BT /Body 10 Tf 72 700 Td (Blood pressure) Tj /Body 7 Tf 4 Ts (a) Tj /Body 10 Tf 0 Ts (, anemia) Tj ET"
    assert read(page) == ["Blood pressure, anemia"]


@pytest.mark.parametrize("y", [30, 70])
def test_numbered_footnotes_are_not_a_running_foot(read, y):
    notes = ["Graded by echo.", "See the registry", "It happened twice."]
    pages = [
        "\n".join([lines(*OPEN, *CLOSE), line(number, y=y, size=8), line(note, x=90, y=y, size=8)])
        for number, note in enumerate(notes, 1)
    ]
    assert read(*pages) == [text for note in notes for text in (SENTENCE, note)]


def test_a_number_does_not_stick_to_its_footnote(read):
    page = lines(*OPEN, *CLOSE) + "\n" + line("11Heart failure was graded.", y=200, size=8)
    assert read(page) == [SENTENCE, "Heart failure was graded."]


def test_a_watermark_goes_and_a_turned_page_is_read(read):
    watermark = "BT /Body 40 Tf 0.7 0.7 -0.7 0.7 200 300 Tm (DRAFT) Tj ET"
    assert read(lines(*OPEN, *CLOSE) + "\n" + watermark) == [SENTENCE]
    assert read(f"0 1 -1 0 595 0 cm {lines(*OPEN, *CLOSE, y=400)}") == [SENTENCE]


@pytest.mark.parametrize(
    "pages", [[SCAN], [SCAN, SCAN, line("Cover")], [f"{SCAN} {line('Scanned by the town library')}"] * 3]
)
def test_a_scan_is_named_as_one(read, pages):
    with pytest.raises(InputError, match=r"paper\.pdf.*scanned.*OCR"):
        read(*pages)


def test_a_scanned_page_among_others_is_reported(read):
    with pytest.warns(ReadingWarning, match=r"paper\.pdf has scanned pages.*: 2\."):
        assert read(lines(*OPEN, *CLOSE), SCAN) == [SENTENCE]


def test_slides_on_a_picture_are_not_a_scan(read):
    slides = ["The causes of heart failure", "The drugs that we give for it"]
    assert read(*(f"{SCAN} {line(slide, y=500)}" for slide in slides)) == slides


def test_encrypted_and_damaged_files_have_their_own_causes(tmp_path):
    with pytest.raises(InputError, match=r"locked\.pdf.*encrypted"):
        read_texts(find_files(write_encrypted_pdf(tmp_path / "locked.pdf")))
    for content in (b"", b"%PDF-1.4 and no more"):
        (tmp_path / "cut.pdf").write_bytes(content)
        with pytest.raises(InputError, match=r"cut\.pdf.*damaged"):
            read_texts(find_files(tmp_path / "cut.pdf"))


def test_too_many_pages_are_refused(read, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    with pytest.raises(InputError, match="2 pages, past the limit of 1"):
        read(line("One"), line("Two"))


@pytest.mark.parametrize("layers", [1, 2])
def test_a_stream_that_expands_past_the_limit_is_refused(tmp_path, monkeypatch, layers):
    monkeypatch.setattr(archives, "MAX_EXPANDED_BYTES", 2**21)
    stream = b" " * 2**22
    for _ in range(layers):
        stream = zlib.compress(stream)
    head = b"%PDF-1.4\n1 0 obj\n<< /Filter [" + b"/FlateDecode " * layers + b"] >>\nstream\n"
    (tmp_path / "bomb.pdf").write_bytes(head + stream + b"\nendstream")
    with pytest.raises(InputError, match=r"bomb\.pdf.*expands past the limit of 2 MB"):
        read_texts(find_files(tmp_path / "bomb.pdf"))


def typeset(glyphs):
    """Letters for glyphs given left to right. The letters of a ligature share one place."""
    letters = [(letter, 5.0 * place) for place, glyph in enumerate(glyphs) for letter in glyph.strip()]
    return [Piece(letter, left, left + 5, 0, index, False) for index, (letter, left) in enumerate(letters)]


@pytest.mark.parametrize(
    ("glyphs", "text"),
    [
        (["ة", "ق", "ا", "ط"], "طاقة"),
        (["م", "ال", "س"], "سلام"),  # lam-alef given backwards
        (["م", "لا", "س"], "سلام"),
        (["هلل", "ا"], "الله"),
        ([*"(CO2)", " ", "ز", "ا", "غ"], "غاز (CO2)"),
        ([*")CO2(", " ", "ز", "ا", "غ"], "غاز (CO2)"),
        ([*".World Bank", " ", "ن", "م"], "من World Bank."),
        ([*"%3.5", " ", "و", "ح", "ن"], "نحو 3.5%"),
        (["ة", "%", "%", "ق", "ا", "ط"], "طاقة"),  # a stretched word
    ],
)
def test_arabic_comes_out_in_logical_order(glyphs, text):
    assert logical_text(in_visual_order(typeset(glyphs), 10), from_right=True) == text


def test_arabic_within_a_left_to_right_line():
    glyphs = [*"say ", "ء", "ا", "م", " ", "و", "ه", *" now"]
    assert logical_text(in_visual_order(typeset(glyphs), 10), from_right=False) == "say هو ماء now"


@pytest.mark.parametrize(("name", "encode"), [(b"ASCIIHex", base64.b16encode), (b"ASCII85", base64.a85encode)])
def test_a_bomb_written_in_printable_characters_is_refused(name, encode, tmp_path, monkeypatch):
    monkeypatch.setattr("lsp_core.text.formats.archives.MAX_EXPANDED_BYTES", 2**20)
    head = b"%PDF-1.4\n1 0 obj\n<< /Filter [/" + name + b"Decode /FlateDecode] >>\nstream\n"
    (tmp_path / "bomb.pdf").write_bytes(head + encode(zlib.compress(bytes(2**22))) + b"~>\nendstream")
    with pytest.raises(InputError, match="expands past the limit"):
        read_corpus(tmp_path / "bomb.pdf", "en")
