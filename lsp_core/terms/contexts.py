"""A term in use: its concordance, its acronym, an example sentence, and the longer terms that hold it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, Ints, ranges
from lsp_core.errors import InputError, check_whole_number
from lsp_core.terms.search import Index, index_of
from lsp_core.text.corpus import TAG, Corpus
from lsp_core.text.hyphenation import mend_broken_words
from lsp_core.text.languages import get_language

LONGER_TERMS = 8
LONGEST_EXAMPLE = 500  # characters; of a longer sentence, only the part around the term is given
_IDEAL_TOKENS = 22
_WORD_START = re.compile(r"[\w\u064b-\u065f]{1,6}$")
_WORD_END = re.compile(r"[\w\u064b-\u065f]{1,6}")


def concordance(
    corpus: Corpus, term: str, *, width: int = 80, keys: str = "lemma", patterns: str | Sequence[str] = "broad"
) -> pd.DataFrame:
    """Every occurrence of `term` and of its variants, in reading order: document, left, match, right.

    `term` may be any phrase, in any case. `document` is a row of `corpus.documents`. `left` and `right` hold up to
    `width` characters of the sentence. Give the `keys` and `patterns` of your extraction, if you changed them.

    There can be more lines than the term's `frequency`, which leaves out places where the tags fit no pattern.
    """
    index = index_of(corpus, keys, patterns)
    if not isinstance(term, str) or not term.strip():
        raise InputError(f"term={term!r:.80} is no phrase; give one as text, such as 'heart failure'.")
    check_whole_number("width", width, 0)
    lines = lines_of(corpus, index.search(unicodedata.normalize("NFC", term)), width)
    table = pd.DataFrame(list(lines), columns=["document", "left", "match", "right"], dtype=object)
    return table.astype({"document": "int64", "left": "str", "match": "str", "right": "str"})


def describe_terms(terms: pd.DataFrame, corpus: Corpus) -> pd.DataFrame:
    """The table `terms` with three more columns, drawn from the corpus that it came from.

    `acronym` is the short form where the text defines one, as "heart failure (HF)" or "HF (heart failure)".
    `example` is the sentence that shows the term best: whole, of middling length, and if possible about the term.
    `longer_terms` lists the best eight of its syntactic variants, the longer candidates that hold it. In a reviewed
    table they are the table's own rows, less the rejected ones.
    """
    index = index_for(terms, corpus)
    if "status" in terms or len(terms) >= len(index.bounds) - 1:
        return described(terms, index, terms)
    from lsp_core.terms.extraction import extract_terms

    return described(terms, index, extract_terms(corpus, keys=index.recipe.keys, patterns=index.recipe.patterns))


def described(terms: pd.DataFrame, index: Index, others: pd.DataFrame) -> pd.DataFrame:
    """`describe_terms`, with the longer terms taken from `others`."""
    keys, variants = terms["key"].tolist(), terms["variants"].tolist()
    if "status" in others:
        others = others[others["status"] != "rejected"]
    return terms.assign(
        acronym=pd.array([index.acronym([key], one) for key, one in zip(keys, variants, strict=True)], dtype="str"),
        example=pd.array(_examples(terms, index), dtype="str"),
        longer_terms=pd.Series(_longer_terms(keys, others), terms.index, dtype=object),
    )


def check_terms(terms: pd.DataFrame) -> None:
    """Refuse anything but a table from `extract_terms`, which may have been sorted or filtered."""
    if not isinstance(terms, pd.DataFrame):
        raise InputError(f"terms is a {type(terms).__name__}; give the table that extract_terms returns.")
    needed = ["term", "key", "variants", "frequency"]
    if missing := [name for name in needed if name not in terms]:
        raise InputError(f"The table of terms lacks {', '.join(missing)}; give it as extract_terms returns it.")
    if (is_bare := terms[needed].isna().any(axis=1)).any():
        raise InputError(
            f"The row {terms['term'][is_bare].iloc[0]!r} lacks its term, key, variants or frequency; "
            "leave it out, and add a term of your own with review(...).accept(term)."
        )
    if any(isinstance(spellings, str) for spellings in terms["variants"].head(1)):
        raise InputError("The column variants holds text, not lists; give the table that extract_terms returns.")


def index_for(terms: pd.DataFrame, corpus: Corpus) -> Index:
    """The corpus's index, with the keys and patterns that gave `terms`."""
    check_terms(terms)
    index = index_of(corpus, terms.attrs.get("keys", "lemma"), terms.attrs.get("patterns", "broad"))
    if (lang := terms.attrs.get("lang", corpus.lang)) != corpus.lang:
        raise InputError(f"The terms are in {lang!r}, the corpus in {corpus.lang!r}; give the corpus they came from.")
    return index


def lines_of(
    corpus: Corpus, spans: Ints, width: int, *, on_screen: bool = False
) -> Iterator[tuple[int, str, str, str]]:
    """Each span's document, left, match and right.

    `on_screen`, a match takes in its clitics, so that Arabic letters join, and a shortened sentence shows dots.
    """
    sentences, language = corpus.token_sentence[spans[:, 0]], get_language(corpus.lang)
    columns = (corpus.sentence_document[sentences], corpus.sentence_start[sentences], corpus.sentence_end[sentences])
    columns += (corpus.token_start[spans[:, 0]], corpus.token_end[spans[:, 1]])  # type: ignore[assignment]

    def tidy(text: str) -> str:
        if text.isprintable() and "  " not in text:
            return text
        return " ".join(f"|{mend_broken_words(text, language)}|".split())[1:-1]

    for document, opening, close, start, end in zip(*(column.tolist() for column in columns), strict=True):
        text = corpus.texts[document]
        if on_screen:
            start = before.start() if (before := _WORD_START.search(text, max(start - 6, opening), start)) else start
            end = after.end() if (after := _WORD_END.match(text, end, close)) else end
        left, right = tidy(text[max(opening, start - width) : start]), tidy(text[end : min(close, end + width)])
        if start - width > opening and not text[start - width - 1].isspace():
            left = left.partition(" ")[2]
        if end + width < close and not text[end + width].isspace():
            right = right.rpartition(" ")[0]
        if on_screen:
            left, right = "… " * (start - width > opening) + left, right + " …" * (end + width < close)
        yield document, left, tidy(text[start:end]), right


