"""Several corpora of one language as one."""

from collections.abc import Sequence

import numpy as np

from lsp_core.text.corpus import Corpus, Vocabulary


def join_corpora(corpora: Sequence[Corpus]) -> Corpus:
    """The documents of all `corpora`, in order, over one vocabulary."""
    if len(corpora) == 1:
        return corpora[0]
    rows: dict[tuple[str, str, int, str], int] = {}
    token_type = []
    for corpus in corpora:
        words = corpus.vocabulary
        types = zip(words.form, words.lemma, words.pos.tolist(), words.feats, strict=True)
        token_type.append(np.array([rows.setdefault(word, len(rows)) for word in types], np.int32)[corpus.token_type])

    def joined(column: str, counted: str | None = None) -> np.ndarray:
        """A column end to end. One that holds row numbers goes on from the rows of `counted` before it."""
        parts = [getattr(corpus, column) for corpus in corpora]
        if counted:
            before = np.cumsum([0, *(len(getattr(corpus, counted)) for corpus in corpora[:-1])], dtype=np.int32)
            parts = [part + rows_before for part, rows_before in zip(parts, before, strict=True)]
        return np.concatenate(parts)

    return Corpus(
        corpora[0].lang,
        [name for corpus in corpora for name in corpus.names],
        [text for corpus in corpora for text in corpus.texts],
        vocabulary_of(list(rows)),
        joined("sentence_document", "names"),
        joined("sentence_start"),
        joined("sentence_end"),
        joined("token_sentence", "sentence_start"),
        joined("token_start"),
        joined("token_end"),
        np.concatenate(token_type),
    )


def vocabulary_of(types: Sequence[tuple[str, str, int, str]]) -> Vocabulary:
    """A vocabulary from rows of form, lemma, tag and features."""
    form, lemma, pos, feats = np.array(types, dtype=object).reshape(-1, 4).T
    return Vocabulary(form, lemma, pos.astype(np.int8), feats)
