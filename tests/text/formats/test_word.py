import zipfile

import pytest

from lsp_core import InputError
from lsp_core.text.reading import find_files, read_texts
from tests.text.formats.small_files import entity_bomb, paragraph, run, write_docx


@pytest.fixture
def read(tmp_path):
    def read(body, **options):
        ((_, text),) = read_texts(find_files(write_docx(tmp_path / "notes.docx", body, **options)))
        return text.split("\n\n")

    return read


def test_runs_join_and_cells_do_not(read):
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("beta blocker", "heart rate"))
    body = f"<w:p>{run('heart fai')}{run('lure', '<w:b/>')}</w:p><w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    assert read(body) == ["heart failure", "beta blocker", "heart rate"]


def test_tracked_changes_count_as_accepted(read):
    deleted = "<w:del><w:r><w:delText>renal </w:delText></w:r></w:del>"
    moved = f"<w:moveFrom>{run('acute ')}</w:moveFrom><w:moveTo>{run('chronic ')}</w:moveTo>"
    first = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{moved}{deleted}<w:ins>{run('heart ')}</w:ins></w:p>"
    assert read(first + paragraph("failure") + paragraph("Next")) == ["chronic heart failure", "Next"]


def test_a_text_box_is_read_once_and_cuts_no_sentence(read):
    box = f"<w:txbxContent>{paragraph('Key point')}</w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert read(f"<w:p>{run('heart ')}<w:r>{both}</w:r>{run('failure')}</w:p>") == ["Key point", "heart failure"]


def test_notes_are_read_but_not_headers_or_comments(read):
    parts = {name: paragraph(name) for name in ("header", "comments", "endnotes", "footnotes")}
    assert read(paragraph("Body"), **parts) == ["Body", "footnotes", "endnotes"]


def test_field_codes_hidden_text_and_note_numbers_go(read):
    raised = '<w:vertAlign w:val="superscript"/>'
    runs = [run("failure"), run("3,4", raised), "<w:r><w:instrText>ADDIN EN.CITE</w:instrText></w:r>"]
    runs += [run(" secret", "<w:vanish/>"), run(" per m", '<w:vanish w:val="0"/>'), run("2", raised)]
    assert read(f"<w:p>{''.join(runs)}</w:p>") == ["failure per m2"]


def test_a_note_letter_that_is_raised_by_position_goes(read):
    runs = [run("blood pressure"), run("a", '<w:position w:val="8"/>')]
    assert read(f"<w:p>{''.join(runs)}</w:p>") == ["blood pressure"]


def test_breaks_tabs_and_hyphens(read):
    inner = "<w:t>1.</w:t><w:tab/><w:t>B</w:t><w:noBreakHyphen/><w:t>type pep</w:t><w:softHyphen/><w:t>tide</w:t>"
    assert read(f"<w:p><w:r>{inner}<w:br/><w:t>heart rate</w:t></w:r></w:p>") == ["1. B-type peptide", "heart rate"]


def test_entities_are_refused(read, tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    external = f'<!DOCTYPE w:document [<!ENTITY e9 SYSTEM "{other.as_uri()}">]>'
    for prolog in (entity_bomb("w:document"), external):
        with pytest.raises(InputError, match=r"notes\.docx.*entities"):
            read(paragraph("&e9;"), prolog=prolog)


@pytest.mark.parametrize("name", ["bomb.docx", "bomb.xlsx"])
def test_a_zip_bomb_is_refused(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 65 * 2**20)
    with pytest.raises(InputError, match=r"bomb.*would expand to 65 MB, past the limit"):
        read_texts(find_files(tmp_path / name))


@pytest.mark.parametrize("suffix", [".docx", ".xlsx"])
@pytest.mark.parametrize(
    ("content", "cause"), [(b"\xd0\xcf\x11\xe0 and more", "encrypted"), (b"PK\x03\x04", "damaged")]
)
def test_encrypted_and_damaged_files(tmp_path, suffix, content, cause):
    (path := tmp_path / f"file{suffix}").write_bytes(content)
    with pytest.raises(InputError, match=f"file{suffix}.*{cause}"):
        read_texts(find_files(path))


def test_damaged_xml(read):
    with pytest.raises(InputError, match="damaged"):
        read("<w:p>")
