"""What word lists say about a word's tag: `walk` takes -ed and -ing, `ventricle` only -s.

The tagger learns to boil this down to a few numbers for each word of the lexicon, and only those are shipped.
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats
from lsp_core.text.corpus import TAG, TAGS
from lsp_core.text.languages import Language
from training.lexicon import dictionary, word_frequencies
from training.treebanks import Example

OPEN_TAGS = [TAG[tag] for tag in ("NOUN", "PROPN", "ADJ", "VERB", "ADV", "ADP")]


def gather_evidence(language: Language, examples: Iterable[Example]) -> Floats:
    """Lexicon rows × clues. A word's own tags in the treebank are no clue, since new words have none."""
    lexicon, frequencies, listed = language.lexicon, word_frequencies(language), dictionary(language)
    words = list(lexicon.rows)
    zipf = np.array([frequencies.get(word, 0) for word in words])
    lemmas = [language.fold(lexicon.lemma(word)) for word in words]
    family = pd.factorize(np.array(lemmas, object))[0]  # 0 where the dictionary lacks the word
    tags = np.zeros((len(words), len(TAGS)))
    for one in examples:
        if one.tag:
            tags[lexicon.rows.get(language.fold(one.form), 0), TAG[one.tag]] += 1
    tags[0] = 0
    tags = (tags / (tags.sum(axis=1, keepdims=True) + 0.5))[:, OPEN_TAGS]

    sizes = Counter(lemmas[row] for row in np.flatnonzero(family))
    relatives = pd.DataFrame(tags).groupby(family).transform("sum").to_numpy() - tags
    clues = [
        zipf / 4,
        zipf > 0,
        family > 0,
        np.array(lemmas, object) == np.array(words, object),
        [word.title() in listed and word.title() != word for word in words],
        [word.upper() in listed and word.upper() != word for word in words],
        np.log1p([sizes[lemma] for lemma in lemmas]) / 2,
        np.log1p([sizes[word] for word in words]) / 2,
        np.log1p([len(word) for word in words]) / 2,
        *_shares(relatives * (family > 0)[:, None]),
    ]
    for changes, at_end in ((language.telling_endings, True), (language.telling_beginnings, False)):
        neighbours = np.zeros_like(tags)
        for old, new in changes:
            if at_end:
                changed = [word.removesuffix(old) + new if word.endswith(old) else "" for word in words]
            else:
                changed = [new + word.removeprefix(old) if word.startswith(old) else "" for word in words]
            other = np.array([frequencies.get(word, 0) for word in changed])
            rows = np.array([lexicon.rows.get(word, 0) for word in changed])
            clues += [other > 0, (other > 0) * (other - zipf) / 1.5, (family > 0) & (family[rows] == family)]
            neighbours += tags[rows]
        clues += [*_shares(neighbours)]
    evidence = np.array([np.asarray(clue, np.float16) for clue in clues]).T.copy()
    evidence[0] = 0
    return evidence


def _shares(counts: Floats) -> Floats:
    return (counts / (counts.sum(axis=1, keepdims=True) + 0.3)).T


def vector_evidence(language: Language, pipeline: str) -> Floats:
    """Lexicon rows × clues from the word vectors of a spaCy pipeline, which tell how a word is used."""
    import spacy

    vectors = spacy.load(pipeline, enable=[]).vocab.vectors
    words = list(language.lexicon.rows)
    lower, title, upper = (vectors.find(keys=list(map(case, words))) for case in (str, str.title, str.upper))
    table = vectors.data / (np.linalg.norm(vectors.data, axis=1, keepdims=True) + 1e-6)
    rows = np.where(lower >= 0, lower, np.where(title >= 0, title, upper))
    centred = (table[rows] - table[rows[rows >= 0]].mean(axis=0)) * (rows >= 0)[:, None]
    # Rows are in order of frequency, so their ranks show how often a word is capitalized.
    ranks = [np.log(np.where(found >= 0, found + 10, 2 * len(table))) for found in (lower, title, upper)]
    likeness = (table[lower] * table[title]).sum(axis=1) * (lower >= 0) * (title >= 0)
    clues = np.column_stack([6 * centred, (ranks[0] - ranks[1]) / 2, (ranks[0] - ranks[2]) / 2, lower >= 0, likeness])
    clues[0] = 0
    return clues.astype(np.float16)
