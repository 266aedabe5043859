"""What stands around a candidate's occurrences: the evidence of its boundaries that the learned ranker reads."""

import numpy as np

from lsp_core.arrays import Bools, Ints
from lsp_core.terms.tally import narrow
from lsp_core.text.corpus import TAG, TAGS, Corpus

KINDS = ("other", "pause", "bracket", "noun", "adjective", "determiner", "preposition", "verb", "conjunction", "number")
_TAG_KINDS = {
    "PUNCT": "pause", "NOUN": "noun", "PROPN": "noun", "X": "noun", "ADJ": "adjective", "DET": "determiner",
    "ADP": "preposition", "VERB": "verb", "AUX": "verb", "CCONJ": "conjunction", "NUM": "number", "SYM": "number",
}  # fmt: skip
_KIND_OF_TAG = np.array([KINDS.index(_TAG_KINDS.get(tag, "other")) for tag in TAGS], np.int8)
_MODIFIERS = [KINDS.index("noun"), KINDS.index("adjective")]
_CLUTTER_TAGS = [TAG[tag] for tag in ("PUNCT", "NUM", "SYM", "PROPN", "X")]
_VERB_TAGS = [TAG["VERB"], TAG["AUX"]]

SURROUNDINGS = (
    *(f"{side}_{kind}" for side in ("after", "before") for kind in KINDS[1:]),
    "whole", "in_prose", "in_clutter",
)  # fmt: skip


def count_surroundings(corpus: Corpus, starts: Ints, lengths: Ints, rows: Ints, size: int) -> dict[str, Ints]:
    """For each of `SURROUNDINGS`, how many of each candidate's occurrences stand so. `rows` names their candidates."""
    words, sentence = corpus.vocabulary, corpus.token_sentence
    type_kind = _KIND_OF_TAG[words.pos]
    type_kind[words.form == "("] = KINDS.index("bracket")
    kind, pos = type_kind[corpus.token_type], words.pos[corpus.token_type]
    opens = np.diff(sentence, prepend=-1) != 0
    previous = np.where(opens, KINDS.index("pause"), np.roll(kind, 1))[starts]
    following = np.roll(np.where(opens, KINDS.index("pause"), kind), -1)[starts + lengths - 1]

    counts: dict[str, Bools] = {}
    for side, kinds in (("after", previous), ("before", following)):
        counts |= {f"{side}_{name}": kinds == code for code, name in enumerate(KINDS) if code}
    counts["whole"] = ~np.isin(previous, _MODIFIERS) & ~np.isin(following, _MODIFIERS)
    # Tables, reference lists and addresses are mostly numbers, names and punctuation, and have no verb.
    counts["in_prose"] = (np.bincount(sentence, np.isin(pos, _VERB_TAGS)) > 0)[sentence[starts]]
    is_cluttered = np.bincount(sentence, np.isin(pos, _CLUTTER_TAGS)) > 0.4 * np.bincount(sentence)
    counts["in_clutter"] = is_cluttered[sentence[starts]]
    return {name: narrow(np.bincount(rows[holds], minlength=size)) for name, holds in counts.items()}
