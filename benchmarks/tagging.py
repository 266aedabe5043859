"""Tag accuracy from raw text on the test treebanks, which `LSP_TREEBANKS` holds. A wrongly cut word is an error."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from lsp_core.errors import InputError
from lsp_core.text.annotation import annotate
from lsp_core.text.conllu import Sentence, Written
from lsp_core.text.languages import Language, get_language
from training.treebanks import read_treebanks, text_of, written_examples

TEST_FILES = {
    "ar": "ar/ar_padt-test.conllu",
    "en": "en/en_ewt-ud-test.conllu",
    "es": "es/es_ancora-ud-test.conllu",
    "fr": "fr/fr_sequoia-ud-test.conllu",
}
COARSE = {"NOUN": "noun", "PROPN": "noun", "ADJ": "adjective", "ADP": "preposition", "VERB": "verb"}


def gold_words(token: Written, language: Language) -> Iterator[tuple[int, int, str, str]]:
    """The span, tag and lemma of each word of a written token. A contraction such as `del` is one preposition."""
    words = iter(token.words)
    for start, end, example in written_examples(token, language):
        host_start = start + sum(len(form) for form, _ in example.before)
        host_end = end - sum(len(form) for form, _ in example.after)
        lengths = [len(form) for form, _ in example.before] + [host_end - host_start]
        for length, word in zip(lengths + [len(form) for form, _ in example.after], words, strict=False):
            yield start, start + length, word.tag, word.lemma
            start += length


def compare(sentences: Sequence[Sentence], lang: str, between: str = "\n\n") -> pd.DataFrame:
    """One row a treebank word: its tag and lemma, and ours where we cut out the same span."""
    texts, gold, origin = [text_of(sentence) for sentence in sentences], [], 0
    for sentence, text in zip(sentences, texts, strict=True):
        place = origin
        for token in sentence.tokens:
            words = gold_words(token, get_language(lang))
            gold += [(place + start, place + end, token.form, *labels) for start, end, *labels in words]
            place += len(token.form) + token.space_after
        origin += len(text) + len(between)
    ours = annotate(between.join(texts), lang).tokens.drop_duplicates(["start", "end"])
    theirs = pd.DataFrame(gold, columns=["start", "end", "written", "gold_pos", "gold_lemma"])
    return theirs.merge(ours, how="left", on=["start", "end"])


def accuracies(words: pd.DataFrame) -> dict[str, float]:
    """Percentages of the treebank's words. The five coarse classes leave out X, which treebanks use for names."""
    is_cut, is_right = words["pos"].notna(), words["pos"] == words["gold_pos"]
    ours, theirs = (words[column].map(COARSE).fillna("other") for column in ("pos", "gold_pos"))
    same_lemma = words["lemma"].str.casefold() == words["gold_lemma"].str.casefold()
    shares = {
        "cut_right": is_cut,
        "tags": is_right,
        "coarse_tags": (is_cut & (ours == theirs))[words["gold_pos"] != "X"],
        "noun_lemmas": same_lemma[is_right & (words["pos"] == "NOUN") & (words["gold_lemma"] != "")],
    }
    return {"words": len(words)} | {name: round(100 * share.mean(), 2) for name, share in shares.items()}


def run() -> pd.DataFrame:
    """A row for each language, with each sentence as a paragraph, and with all of them run together on one line."""
    if not os.environ.get("LSP_TREEBANKS"):
        raise InputError(f"Set LSP_TREEBANKS to a folder with {', '.join(TEST_FILES.values())}.")
    rows = []
    for lang, name in TEST_FILES.items():
        sentences = read_treebanks([Path(os.environ["LSP_TREEBANKS"]) / name])
        for layout, between in (("paragraphs", "\n\n"), ("one line", " ")):
            rows.append({"lang": lang, "layout": layout, **accuracies(compare(sentences, lang, between))})
    return pd.DataFrame(rows)