def direction_of(corpus: Corpus) -> str:
    """Whether most of the corpus's words are written "ltr" or "rtl"."""
    sample = corpus.vocabulary.form[corpus.token_type[:: len(corpus.token_type) // 1000 + 1]]
    kinds = [unicodedata.bidirectional(form[0]) for form in sample if form]
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"


def _examples(terms: pd.DataFrame, index: Index) -> list[str]:
    corpus, fitness = index.corpus, _Fitness(index.corpus)
    candidates = index.candidates(terms["key"].tolist())
    rows = np.flatnonzero(candidates >= 0)
    starts = index.bounds[candidates[rows]]
    counts = index.bounds[candidates[rows] + 1] - starts
    spans = index.spans[ranges(starts, counts)]
    best = np.full((len(terms), 2), -1)
    # Sorted by row and then by fitness, each row's spans begin with its best.
    order = np.lexsort((-fitness.of(spans), np.repeat(rows, counts)))
    best[rows] = spans[order[np.cumsum(counts) - counts]]

    if "status" in terms:  # a reviewed term may hold only some spellings of its key, or be no candidate
        occurrences = np.bincount(rows, counts, len(terms))
        for row in np.flatnonzero(occurrences != terms["frequency"].to_numpy()):
            spans, _ = index.uses([terms["key"].iat[row]], terms["variants"].iat[row])
            best[row] = spans[fitness.of(spans).argmax()] if len(spans) else -1

    rows = np.flatnonzero(best[:, 0] >= 0)
    sentences = corpus.token_sentence[best[rows, 0]]
    fits = (corpus.sentence_end - corpus.sentence_start)[sentences] <= LONGEST_EXAMPLE
    examples = np.full(len(terms), "", object)
    _, first, shared = np.unique(sentences[fits], return_index=True, return_inverse=True)
    whole = ["".join(texts) for _, *texts in lines_of(corpus, best[rows[fits][first]], LONGEST_EXAMPLE)]
    examples[rows[fits]] = np.array(whole, object)[shared]
    parts = lines_of(corpus, best[rows[~fits]], LONGEST_EXAMPLE // 3, on_screen=True)
    examples[rows[~fits]] = ["".join(texts) for _, *texts in parts]
    return examples.tolist()


class _Fitness:
    """How well an occurrence would serve as its term's example."""

    def __init__(self, corpus: Corpus) -> None:
        self._sentence = corpus.token_sentence
        self._tags = np.append(corpus.vocabulary.pos[corpus.token_type], TAG["PUNCT"])  # so that each has neighbours
        sentences = len(corpus.sentence_start)
        size = np.bincount(self._sentence, minlength=sentences)
        self._opener = np.cumsum(size) - size

        def count(*tags: str) -> np.ndarray:
            return np.bincount(self._sentence, self._is(slice(-1), *tags), sentences)

        stops = np.append(np.isin(corpus.vocabulary.form, [".", "!"])[corpus.token_type], False)
        is_capital = np.array([form[:1].isupper() for form in corpus.vocabulary.form], bool)[corpus.token_type]
        capitals = np.bincount(self._sentence, is_capital, sentences)  # many mean names, or a heading run in
        self._quality = (
            3.0 * (count("VERB", "AUX") > 0)
            + 2.0 * stops[self._opener + size - 1]
            - 1.5 * np.abs(np.log2(np.maximum(size, 1) / _IDEAL_TOKENS))
            - 6.0 * (count("NUM", "SYM", "X", "PUNCT") + capitals) / np.maximum(size, 1)
            + 1.0 * np.append(is_capital, False)[self._opener]
            - 1.0 * self._is(self._opener, "PRON", "CCONJ", "ADV", "PUNCT", "NUM")  # leans on what came before
        )

    def _is(self, tokens: Ints | slice, *tags: str) -> np.ndarray:
        return np.isin(np.arange(len(TAG)), [TAG[tag] for tag in tags])[self._tags[tokens]]

    def of(self, spans: Ints) -> Floats:
        first, last = spans.T
        sentence = self._sentence[first]
        is_subject = first - self._opener[sentence] <= 1
        is_nested = self._is(first - 1, "NOUN", "PROPN", "ADJ") | self._is(last + 1, "NOUN", "PROPN", "ADJ")
        is_defined = is_subject & self._is(last + 1, "AUX")
        return self._quality[sentence] + 1.0 * is_subject + 0.5 * is_defined - 2.0 * is_nested


def _longer_terms(keys: Sequence[str], others: pd.DataFrame) -> list[list[str]]:
    found: dict[str, list[str]] = {key: [] for key in keys}
    for term, key in zip(others["term"].tolist(), others["key"].tolist(), strict=True):
        words = key.split(" ")
        for size in range(1, len(words)):
            for start in range(len(words) - size + 1):
                longer = found.get(" ".join(words[start : start + size]))
                if longer is not None and len(longer) < LONGER_TERMS and term not in longer:
                    longer.append(term)
    return [list(found[key]) for key in keys]
