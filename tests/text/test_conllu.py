import pytest

from lsp_core.errors import InputError
from lsp_core.text.conllu import parse_conllu


def conllu(*rows):
    """Rows of id, form, lemma, tag and perhaps the last column."""
    cells = [row.split() for row in rows]
    return "\n".join(
        "\t".join([*one[:4], *"_____", (*one, "_")[4]]) if row[:1].isdigit() else row
        for row, one in zip(rows, cells, strict=True)
    )


TEXT = conllu(
    "# newdoc id = a",
    "1 Tasas _ NOUN",
    "2-3 del _ _",
    "2 de de ADP",
    "3 el el DET",
    "3.1 es ser AUX",
    "4 banco BANCO NOUN SpaceAfter=No",
    "5 . . PUNCT",
    "",
    "1 Suben subir VERB",
    "",
    "# newdoc id = b",
    "1 Fin fin NOUN",
)


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n") + "\r\n\r\n"])
def test_words_keep_their_tags_and_lemmas_and_share_a_written_token(text):
    corpus = parse_conllu([("x.conllu", text)], "es")
    assert corpus.documents.to_numpy().tolist() == [["x.conllu", "Tasas del banco.\nSuben"], ["x.conllu#b", "Fin"]]
    assert corpus.sentences["text"].tolist() == ["Tasas del banco.", "Suben", "Fin"]
    assert corpus.tokens[["start", "end", "form", "lemma", "pos"]].to_numpy().tolist()[:4] == [
        [0, 5, "Tasas", "tasa", "NOUN"],
        [6, 9, "de", "de", "ADP"],
        [6, 9, "el", "el", "DET"],
        [10, 15, "banco", "BANCO", "NOUN"],
    ]


def test_a_language_without_a_tagger_and_an_empty_file():
    corpus = parse_conllu([("a", ""), ("b", conllu("1 Häuser _ NOUN"))], "de")
    assert corpus.tokens[["document", "lemma"]].to_numpy().tolist() == [[1, "Häuser"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# text\n1 casa casa NOUN", "line 2, is not CoNLL-U"),
        (conllu("1 casa casa NN"), "line 1: 'NN'"),
        (conllu("1 casa casa _"), "line 1: '_'"),
    ],
)
def test_a_bad_line_is_named(text, message):
    with pytest.raises(InputError, match=f"x.conllu, {message}"):
        parse_conllu([("x.conllu", text)], "es")
