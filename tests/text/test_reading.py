import pickle
import unicodedata
import warnings

import pandas as pd
import pytest

from lsp_core import InputError, annotate, extract_terms, read_corpus, write_terms
from lsp_core.text.formats.plain import MAX_FILE_BYTES
from lsp_core.text.reading import ReadingWarning, find_files, read_files, read_texts, settle_language
from tests.text.formats.small_files import SCAN, line, paragraph, write_docx, write_encrypted_pdf, write_pdf

TEXTS = {
    "en": "The patient’s heart failure was “severe” – a naïve view.\nThe ejection fraction is low in heart failure.",
    "es": "¿Sube la inflación? La política monetaria fija la tasa de interés.\nEl año pasado creció la economía.",
    "fr": "L’éolienne est au cœur du réseau électrique.\nÀ côté, la vitesse du vent a été mesurée en été.",
    "ar": "يؤثر تلوث الهواء في صحة الإنسان.\nوتعد الطاقة الشمسية من أهم مصادر الطاقة المتجددة.",
}
PLAIN = "Heart failure is a disease of the heart."
CONLLU = "# text = Das Herz\n1\tDas\tder\tDET\t_\t_\t_\t_\t_\t_\n2\tHerz\tHERZ\tVERB\t_\t_\t_\t_\t_\t_\n\n"


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.mark.parametrize("lang", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "windows"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, lang, encoding, line_end):
    encoding = encoding.replace("windows", "cp1256" if lang == "ar" else "cp1252")
    files = find_files(fill(tmp_path, {"a.txt": TEXTS[lang].replace("\n", line_end).encode(encoding)}))
    assert read_texts(files, lang) == read_texts(files) == [("a.txt", TEXTS[lang])]


def test_utf8_that_is_rich_in_symbols_stays_utf8(tmp_path):
    text = "n=12 ±3·5; P≤0·05; β=−0·2 (µg/m²) ©"
    assert read_texts(find_files(fill(tmp_path, {"a.txt": text}))) == [("a.txt", text)]


def test_a_stray_zero_byte_is_a_space(tmp_path):
    assert read_texts(find_files(fill(tmp_path, {"a.txt": PLAIN.replace(" ", "\0", 1)}))) == [("a.txt", PLAIN)]


def test_every_kind_in_nested_folders_in_order(tmp_path):
    decomposed = unicodedata.normalize("NFD", "b/c/médico.Md")
    fill(tmp_path, {"a.TXT": PLAIN, decomposed: f"**{PLAIN}**", "d.HTML": f"<p>{PLAIN}", "g.csv": f"text\n{PLAIN}"})
    write_docx(tmp_path / "e.DOCX", paragraph(PLAIN))
    write_pdf(tmp_path / "f.PDF", line(PLAIN))
    corpus = read_corpus(str(tmp_path))
    assert corpus.lang == "en"
    assert corpus.names == ["a.TXT", "b/c/médico.Md", "d.HTML", "e.DOCX", "f.PDF", "g.csv: 1"]
    assert corpus.texts == [PLAIN] * 6
    assert len(corpus.sources) == 6


def test_files_that_are_no_documents_are_counted_in_one_line(tmp_path):
    clutter = [".DS_Store", "~$lock.docx", "photo.png", ".ipynb_checkpoints/a.txt", "prices.csv"]
    fill(tmp_path, {"a.txt": PLAIN} | dict.fromkeys(clutter, "1,2"))
    with pytest.warns(ReadingWarning) as notices:
        assert read_corpus(tmp_path).names == ["a.txt"]
    assert [str(notice.message) for notice in notices] == [
        "Passed over 5 files that are not documents: photo.png, prices.csv, .DS_Store, .ipynb_checkpoints, ~$lock.docx."
    ]


def test_our_own_output_is_not_read_back(tmp_path):
    corpus = read_corpus(fill(tmp_path, {"a.txt": PLAIN}))
    for suffix in ("csv", "tsv", "xlsx", "json", "tbx"):
        write_terms(extract_terms(corpus), tmp_path / f"terms.{suffix}", corpus=corpus)
    corpus.save(tmp_path / "saved.corpus")
    report = '<head><meta name="generator" content="lsp-core"></head><p>Terms'
    fill(tmp_path, {"report.html": report, "scored.csv": f"document,text,specialization\na,{PLAIN},1\n"})
    with pytest.warns(ReadingWarning, match="Passed over 8 files"):
        assert read_corpus(tmp_path).names == ["a.txt"]
    with pytest.raises(InputError, match="report written by lsp-core"):
        read_corpus(tmp_path / "report.html")
    assert read_corpus(tmp_path / "scored.csv").texts == [PLAIN]


@pytest.fixture
def spoiled(tmp_path):
    write_pdf(tmp_path / "scan.pdf", SCAN)
    write_encrypted_pdf(tmp_path / "locked.pdf")
    return fill(tmp_path, {"good.txt": PLAIN, "cut.docx": "PK", "old.doc": "x", "image.txt": bytes(range(256))})


