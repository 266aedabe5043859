"""How common the corpus's words are in general language, or in the user's reference corpus."""

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats
from lsp_core.errors import InputError
from lsp_core.terms.candidates import Candidates, list_words
from lsp_core.terms.counts import Recipe, count_corpus
from lsp_core.terms.measures import Lookup
from lsp_core.text.corpus import Corpus

_UNLISTED_ZIPF = 1.0  # the frequency lists stop about here
_UNSEEN_COUNT = 0.5


def general_shares(candidates: Candidates, piece_zipf: Floats) -> Floats:
    """Each key word's share of general language: the sum over the forms that it takes in this corpus."""
    word = candidates.words.of_piece[:-1]
    folded = [form.lower() for form in candidates.counts.pieces.traits["form"]]
    form, forms = pd.factorize(np.array(folded, dtype=object))
    counted = (word >= 0) & (piece_zipf > 0) & ~pd.Index(word.astype(np.int64) * len(forms) + form).duplicated()
    in_a_billion = np.bincount(word[counted], 10 ** piece_zipf[counted], len(candidates.words))
    return np.maximum(in_a_billion, 10**_UNLISTED_ZIPF) / 1e9


def check_reference(reference: object, lang: str) -> None:
    """Refuse a reference corpus that cannot be compared with one in `lang`."""
    if not isinstance(reference, Corpus):
        raise InputError("reference= takes a Corpus of general texts; make one with read_corpus or annotate.")
    if reference.lang != lang:
        raise InputError(f"The reference corpus is in {reference.lang!r} and the corpus in {lang!r}; use one language.")
    if not len(reference.token_type):
        raise InputError("The reference corpus is empty; give one with text, or none to use general frequencies.")


def reference_shares(candidates: Candidates, reference: Corpus, recipe: Recipe) -> tuple[Floats, Floats]:
    """Each key word's and each candidate's share of the reference corpus."""
    counts = count_corpus(reference, recipe)
    words = list_words(counts.pieces)
    word_count = np.append(words.count, _UNSEEN_COUNT)[pd.Index(words.prints).get_indexer(candidates.words.prints)]
    own_count = Lookup(counts.candidates, "frequency")(candidates.counts.candidates.prints)
    return word_count / max(words.tokens, 1), own_count / max(words.tokens, 1)
