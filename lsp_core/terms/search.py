"""An index of where each candidate, and any other phrase, occurs in a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from lsp_core.arrays import Ints, Strings, ranges
from lsp_core.errors import InputError
from lsp_core.terms.acronyms import find_definitions
from lsp_core.terms.counts import Recipe, locate
from lsp_core.terms.pieces import count_pieces, join_rows, span_pieces
from lsp_core.terms.tally import Prints, Tally, fingerprints, run_prints
from lsp_core.text.corpus import TAG, Corpus
from lsp_core.text.segmentation import clean_form

_INDEXES: WeakKeyDictionary[Corpus, dict[Recipe, "Index"]] = WeakKeyDictionary()
_INDEXES_KEPT = 3  # for each corpus


def index_of(corpus: Corpus, keys: str = "lemma", patterns: str | Sequence[str] = "broad") -> "Index":
    """The corpus's index, built on first use and kept while the corpus is."""
    if not isinstance(corpus, Corpus):
        raise InputError(f"corpus is a {type(corpus).__name__}; give what read_corpus or annotate returns.")
    recipe = Recipe(corpus.lang, tuple(patterns) if isinstance(patterns, list) else patterns, keys)
    built = _INDEXES.setdefault(corpus, {})
    if recipe not in built:
        if len(built) == _INDEXES_KEPT:
            del built[next(iter(built))]
        built[recipe] = Index(replace(corpus), recipe)  # a twin, or the index would keep the corpus alive
    return built[recipe]


