"""How a candidate is shown: its spellings, commonest first, with the capitals that a reader would give them."""

from collections import defaultdict
from functools import reduce

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, Ints, Strings
from lsp_core.terms.candidates import Candidates
from lsp_core.terms.pieces import join_rows
from lsp_core.terms.tally import PADDING, Tally, distinct, extend
from lsp_core.text.corpus import TAG, TAGS

# Written in lower case this often, a candidate is no name.
_LOWER_CASE_SHARE = 0.25
# The Zipf frequency from which a word seen only in a run of capitals is taken for a word, by length; else an acronym.
_ORDINARY_ZIPF = {1: 9.0, 2: 5.5, 3: 4.7, 4: 3.3}
_ORDINARY_LONG_ZIPF = 2.0


def spell(candidates: Candidates, rows: Ints, piece_zipf: Floats) -> list[list[str]]:
    """The spellings of each of `rows`. Those that differ only in case count as one."""
    pieces, spellings = candidates.counts.pieces, candidates.counts.spellings
    place = np.full(len(candidates), -1, np.int32)
    place[rows] = np.arange(len(rows))
    wanted = np.flatnonzero(place[candidates.spelled] >= 0)
    wanted = wanted[np.argsort(place[candidates.spelled[wanted]])]
    written = spellings.traits["pieces"][wanted]

    texts = join_rows(written, *_natural_case(pieces, piece_zipf)).tolist()
    counts = spellings.sums["count"][wanted].tolist()
    forced = np.append(pieces.traits["forced"], False)[written].any(axis=1).tolist()
    ends = np.cumsum(np.bincount(place[candidates.spelled[wanted]], minlength=len(rows))).tolist()
    return [
        texts[start:end] if end - start == 1 else _merge_cases(texts[start:end], counts[start:end], forced[start:end])
        for start, end in zip([0, *ends], ends, strict=False)
    ]


def key_texts(candidates: Candidates, rows: Ints) -> Strings:
    """The key of each of `rows`: its key words, joined by a space."""
    return join_rows(candidates.keys[rows], candidates.words.text, " " + candidates.words.text)


def tag_texts(candidates: Candidates, rows: Ints) -> Strings:
    """The tags of each row's commonest spelling, joined by a space."""
    counts = candidates.counts
    pieces = counts.spellings.traits["pieces"][candidates.commonest[rows]]
    tags = np.append(counts.pieces.traits["pos"], PADDING).astype(np.int8)[pieces]
    # Few runs of tags are distinct, so each is spelled once.
    _, run, example = distinct(reduce(extend, tags.T.astype(np.uint64)))
    names = np.array(TAGS, dtype=object)
    return join_rows(tags[example], names, " " + names)[run]


def _natural_case(pieces: Tally, piece_zipf: Floats) -> tuple[Strings, Strings]:
    """Each piece's form and sequel, with forced capitals replaced by the case that the word has elsewhere."""
    form, sequel, forced = pieces.traits["form"].copy(), pieces.traits["sequel"].copy(), pieces.traits["forced"]
    codes, chosen = pd.factorize(form[~forced])
    counts = np.bincount(codes, pieces.sums["count"][~forced])
    seen = defaultdict(float, zip(chosen.tolist(), counts.tolist(), strict=True))
    for row in np.flatnonzero(forced).tolist():
        text, lower = form[row], form[row].lower()
        usual = max(lower, text.capitalize(), text, key=seen.__getitem__)
        if not seen[usual]:
            usual = lower if _is_ordinary(text, pieces.traits["pos"][row], piece_zipf[row]) else text
        form[row], sequel[row] = usual, sequel[row].replace(text, usual)
        if usual == lower:
            sequel[row] = sequel[row].lower()  # also the DEL of de + el
    return form, sequel


def _is_ordinary(text: str, pos: int, zipf: float) -> bool:
    if text.isupper():
        return zipf >= _ORDINARY_ZIPF.get(len(text), _ORDINARY_LONG_ZIPF)
    return pos != TAG["PROPN"] and text[1:].islower() and text[1].isalpha()


def _merge_cases(texts: list[str], counts: list[int], forced: list[bool]) -> list[str]:
    if texts.count(texts[0]) == len(texts):
        return texts[:1]
    totals: dict[str, int] = {}
    chosen: dict[str, int] = {}  # how often the writer chose each casing
    for text, count, is_forced in zip(texts, counts, forced, strict=True):
        lower = text.lower()
        totals[lower] = totals.get(lower, 0) + count
        chosen[text] = chosen.get(text, 0) + count * (not is_forced)
    ranked = sorted(totals, key=lambda lower: (-totals[lower], len(lower), lower))
    in_lower_case = sum(chosen.get(lower, 0) for lower in totals)
    if in_lower_case and in_lower_case >= _LOWER_CASE_SHARE * sum(chosen.values()):
        return ranked
    # Later entries win: the commonest casing, and on a tie the one with lower case first.
    casing = {text.lower(): text for _, text in sorted((count, text) for text, count in chosen.items())}
    return [casing[lower] for lower in ranked]
