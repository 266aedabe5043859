"""Treebank sentences as the tagger meets them: cut by our own tokenizer, and also as headings and bare phrases."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lsp_core.text.cleaning import clean_letters
from lsp_core.text.conllu import Sentence, Word, Written, parse_sentences
from lsp_core.text.languages import Language
from lsp_core.text.segmentation import segment
from lsp_core.text.tagger import kind_of

Clitics = tuple[tuple[str, str], ...]
NOMINAL = ("NOUN", "PROPN", "ADJ")


class Example(NamedTuple):
    """A written word and its labels. `tag` is empty where the treebank gives nothing to learn."""

    form: str
    tag: str = ""
    feats: str = ""
    before: Clitics = ()
    after: Clitics = ()
    treebank: int = 0  # treebanks disagree, so the network is told whose conventions apply; it ships with those of 0


def read_treebanks(paths: Iterable[Path]) -> list[Sentence]:
    """All the sentences of some CoNLL-U files."""
    return [one for path in paths for one in parse_sentences(str(path), Path(path).read_text(encoding="utf-8"))]


def text_of(sentence: Sentence) -> str:
    """The sentence as it was written."""
    return "".join(token.form + " " * token.space_after for token in sentence.tokens).rstrip()


def written_examples(token: Written, language: Language) -> list[tuple[int, int, Example]]:
    """A treebank token as one example, or as several where the tokenizer cuts it by rule, each with its span."""
    words = token.words
    if len(words) > 1 and re.search(language.word_parts or "(?!)", clean_letters(token.form), re.X | re.I):
        ends = np.cumsum([len(word.form) for word in words]).tolist()
        return [(end - len(word.form), end, _example(word)) for end, word in zip(ends, words, strict=True)]
    host = _host(words)
    before, after = (
        tuple((language.fold(clean_letters(word.form)), word.tag) for word in part)
        for part in (words[:host], words[host + 1 :])
    )
    if len(words) == 2 and (language.fold(token.form), "ADP") in language.irregular:
        return [(0, len(token.form), Example(token.form, "ADP"))]  # del, au
    return [(0, len(token.form), _example(words[host])._replace(before=before, after=after))]


def _host(words: Sequence[Word]) -> int:
    """The word that the others lean on: the first that is no one-letter proclitic, and not a final pronoun."""
    last = len(words) - 1 - (len(words) > 1 and words[-1].tag == "PRON" and words[-2].tag != "CCONJ")
    return next((place for place, word in enumerate(words[:last]) if len(word.form) > 1), last)


def _example(word: Word) -> Example:
    tag = word.tag
    if tag == "X" and kind_of(word.form) in ("word", "code"):
        # X is mostly names and loan words, which terms need.
        tag = "PROPN" if not word.form.islower() else "X" if word.form.startswith("etc") else ""
    feats = word.feats.split("|") if tag in ("VERB", "AUX") else []
    kept = ("Number", "Person", "Tense", "VerbForm") if "VerbForm=Fin" in feats else ("VerbForm",)
    return Example(word.form, tag, "|".join(feat for feat in feats if feat.partition("=")[0] in kept))


def aligned_examples(sentences: Sequence[Sentence], language: Language) -> list[list[Example]]:
    """Our tokens of each sentence, labelled from the treebank's words that they overlap."""
    segments = segment([text_of(sentence) for sentence in sentences], language, one_sentence_each=True)
    bounds = np.searchsorted(segments.token_sentence, np.arange(len(sentences) + 1)).tolist()
    ours = list(
        zip(*(c.tolist() for c in (segments.token_start, segments.token_end, segments.token_type)), strict=True)
    )
    result = []
    for number, sentence in enumerate(sentences):
        theirs, place = [], 0
        for token in sentence.tokens:
            theirs += [(place + start, place + end, one) for start, end, one in written_examples(token, language)]
            place += len(token.form) + token.space_after
        examples = []
        for start, end, row in ours[bounds[number] : bounds[number + 1]]:
            inside = [one for first, last, one in theirs if first < end and last > start]
            following = next((one.tag for first, _, one in theirs if first >= end), "")
            examples.append(_merged(segments.forms[row], inside, following, language))
        result.append(examples)
    return [examples for examples in result if examples]


def _merged(form: str, inside: list[Example], following: str, language: Language) -> Example:
    """One label for a token, also where the treebank cuts it in several, as English does with compounds."""
    parts = [one for one in inside if _has_letters(one.form) == _has_letters(form)]
    if not parts or (len(parts) > 1 and not _has_letters(form)):
        return Example(form)
    last, word = parts[-1], language.fold(form)
    if len(parts) > 1 and last.tag not in NOMINAL and _has_letters(form):
        if last.tag == "VERB" and following not in NOMINAL:
            return last._replace(form=form)
        if all(one.tag == "NUM" for one in parts):
            return Example(form, "NUM")
        return Example(form, "ADJ" if following in NOMINAL else "PROPN" if parts[0].tag == "PROPN" else "NOUN")
    if last.tag == "PROPN" and not last.before and not language.begins_whole(word):
        # The Arabic treebank leaves the clitics on words that it could not analyse.
        zipf = language.lexicon.zipf
        if max(zipf(word[cut:]) for cut in (1, 2) if cut == 1 or len(word) > 5) > zipf(word) + 0.5:
            return Example(form)
    if last.after and last.tag in NOMINAL and last.after[0][1] != "PRON":
        return Example(form, last.tag)  # a possessive without its apostrophe cannot be told from a plural
    start, end = ("".join(letters for letters, _ in clitics) for clitics in (last.before, last.after))
    fits = (
        (language.has_clitics or not start + end)
        and word.startswith(start)
        and word.endswith(end)
        and len(word) > len(start + end)
    )
    return last._replace(form=form) if fits else Example(form)


def _has_letters(form: str) -> bool:
    return any(map(str.isalpha, form))
