"""What the learned ranker sees of a candidate. Every feature means the same in every language."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pandas as pd

from lsp_core.arrays import Bools, Floats, Ints
from lsp_core.terms.candidates import Candidates
from lsp_core.terms.surroundings import SURROUNDINGS
from lsp_core.terms.tally import PADDING
from lsp_core.text.corpus import TAG, TAGS
from lsp_core.text.languages import Language

Named = Iterator[tuple[str, np.ndarray]]

_CLASSES = {"noun": ["NOUN"], "name": ["PROPN"], "adjective": ["ADJ"], "verb": ["VERB", "AUX"], "adverb": ["ADV"]}
_CLASSES["function"] = [tag for tag in TAGS if not any(tag in tags for tags in _CLASSES.values())]
_MEASURES = ("c_value", "n_value", "t_score", "llr", "nlc_value", "keyness")
_COUNTED_TAGS = ("ADP", "DET", "ADJ", "VERB", "NUM", "PROPN")
_AVERAGED = ("zipf", "keyness", "count", "digit", "hyphen", "upper", "title", "noun", "function", "company")
_FAMILY_LETTERS, _ENDING_LETTERS = 5, 3
_USUAL_KEYNESS = 1.2


class Features:
    """The features of a block of candidates at a time: all at once would outweigh the counts.

    A candidate's head is its first word or, in a language that puts modifiers first, its last.
    Its edge is the other end.
    """

    def __init__(
        self, candidates: Candidates, measures: Mapping[str, Floats], general: Floats, language: Language
    ) -> None:
        self.candidates, self.measures, self.head_first = candidates, measures, language.head_first
        written = dict(_piece_features(candidates))
        self.piece_names, self.piece_table = _table(written.items())
        self.word_names, self.word_table = _table(_word_features(candidates, written, general, language))
        self.spellings = np.bincount(candidates.spelled).astype(np.int32)
        self.most_documents = float(candidates.counts.candidates.sums["documents"].max(initial=1))
        # The candidates that add one word at the edge or at the head: how many, and the frequency of the commonest.
        self.extensions = np.zeros((2, 2, len(candidates)), np.float32)
        for nesting in candidates.nestings:
            if nesting.stop - nesting.start == nesting.outer_words - 1:
                number, commonest = self.extensions[int((nesting.start == 0) != self.head_first)]
                np.add.at(number, nesting.inner, np.float32(1))
                np.maximum.at(commonest, nesting.inner, candidates.frequency[nesting.outer].astype(np.float32))

    def block(self, rows: slice) -> tuple[list[str], Floats]:
        """The features' names, and their values with one row a candidate."""
        keys, length = self.candidates.keys[rows], self.candidates.length[rows]
        written = self.candidates.counts.spellings.traits["pieces"][self.candidates.commonest[rows]]
        own_names, own = zip(*self._own_features(rows, written), strict=True)
        names = list(own_names)
        parts: list[Floats] = [np.array(own, np.float32).T]
        for items, item_names, table in (
            (keys, self.word_names, self.word_table),
            (written, [f"written_{name}" for name in self.piece_names], self.piece_table),
        ):
            for side, item in zip(("head", "edge"), _ends(items, self.head_first), strict=True):
                names += [f"{side}_{name}" for name in item_names]
                parts.append(table.take(item, axis=0))
        averaged = self.word_table[:, : len(_AVERAGED)]
        names += [f"mean_{name}" for name in self.word_names[: len(_AVERAGED)]]
        parts.append(sum(averaged[word] for word in keys.T) / length[:, None].astype(np.float32))
        return names, np.concatenate(parts, axis=1)

    def _own_features(self, rows: slice, written: Ints) -> Named:
        candidates = self.candidates
        sums, length = candidates.counts.candidates.sums, candidates.length[rows]
        frequency, documents = (sums[name][rows].astype(np.float32) for name in ("frequency", "documents"))
        yield "head_first", np.full(len(length), self.head_first)
        yield "corpus_size", np.full(len(length), np.log10(max(candidates.words.tokens, 1)))
        yield from {"frequency": np.log(frequency), "once": frequency == 1, "twice": frequency == 2}.items()
        yield from {"documents": np.log(documents), "document_share": documents / self.most_documents}.items()
        yield from {
            "words": length,
            "one_word": length == 1,
            "two_words": length == 2,
            "three_words": length == 3,
        }.items()
        yield from ((name, sums[name][rows] / frequency) for name in SURROUNDINGS)
        yield "whole_count", np.log1p(sums["whole"][rows], dtype=np.float32)
        yield from ((name, np.arcsinh(self.measures[name][rows], dtype=np.float32)) for name in _MEASURES)
        yield "longer", np.log1p(candidates.longer[rows], dtype=np.float32)
        yield "spellings", np.log(self.spellings[rows], dtype=np.float32)
        for side, (number, commonest) in zip(("edge", "head"), self.extensions, strict=True):
            yield f"extensions_at_{side}", np.log1p(number[rows])
            yield f"commonest_extension_at_{side}", commonest[rows] / frequency

        places = written.T.copy()
        is_token = places != PADDING
        pos = np.where(is_token, candidates.counts.pieces.traits["pos"][places], len(TAGS))
        yield from ((f"tagged_{tag}", (pos == TAG[tag]).sum(axis=0, dtype=np.int8)) for tag in _COUNTED_TAGS)
        yield "capitals", self.piece_table[:, self.piece_names.index("capital")][places].sum(axis=0) / length
        yield "dropped_words", is_token.sum(axis=0, dtype=np.int8) - length


