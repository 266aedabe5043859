"""Pieces: word types as they are written, from which the spelling of any span is put together."""

from collections.abc import Callable
from itertools import groupby

import numpy as np
import pandas as pd

from lsp_core.arrays import Bools, Ints, Strings
from lsp_core.terms.tally import PADDING, Tally, distinct, extend, fingerprints, narrow
from lsp_core.text.corpus import TAG, Corpus
from lsp_core.text.segmentation import clean_form

_CONTENT_TAGS = [TAG[tag] for tag in ("NOUN", "PROPN", "ADJ", "VERB")]


def count_pieces(corpus: Corpus, type_keys: Strings) -> tuple[Tally, Ints]:
    """The corpus's pieces, and each token's row among them.

    A piece has a `form` (its text at the start of a span), a `sequel` (its text further on, with the space before it),
    a `key` word, a tag `pos`, and `forced`, true where its place in the text explains its capitals.
    """
    words, types = corpus.vocabulary, corpus.token_type
    is_glued = np.zeros(len(types), bool)
    is_glued[1:] = (corpus.token_start[1:] <= corpus.token_end[:-1]) & (np.diff(corpus.token_sentence) == 0)
    fused_tokens, fused_texts = _fused_sequels(corpus, is_glued)
    fused_codes, fused_sequels = pd.factorize(np.array(fused_texts, dtype=object))

    manner = is_glued.astype(np.int64)  # 0: after a space; 1: glued on; from 2: one of the fused sequels
    manner[fused_tokens] = fused_codes + 2
    token_kind, kinds = pd.factorize((manner * 2 + _has_forced_capitals(corpus)) * len(words) + types)
    manner_and_case, kind_type = np.divmod(kinds, max(len(words), 1))
    manner, forced = np.divmod(manner_and_case, 2)

    form, key, pos = words.form[kind_type], type_keys[kind_type], words.pos[kind_type].astype(np.uint8)
    sequel = " " + form
    sequel[manner == 1] = form[manner == 1]
    sequel[manner > 1] = fused_sequels[manner[manner > 1] - 2]
    prints = extend(extend(fingerprints(form), fingerprints(sequel)), fingerprints(key))
    unique, rows, example = distinct(extend(prints, (pos * 2 + forced).astype(np.uint64)))
    traits = {"form": form, "sequel": sequel, "key": key, "pos": pos, "forced": forced.astype(bool)}
    token_piece = rows.astype(np.int32)[token_kind]
    count = narrow(np.bincount(token_piece, minlength=len(unique)))
    return Tally(unique, {"count": count}, {name: trait[example] for name, trait in traits.items()}), token_piece


def span_pieces(token_piece: Ints, starts: Ints, lengths: Ints) -> Ints:
    """One row a span: its tokens' pieces, padded."""
    table = np.full((len(starts), int(lengths.max(initial=1))), PADDING, np.int32)
    for place in range(table.shape[1]):
        reaching = np.flatnonzero(lengths > place)
        table[reaching, place] = token_piece[starts[reaching] + place]
    return table


def join_rows(table: Ints, opening: Strings, sequel: Strings) -> Strings:
    """For each padded row, the `opening` of its first item and then the `sequel` of each other."""
    joined = opening[table[:, 0]]
    for items in table.T[1:]:
        reaching = np.flatnonzero(items != PADDING)
        joined[reaching] += sequel[items[reaching]]
    return joined


def _fused_sequels(corpus: Corpus, is_glued: Bools) -> tuple[list[int], list[str]]:
    """The tokens of contractions, whose written text is not their form (de + el, ل + الطاقة), and that text."""
    start, end, forms = corpus.token_start, corpus.token_end, corpus.vocabulary.form
    shares_word = np.zeros(len(start), bool)
    shares_word[1:] = is_glued[1:] & (start[1:] == start[:-1])
    in_contraction = shares_word | np.roll(shares_word, -1)
    form_length = np.fromiter(map(len, forms), np.int64, len(forms))
    lost_letters = is_glued & (end - start < form_length[corpus.token_type])
    tokens = np.flatnonzero(in_contraction | lost_letters)

    documents = corpus.sentence_document[corpus.token_sentence[tokens]]
    places = zip(documents.tolist(), start[tokens].tolist(), end[tokens].tolist(), strict=True)
    members = zip(places, forms[corpus.token_type[tokens]], is_glued[tokens].tolist(), strict=True)
    sequels = []
    for (document, first, stop), group in groupby(members, key=lambda member: member[0]):
        rest = clean_form(corpus.texts[document][first:stop], corpus.lang)
        parts = list(group)
        for place, (_, form, glued) in enumerate(parts, 1):
            taken = form if place < len(parts) and rest.startswith(form) else rest
            sequels.append(taken if glued else " " + taken)
            rest = rest[len(taken) :]
    return tokens.tolist(), sequels


def _has_forced_capitals(corpus: Corpus) -> Bools:
    """The capitalized tokens that open a sentence, stand in a heading or shout, and so need not be names."""
    words, sentence = corpus.vocabulary, corpus.token_sentence
    forms, pos = words.form.tolist(), words.pos[corpus.token_type]

    def tokens_where(test: Callable[[str], bool]) -> Bools:
        return np.fromiter(map(test, forms), bool, len(forms))[corpus.token_type]

    is_lower, is_upper, is_word = tokens_where(str.islower), tokens_where(str.isupper), tokens_where(str.isalpha)
    is_title = tokens_where(lambda form: form[:1].isupper()) & ~is_upper
    in_heading = (np.bincount(sentence, is_lower & np.isin(pos, _CONTENT_TAGS)) == 0)[sentence]

    cased = np.flatnonzero(is_lower | is_upper | is_title)
    openers = cased[np.diff(sentence[cased], prepend=-1) != 0]
    carries_on = np.append(sentence[1:] == sentence[:-1], False)
    before_title = np.roll(is_title & tokens_where(lambda form: form[1:2] != "-"), -1) & carries_on  # not "B-type"
    before_link = (np.roll((pos == TAG["ADP"]) & before_title, -1) & carries_on) & (pos == TAG["PROPN"])
    opens = np.zeros(len(sentence), bool)
    opens[openers] = ~(before_title | before_link)[openers]  # "World Bank" and "Banco de España" are names

    capitals = is_upper & is_word
    two_in_capitals = capitals & np.roll(capitals, -1) & carries_on
    all_in_capitals = (np.bincount(sentence, is_lower | is_title) == 0)[sentence]
    shouts = capitals & (two_in_capitals | np.roll(two_in_capitals, 1) | all_in_capitals)
    return shouts | (is_title & (in_heading | opens))
