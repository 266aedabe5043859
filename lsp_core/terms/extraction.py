"""From a corpus to its table of ranked terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, Ints
from lsp_core.errors import InputError, check_choice, check_whole_number
from lsp_core.storage import PathLike
from lsp_core.terms import spellings
from lsp_core.terms.candidates import Candidates, list_candidates
from lsp_core.terms.counts import Counts, Recipe, count_corpus
from lsp_core.terms.features import Features
from lsp_core.terms.general import check_reference, general_shares, reference_shares
from lsp_core.terms.matching import Reference, is_listed_term
from lsp_core.terms.measures import LLR_COUNTS, PAPER_MEASURES, keyness, paper_measures
from lsp_core.terms.ranker import Ranker, load_ranker
from lsp_core.text.corpus import Corpus
from lsp_core.text.frequencies import zipf

MEASURES = ("termhood", "keyness", "frequency", *PAPER_MEASURES)


def extract_terms(
    corpus: Corpus,
    *,
    measure: str | None = None,
    patterns: str | Sequence[str] = "broad",
    keys: str = "lemma",
    context: str = "variants",
    llr_counts: str = "occurrences",
    reference: Corpus | None = None,
    known: Reference | None = None,
    ranker: Ranker | PathLike | None = None,
    min_words: int = 1,
    max_words: int | None = None,
    min_freq: int = 1,
    top: int | None = None,
) -> pd.DataFrame:
    """Rank the candidate terms of a corpus, best first.

    Parameters
    ----------
    measure
        The column to rank by, repeated as `score`. The default is "termhood", the learned probability of being a
        term, or "keyness" where `reference` is given. The others are "frequency" and those of El Mahdaouy et al.
        (2013): "c_value", "n_value", "nc_value", "t_score", "tc_value", "ntc_value", "llr", "lc_value", "nlc_value"
        and "llr_c_value".
    patterns
        "broad" (one to six words), "paper" (the paper's two and three words), or a regular expression over UD tags,
        ARTICLE, PARTICIPLE and quoted lemmas, such as `'ADJ* NOUN+ ("of" NOUN)?'`. A match has at most 12 tokens.
    keys
        "lemma" merges spelling and inflection; "stem" also merges derivation, as the paper does.
    context
        The N-value's context words: those that longer "variants" add, or those in a "window" of one word each side.
    llr_counts
        What the cells of the LLR table count: "occurrences" of candidates, or distinct "candidates".
    reference
        General texts for `keyness` to compare with, in place of general-language frequencies.
    known
        Terms that you already have, or the path of a termbase. Adds the column `known`.
    ranker
        Weights for `termhood` that `training/termhood.py` wrote, in place of the shipped, non-commercial ones.
    min_words, max_words, min_freq, top
        Choose rows. They never change a score.

    Returns
    -------
    pandas.DataFrame
        One row a candidate: `term` (its commonest spelling), `key`, `variants`, `words`, `frequency`, `documents`,
        `score`, `is_term` (where the learned ranker would cut the list), `pos`, and a column for each measure.
    """
    if not isinstance(corpus, Corpus):
        raise InputError(f"extract_terms takes a Corpus, not {type(corpus).__name__}; use read_corpus or annotate.")
    recipe = Recipe(corpus.lang, patterns, keys, context)
    ranking = Ranking(recipe, measure, llr_counts, reference, known, ranker, min_words, max_words, min_freq, top)
    table = ranking.table(count_corpus(corpus, recipe), corpus.sources)
    table.attrs["sources"].corpus = corpus
    return table


@dataclass(frozen=True)
class Ranking:
    """The options that turn counts into a table. They are checked before any counting starts."""

    recipe: Recipe
    measure: str | None = None
    llr_counts: str = "occurrences"
    reference: Corpus | None = None
    known: Reference | None = None
    ranker: Ranker | PathLike | None = None
    min_words: int = 1
    max_words: int | None = None
    min_freq: int = 1
    top: int | None = None

    def __post_init__(self) -> None:
        check_choice("measure", self.chosen_measure, MEASURES)
        check_choice("llr_counts", self.llr_counts, LLR_COUNTS)
        check_whole_number("min_words", self.min_words, 1)
        check_whole_number("min_freq", self.min_freq, 0)
        if self.max_words is not None:
            check_whole_number("max_words", self.max_words, self.min_words)
        if self.top is not None:
            check_whole_number("top", self.top, 0)
        if self.reference is not None:
            check_reference(self.reference, self.recipe.lang)

    @property
    def chosen_measure(self) -> str:
        if self.measure is not None:
            return self.measure
        return "termhood" if self.reference is None else "keyness"

    def table(self, counts: Counts, sources: Iterable[str] = ()) -> pd.DataFrame:
        """Score the counts, and build strings for the chosen rows alone."""
        recipe, ranker = self.recipe, load_ranker(self.ranker)
        features, piece_zipf = measure_counts(counts, recipe, self.llr_counts)
        candidates, measures = features.candidates, {"termhood": ranker.termhood(features), **features.measures}
        if self.reference is not None:
            measures["keyness"] = keyness(candidates, *reference_shares(candidates, self.reference, recipe))

        score = (measures | {"frequency": candidates.frequency})[self.chosen_measure]
        rows = self._best_rows(candidates, score)
        variants = spellings.spell(candidates, rows, piece_zipf)
        columns: dict[str, Any] = {
            "term": pd.array([texts[0] for texts in variants], dtype="str"),
            "key": pd.array(spellings.key_texts(candidates, rows), dtype="str"),
            "variants": np.fromiter(variants, object, len(variants)),
            "words": candidates.length[rows].astype(np.int64),
            "frequency": candidates.frequency[rows].astype(np.int64),
            "documents": counts.candidates.sums["documents"][rows].astype(np.int64),
            "score": score[rows],
            "is_term": measures["termhood"][rows] >= ranker.cut,
            "pos": pd.array(spellings.tag_texts(candidates, rows), dtype="str"),
        }
        table = pd.DataFrame(columns | {name: values[rows] for name, values in measures.items()})
        table.attrs = {"lang": recipe.lang, "keys": recipe.keys, "patterns": recipe.patterns}
        table.attrs |= {"measure": self.chosen_measure, "sources": Sources(sources)}
        if self.known is not None:
            table.insert(8, "known", is_listed_term(table, self.known, recipe.lang, recipe.keys))
        return table

    def _best_rows(self, candidates: Candidates, score: Floats) -> Ints:
        """The rows asked for: by score, then frequency, then key."""
        fits = (candidates.length >= self.min_words) & (candidates.frequency >= self.min_freq)
        fits &= candidates.words.tokens > 1  # a lone word has nothing to be ranked against
        rows = np.flatnonzero(fits if self.max_words is None else fits & (candidates.length <= self.max_words))
        cost = -score[rows].round(9)  # rounding error must not part equal scores
        if self.top is not None and self.top < len(rows):
            contending = cost <= np.partition(cost, self.top)[self.top]
            rows, cost = rows[contending], cost[contending]
        # Key words are numbered in sorted order, and padding is least.
        return rows[np.lexsort((*candidates.keys[rows].T[::-1], -candidates.frequency[rows], cost))[: self.top]]


def measure_counts(counts: Counts, recipe: Recipe, llr_counts: str = "occurrences") -> tuple[Features, Floats]:
    """The candidates with their measures, ready for the ranker, and the Zipf frequency of each piece."""
    candidates = list_candidates(counts)
    piece_zipf = zipf(counts.pieces.traits["form"], recipe.lang)
    general = general_shares(candidates, piece_zipf)
    measures = {"keyness": keyness(candidates, general)} | paper_measures(candidates, recipe.context, llr_counts)
    return Features(candidates, measures, general, recipe.language), piece_zipf


class Sources(tuple[str, ...]):
    """The files behind a table and, where it is in memory, their corpus, from which TBX takes context sentences."""

    corpus: Corpus | None = None

    def __deepcopy__(self, memo: object) -> "Sources":
        return self  # pandas copies `attrs` deeply at every step

    def __reduce__(self) -> tuple[type, tuple[tuple[str, ...]]]:
        return tuple, (tuple(self),)  # a pickled table must not carry the texts