class Index:
    """The occurrences of all candidates, by key and then in reading order.

    A *span* is a row of two token numbers: the first and the last.
    """

    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        self.corpus, self.recipe = corpus, recipe
        self._type_keys = recipe.type_keys(corpus)
        found = locate(corpus, recipe, self._type_keys)
        codes, prints = pd.factorize(found.prints)
        order = np.argsort(codes * len(corpus.token_type) + found.starts)
        self.spans: Ints = np.column_stack([found.starts, found.starts + found.lengths - 1]).astype(np.int32)[order]
        self.bounds: Ints = np.append(0, np.cumsum(np.bincount(codes)))  # of each candidate's run of spans
        self._candidates = pd.Index(prints)

    def candidates(self, keys: Sequence[str]) -> Ints:
        """The number of each key's candidate, or -1."""
        return self._candidates.get_indexer(_key_prints(keys))

    def occurrences(self, keys: Sequence[str]) -> Ints:
        """The spans of the candidates with these keys."""
        found = self.candidates(keys)
        found = np.unique(found[found >= 0])
        return self.spans[ranges(self.bounds[found], self.bounds[found + 1] - self.bounds[found])]

    def uses(self, keys: Sequence[str], variants: Sequence[str]) -> tuple[Ints, Strings]:
        """The spans of a reviewed term, which may hold only some spellings of a key, and the variant that each is."""
        spans, named = self.occurrences(keys), {variant.casefold(): variant for variant in variants}
        spelled = np.array([named.get(spelling.casefold(), "") for spelling in self._spellings(spans)], object)
        found, names = [spans[spelled != ""]], [spelled[spelled != ""]]
        for variant in [variant for variant in variants if variant not in names[0]]:  # the reviewer added it
            found.append(self._literal(variant) if keys else self.search(variant))
            names.append(np.full(len(found[-1]), variant, object))
        _, order = np.unique(_packed(np.concatenate(found)), return_index=True)
        return np.concatenate(found)[order], np.concatenate(names)[order]

    def documents(self, spans: Ints) -> int:
        """How many documents the spans are in."""
        return len(set(self.corpus.sentence_document[self.corpus.token_sentence[spans[:, 0]]].tolist()))

    def search(self, phrase: str) -> Ints:
        """The spans of a phrase as typed, and of its variants."""
        literal = self._literal(phrase)
        sample = literal[:: len(literal) // 200 + 1]
        spans = self._variants(sample)
        if not len(spans) and len(spans := self._variants(self._without_proclitics(sample))):
            literal = self._without_proclitics(literal)
        if not len(spans):
            spans = self._inflected(phrase, sample)
        return np.column_stack(np.divmod(np.union1d(_packed(literal), _packed(spans)), 2**32))

    def _variants(self, sample: Ints) -> Ints:
        """A spelling may be tagged in several ways; its usual reading as a candidate names its variants."""
        for key, _ in Counter(map(self._key, sample)).most_common():
            spans = self.occurrences([key])
            if np.isin(_packed(sample), _packed(spans)).any():
                return spans
        return sample[:0]

    def _without_proclitics(self, spans: Ints) -> Ints:
        """A phrase copied from the text may begin with "and" or a preposition, written against its first word."""
        corpus, (first, last) = self.corpus, spans.T.copy()
        for _ in range(2):
            is_glued = (first < last) & (corpus.token_end[first] >= corpus.token_start[np.minimum(first + 1, last)])
            first += is_glued & np.isin(corpus.vocabulary.pos[corpus.token_type[first]], [TAG["ADP"], TAG["CCONJ"]])
        return np.column_stack([first, last])

    def acronym(self, keys: Iterable[str], variants: Iterable[str]) -> str:
        """The acronym that the text gives for any of these keys or spellings, or ""."""
        return next(filter(None, map(self._acronyms.get, chain(keys, variants))), "")

    @cached_property
    def _acronyms(self) -> dict[str, str]:
        definitions = list(find_definitions(self.corpus))
        spans = np.array([span for _, *span in definitions], np.int64).reshape(-1, 2)
        given: dict[str, Counter[str]] = defaultdict(Counter)
        for (acronym, *_), span, spelling in zip(definitions, spans, self._spellings(spans), strict=True):
            for name in {self._key(span), spelling}:
                given[name][acronym] += 1
        return {name: acronyms.most_common(1)[0][0] for name, acronyms in given.items()}

    def _key(self, span: Ints) -> str:
        return " ".join(filter(None, self._type_keys[self.corpus.token_type[span[0] : span[1] + 1]]))

    @cached_property
    def _pieces(self) -> tuple[Tally, Ints]:
        return count_pieces(self.corpus, self._type_keys)

    def _spellings(self, spans: Ints) -> Strings:
        pieces, token_piece = self._pieces
        written = span_pieces(token_piece, spans[:, 0], spans[:, 1] - spans[:, 0] + 1)
        return join_rows(written, pieces.traits["form"], pieces.traits["sequel"])

    @cached_property
    def _running_text(self) -> tuple[str, Ints, Ints]:
        """The clean, case-folded text of all tokens, and where each starts and ends in it."""
        pieces, token_piece = self._pieces
        sequels = [sequel.casefold() for sequel in pieces.traits["sequel"].tolist()]
        ends = np.cumsum(np.array(list(map(len, sequels)), np.int64)[token_piece])
        starts = ends - np.array([len(sequel.lstrip()) for sequel in sequels], np.int64)[token_piece]
        return "".join(np.array(sequels, object)[token_piece].tolist()), starts, ends

    def _literal(self, phrase: str) -> Ints:
        text, starts, ends = self._running_text
        typed = clean_form(phrase).casefold()
        found = np.fromiter(_find_all(text, typed) if typed else (), np.int64)
        first = np.minimum(np.searchsorted(starts, found), len(starts) - 1)
        last = np.searchsorted(ends, found + len(typed))
        whole = (starts[first] == found) & (ends[last] == found + len(typed))
        return self._in_one_sentence(np.column_stack([first, last])[whole])

    def _inflected(self, phrase: str, literal: Ints) -> Ints:
        """The variants of a phrase that is no candidate as typed: a candidate with its key, or else its lemmas."""
        source, types = self.corpus, self.corpus.token_type[:0]
        if self.recipe.language.has_models:
            from lsp_core.text.annotation import annotate_sentences

            source = annotate_sentences([phrase], source.lang)
            types = source.token_type
            keys = self.recipe.type_keys(source)[types]
            if len(keys) and keys[0] and keys[-1] and len(spans := self.occurrences([" ".join(filter(None, keys))])):
                return spans
        if len(literal):
            source, types = self.corpus, self.corpus.token_type[literal[0, 0] : literal[0, 1] + 1]
        if not len(types):
            return literal
        codes, lemmas = self._lemmas
        wanted = lemmas.get_indexer([lemma.casefold() for lemma in source.vocabulary.lemma[types]])
        first = np.flatnonzero(codes[: max(len(codes) - len(wanted) + 1, 0)] == wanted[0])
        for offset, lemma in enumerate(wanted):
            first = first[codes[first + offset] == lemma]
        return self._in_one_sentence(np.column_stack([first, first + len(wanted) - 1]))

    @cached_property
    def _lemmas(self) -> tuple[Ints, pd.Index]:
        codes, lemmas = pd.factorize(np.array([lemma.casefold() for lemma in self.corpus.vocabulary.lemma], object))
        return codes.astype(np.int32)[self.corpus.token_type], pd.Index(lemmas, dtype=object)

    def _in_one_sentence(self, spans: Ints) -> Ints:
        sentences = self.corpus.token_sentence[spans]
        return spans[sentences[:, 0] == sentences[:, 1]]


def _key_prints(keys: Sequence[str]) -> Prints:
    lengths = np.array([key.count(" ") + 1 for key in keys], np.int64)
    codes, words = pd.factorize(np.array(" ".join(keys).split(" "), object))
    return run_prints(fingerprints(words)[codes], np.cumsum(lengths) - lengths, lengths)


def _packed(spans: Ints) -> Ints:
    return spans[:, 0].astype(np.int64) * 2**32 + spans[:, 1]


def _find_all(text: str, part: str) -> Iterator[int]:
    place = -1
    while (place := text.find(part, place + 1)) >= 0:
        yield place
