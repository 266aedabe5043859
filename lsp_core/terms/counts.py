"""Everything that the measures need from a corpus, as counts that add up over shards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lsp_core.arrays import Bools, Ints, Strings
from lsp_core.errors import check_choice
from lsp_core.terms.keys import KEY_KINDS, key_words
from lsp_core.terms.patterns import Pattern, find_spans, parse_pattern
from lsp_core.terms.pieces import count_pieces, span_pieces
from lsp_core.terms.surroundings import count_surroundings
from lsp_core.terms.tally import PADDING, Prints, Tally, add_tallies, distinct, extend, fingerprints, narrow, run_prints
from lsp_core.text.corpus import TAG, Corpus
from lsp_core.text.languages import Language, get_language

CONTEXTS = ("variants", "window")
_WINDOW_TAGS = [TAG[tag] for tag in ("NOUN", "PROPN", "ADJ", "VERB")]


@dataclass(frozen=True)
class Recipe:
    """What counts as a candidate, as the same candidate, and as its context."""

    lang: str
    patterns: str | Sequence[str] = "broad"
    keys: str = "lemma"
    context: str = "variants"

    def __post_init__(self) -> None:
        check_choice("keys", self.keys, KEY_KINDS)
        check_choice("context", self.context, CONTEXTS)
        self.pattern()

    @property
    def language(self) -> Language:
        return get_language(self.lang)

    def pattern(self) -> Pattern:
        return parse_pattern(self.patterns, self.language)

    def type_keys(self, corpus: Corpus) -> Strings:
        return key_words(corpus.vocabulary, self.language, self.keys, participles=self.pattern().has_participles)


@dataclass
class Counts:
    """The tallies of one shard or of many."""

    pieces: Tally  # every token, as written
    pairs: Tally  # adjacent key words
    candidates: Tally  # frequency, documents and surroundings, by key
    spellings: Tally  # each run of `pieces` that is an occurrence, with its `candidate`
    neighbours: Tally  # a `candidate` and a `word` next to it; empty unless the context is "window"


@dataclass(frozen=True)
class Occurrences:
    """The spans that match the patterns, each with the fingerprint of its key."""

    starts: Ints
    lengths: Ints
    prints: Prints
    token_prints: Prints
    is_key_word: Bools


def locate(corpus: Corpus, recipe: Recipe, type_keys: Strings) -> Occurrences:
    """Find every occurrence of every candidate."""
    type_is_key_word = type_keys != ""
    starts, lengths = find_spans(corpus, recipe.pattern(), recipe.language, type_is_key_word)
    token_prints, is_key_word = fingerprints(type_keys)[corpus.token_type], type_is_key_word[corpus.token_type]
    words_before = np.append(0, np.cumsum(is_key_word))
    first_word = words_before[starts]
    prints = run_prints(token_prints[is_key_word], first_word, words_before[starts + lengths] - first_word)
    return Occurrences(starts, lengths, prints, token_prints, is_key_word)


def count_corpus(corpus: Corpus, recipe: Recipe) -> Counts:
    """Count one shard."""
    type_keys = recipe.type_keys(corpus)
    found = locate(corpus, recipe, type_keys)
    pieces, token_piece = count_pieces(corpus, type_keys)

    unique, rows, _ = distinct(found.prints)
    document_count = max(len(corpus.names), 1)
    places = np.sort(rows * document_count + corpus.sentence_document[corpus.token_sentence[found.starts]])
    documents = np.bincount(places[np.diff(places, prepend=-1) != 0] // document_count)
    sums = {"frequency": narrow(np.bincount(rows)), "documents": narrow(documents)}
    candidates = Tally(unique, sums | count_surroundings(corpus, found.starts, found.lengths, rows, len(unique)))

    unique, rows, example = distinct(run_prints(pieces.prints[token_piece], found.starts, found.lengths))
    written = span_pieces(token_piece, found.starts[example], found.lengths[example])
    traits = {"candidate": found.prints[example], "pieces": written}
    spellings = Tally(unique, {"count": narrow(np.bincount(rows))}, traits)

    neighbours = _count_neighbours(corpus, found, wanted=recipe.context == "window")
    return Counts(pieces, _count_pairs(corpus, found), candidates, spellings, neighbours)


def add_counts(shards: Sequence[Counts]) -> Counts:
    """The counts of all the shards together, whatever their order. The shards are used up."""
    pieces, places = add_tallies([shard.pieces for shard in shards])
    for shard, place in zip(shards, places, strict=True):
        renumbered = np.append(place, PADDING).astype(np.int32)
        shard.spellings.traits["pieces"] = renumbered[shard.spellings.traits["pieces"]]
    others = ("pairs", "candidates", "spellings", "neighbours")
    return Counts(pieces, *(add_tallies([getattr(shard, name) for shard in shards])[0] for name in others))


def _count_pairs(corpus: Corpus, found: Occurrences) -> Tally:
    punctuation_before = np.cumsum(corpus.vocabulary.pos[corpus.token_type] == TAG["PUNCT"])
    stretch = (corpus.token_sentence + punctuation_before)[found.is_key_word]
    words = found.token_prints[found.is_key_word]
    adjacent = stretch[1:] == stretch[:-1]
    unique, count = np.unique(extend(words[:-1][adjacent], words[1:][adjacent]), return_counts=True)
    return Tally(unique, {"count": narrow(count)})


def _count_neighbours(corpus: Corpus, found: Occurrences, *, wanted: bool) -> Tally:
    spans = np.arange(len(found.starts) if wanted else 0)
    beside = np.concatenate([found.starts[spans] - 1, found.starts[spans] + found.lengths[spans]])
    spans = np.tile(spans, 2)
    inside = np.append(corpus.token_sentence, -1)[beside] == corpus.token_sentence[found.starts[spans]]
    spans, beside = spans[inside], beside[inside]
    counted = np.isin(corpus.vocabulary.pos[corpus.token_type[beside]], _WINDOW_TAGS)
    candidate, word = found.prints[spans[counted]], found.token_prints[beside[counted]]
    unique, rows, example = distinct(extend(candidate, word))
    return Tally(unique, {"count": narrow(np.bincount(rows))}, {"candidate": candidate[example], "word": word[example]})