def _table(features: Iterable[tuple[str, np.ndarray]]) -> tuple[list[str], Floats]:
    """The names, those of `_AVERAGED` first, and one row an item. A last row of zeros serves the padding."""
    names, columns = zip(*sorted(features, key=lambda feature: feature[0] not in _AVERAGED), strict=True)
    return list(names), np.pad(np.array(columns, np.float32).T, ((0, 1), (0, 0))).copy(order="C")


def _ends(items: Ints, head_first: bool) -> tuple[Ints, Ints]:
    """The item at the head of each padded row, and the one at its edge."""
    first = last = items[:, 0]
    for column in items.T[1:]:
        last = np.where(column == PADDING, last, column)
    return (first, last) if head_first else (last, first)


def _piece_features(candidates: Candidates) -> Named:
    traits = candidates.counts.pieces.traits
    forms = traits["form"].tolist()
    yield from ((name, np.isin(traits["pos"], [TAG[tag] for tag in tags])) for name, tags in _CLASSES.items())
    yield "inflected", np.array([form.lower() for form in forms], dtype=object) != traits["key"]
    yield "capital", np.array([form[:1].isupper() for form in forms], bool) & ~traits["forced"]


def _word_features(candidates: Candidates, written: Mapping[str, Bools], general: Floats, language: Language) -> Named:
    words, pieces = candidates.words, candidates.counts.pieces
    texts, size, forced = words.text.tolist(), len(words), pieces.traits["forced"]
    zipf, keyness = np.log10(general) + 9, np.log10(words.count / max(words.tokens, 1) / general)
    letters = np.array([len(text) for text in texts])
    yield from {"zipf": zipf, "unlisted": zipf < 1.01, "count": np.log(words.count), "keyness": keyness}.items()
    yield from {"letters": np.log(letters), "short": letters <= 2}.items()
    yield "digit", np.array([not text.isalpha() and any(map(str.isdigit, text)) for text in texts])
    dates = {language.key_word(word) for word in language.date_words}
    yield "date", np.array([text in dates for text in texts])
    yield "hyphen", np.array(["-" in text for text in texts])

    def share(holds: Bools, among: Bools | bool = True) -> Floats:
        """Of a word's tokens `among` these pieces, the share for which something `holds`."""
        word, count = words.of_piece[:-1] + 1, pieces.sums["count"] * among
        return (np.bincount(word, count * holds, size + 1) / np.maximum(np.bincount(word, count, size + 1), 1))[1:]

    inner_capital = [not form.islower() and form[1:] != form[1:].lower() for form in pieces.traits["form"].tolist()]
    yield from {"title": share(written["capital"], ~forced), "forced": share(forced)}.items()
    yield "upper", share(np.array(inner_capital, bool), ~forced)
    yield from ((name, share(holds)) for name, holds in written.items() if name != "capital")

    # A rare word borrows evidence from words that begin like it, end like it, or stand next to it.
    family = pd.factorize(np.array([text[:_FAMILY_LETTERS] for text in texts], dtype=object))[0]
    family_count = np.bincount(family, words.count)
    yield "family_count", np.log(family_count)[family]
    yield "family_keyness", np.log10(family_count / max(words.tokens, 1) / np.bincount(family, general))[family]
    ending = pd.factorize(np.array([text[-_ENDING_LETTERS:] for text in texts], dtype=object))[0]
    above_usual = keyness - keyness.sum() / max(size, 1)
    yield "ending_keyness", (np.bincount(ending, above_usual) / (np.bincount(ending) + 3))[ending]

    pairs = np.flatnonzero(candidates.length == 2)
    (head, edge), frequency = _ends(candidates.keys[pairs], language.head_first), candidates.frequency[pairs]
    for role, word in (("heads", head), ("modifies", edge)):
        yield role, np.log1p(np.bincount(word, minlength=size))
        yield f"{role}_repeatedly", np.log1p(np.bincount(word, frequency > 1, size))
    word, other, weight = np.append(head, edge), np.append(edge, head), np.tile(frequency, 2)
    company = np.bincount(word, keyness.clip(0, 3)[other] * weight, size) + 2 * _USUAL_KEYNESS
    yield "company", company / (np.bincount(word, weight, size) + 2)