CAUSES = r"(?s)cut\.docx.*damaged.*image\.txt.*not text.*locked\.pdf.*encrypted.*old\.doc.*kind.*scan\.pdf.*scanned"


def test_each_unreadable_file_is_named_with_the_way_on(spoiled):
    with pytest.raises(InputError, match=f"{CAUSES}.*skip_unreadable=True.*--skip-unreadable") as raised:
        read_corpus(spoiled)
    assert "\n" not in str(raised.value)
    with pytest.warns(ReadingWarning, match=f"{CAUSES}.*Skipped 5 of 6 files"):
        assert read_corpus(spoiled, skip_unreadable=True).names == ["good.txt"]


def test_a_worker_hands_its_failures_back(spoiled):
    files, failures = pickle.loads(pickle.dumps(find_files(spoiled))), []
    with warnings.catch_warnings(action="error"):
        assert settle_language(files) == "en"
        assert read_files(files, "en", unreadable=failures).names == ["good.txt"]
        assert read_files(files[:1], "en", unreadable=[]).names == []
    assert len(failures) == 5


def test_the_language_is_judged_on_the_whole_folder_not_on_a_shard(tmp_path):
    texts = {f"{number:02}.txt": TEXTS["en" if number < 12 else "es"] * 3 for number in range(60)}
    files = find_files(fill(tmp_path, texts))
    assert settle_language(files) == read_corpus(tmp_path).lang == read_files(files[:12], "es").lang == "es"
    for check in (lambda: settle_language(files, "ar"), lambda: read_corpus(tmp_path, "ar")):
        with pytest.raises(InputError, match="in Spanish, not Arabic"):
            check()


def test_nothing_readable_is_an_error_even_when_skipping(spoiled):
    with pytest.raises(InputError, match="scanned"):
        read_corpus(spoiled / "scan.pdf", skip_unreadable=True)
    with pytest.raises(InputError, match="scanned"):
        settle_language(find_files(spoiled / "scan.pdf"))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 2**20)
    with pytest.raises(InputError, match=r"huge\.txt.*MB, past the limit"):
        read_corpus(tmp_path)


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        ("missing.txt", "no file or folder"),
        (PLAIN * 500, "use annotate"),
        ([], "No documents"),
        (3, "not a path"),
        ("", "not a path"),
    ],
    ids=range(5),
)
def test_what_is_no_path(paths, message):
    with pytest.raises(InputError, match=message):
        read_corpus(paths)


def test_a_folder_with_no_documents(tmp_path):
    with pytest.raises(InputError, match=r"No documents in .*photo\.png"):
        read_corpus(fill(tmp_path, {"photo.png": "x"}))


def test_a_file_counts_once_and_like_names_are_told_apart(tmp_path):
    fill(tmp_path, {"x/a.txt": PLAIN, "y/a.txt": PLAIN, "y/b.txt": PLAIN})
    files = find_files([tmp_path / "x", tmp_path / "y", tmp_path / "y" / "b.txt"])
    assert [file.name for file in files] == ["x/a.txt", "y/a.txt", "b.txt"]


def test_links_are_followed_but_not_in_a_circle(tmp_path):
    fill(tmp_path, {"in/a.txt": PLAIN, "out/b.txt": PLAIN})
    (tmp_path / "in" / "more").symlink_to(tmp_path / "out")
    (tmp_path / "out" / "back").symlink_to(tmp_path / "in")
    assert [file.name for file in find_files(tmp_path / "in")] == ["a.txt", "more/b.txt"]


def test_conllu_keeps_its_tags_in_any_language(tmp_path):
    tokens = read_corpus(fill(tmp_path, {"a.conllu": CONLLU, "b.CONLLU": CONLLU}), "de").tokens
    assert tokens[["document", "sentence", "lemma", "pos"]].to_numpy().tolist()[-1] == [1, 1, "HERZ", "VERB"]
    assert settle_language(find_files(tmp_path), "de") == "de"


def test_tagged_and_plain_files_join_into_one_corpus(tmp_path):
    both = annotate([TEXTS["en"], PLAIN])
    annotate(TEXTS["en"]).save(tmp_path / "first")
    joined = read_corpus([tmp_path / "first", fill(tmp_path, {"b.txt": PLAIN}) / "b.txt"])
    pd.testing.assert_frame_equal(joined.tokens, both.tokens)
    pd.testing.assert_frame_equal(joined.sentences, both.sentences)
    assert len(joined.vocabulary) == len(both.vocabulary)


def test_a_saved_corpus_opens_and_cannot_be_overwritten(tmp_path):
    annotate(TEXTS["es"]).select([False, True, False]).save(path := tmp_path / "saved.npz")
    corpus = read_corpus(path)
    assert (corpus.lang, len(corpus.sentences)) == ("es", 1)
    with pytest.raises(InputError, match="one of the inputs"):
        corpus.save(path)
    with pytest.raises(InputError, match="saved with lang='es'"):
        read_corpus(path, "en")
