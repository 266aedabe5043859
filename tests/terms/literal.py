"""The second paper's candidates and measures, written slowly and literally, for Spanish."""

import re
from collections import Counter
from itertools import pairwise
from math import log, log2, sqrt

from lsp_core.text.conllu import parse_conllu

SINGLE_WORD_WEIGHT = 0.25
LETTERS = {"NOUN": "N", "PROPN": "N", "ADJ": "A", "ADP": "P", "DET": "D"}
# Each pattern as extract_terms takes it, and as an expression over the letters above (T is an article).
PATTERNS = {
    "paper": "N[NA]{1,2}|NPT?N",
    "ADJ* (NOUN|PROPN)+": "A*N+",
    "(NOUN|PROPN) (ADJ | ADP DET? (NOUN|PROPN)){0,3}": "N(A|P[DT]?N){0,3}",
}


def corpus_of(documents):
    """A corpus from documents of sentences of (lemma, tag)."""

    def sentence_text(sentence):
        return "".join(f"{n}\t{word}\t{word}\t{tag}\t_\t_\t_\t_\t_\t_\n" for n, (word, tag) in enumerate(sentence, 1))

    return parse_conllu(
        [(str(n), "\n".join(map(sentence_text, text)) + "\n") for n, text in enumerate(documents)], "es"
    )


def is_article(word, tag):
    return tag == "DET" and word in ("el", "uno")


def is_dropped(word, tag):
    return is_article(word, tag) or (word, tag) == ("de", "ADP")


def occurrences(documents, expression):
    for number, document in enumerate(documents):
        for sentence in document:
            letters = "".join("T" if is_article(*token) else LETTERS.get(token[1], "x") for token in sentence)
            for start in range(len(sentence)):
                for stop in range(start + 1, min(len(sentence), start + 12) + 1):
                    if re.fullmatch(expression, letters[start:stop]):
                        key = tuple(word for word, tag in sentence[start:stop] if not is_dropped(word, tag))
                        beside = sentence[max(start - 1, 0) : start] + sentence[stop : stop + 1]
                        yield key, number, [word for word, tag in beside if tag in ("NOUN", "PROPN", "ADJ", "VERB")]


def first_run(inner, outer):
    return next((at for at in range(len(outer)) if outer[at : at + len(inner)] == inner), None)


def paper_llr(a, b, c, d):
    def xlogx(x):
        return x * log(x) if x else 0

    cells = xlogx(a) + xlogx(b) + xlogx(c) + xlogx(d)
    return cells - xlogx(a + b) - xlogx(a + c) - xlogx(b + d) - xlogx(c + d) + xlogx(a + b + c + d)


def measures(documents, expression, context="variants", llr_counts="occurrences"):
    found = list(occurrences(documents, expression))
    f = Counter(key for key, _, _ in found)
    longer = {a: [b for b in f if len(b) > len(a) and first_run(a, b) is not None] for a in f}

    contexts = {a: Counter() for a in f}
    for a, _, beside in found if context == "window" else []:
        contexts[a].update(beside)
    for a in f if context == "variants" else []:
        for b in longer[a]:
            at = first_run(a, b)
            for word in b[:at] + b[at + len(a) :]:
                contexts[a][word] += f[b]
    t = Counter(word for a in f for word in contexts[a])
    n_value = {a: sum(count * t[word] / len(f) for word, count in contexts[a].items()) for a in f}

    kept = [[token for token in sentence if not is_dropped(*token)] for document in documents for sentence in document]
    c = Counter(word for sentence in kept for word, tag in sentence if tag != "PUNCT")
    observed = Counter((x[0], y[0]) for sentence in kept for x, y in pairwise(sentence))

    def pair_t(x, y):
        return (observed[x, y] - c[x] * c[y] / c.total()) / sqrt(observed[x, y])

    def pair_llr(x, y):
        cells = Counter()
        for key in f:
            cells[x in key, y in key] += f[key] if llr_counts == "occurrences" else 1
        return paper_llr(cells[True, True], cells[True, False], cells[False, True], cells[False, False])

    def c_value(weight):
        nested = {a: sum(weight[b] for b in longer[a]) / len(longer[a]) if longer[a] else 0 for a in f}
        return {a: (log2(len(a)) or SINGLE_WORD_WEIGHT) * (weight[a] - nested[a]) for a in f}

    def with_context(value):
        return {a: 0.8 * value[a] + 0.2 * n_value[a] for a in f}

    def rank(value, a):
        scores = [round(score, 9) for score in value.values()]
        return sum(score > round(value[a], 9) for score in scores) + (scores.count(round(value[a], 9)) + 1) / 2

    t_score = {a: min((pair_t(*pair) for pair in pairwise(a)), default=0) for a in f}
    llr = {a: min((pair_llr(*pair) for pair in pairwise(a)), default=0) for a in f}
    plain = c_value(f)
    tc = c_value({a: f[a] * log(2 + t_score[a]) if t_score[a] > 0 else f[a] for a in f})
    lc = c_value({a: f[a] * log(2 + llr[a]) for a in f})
    return {
        "frequency": f,
        "documents": {a: len({number for key, number, _ in found if key == a}) for a in f},
        "words": {a: len(a) for a in f},
        "c_value": plain,
        "n_value": n_value,
        "nc_value": with_context(plain),
        "t_score": t_score,
        "tc_value": tc,
        "ntc_value": with_context(tc),
        "llr": llr,
        "lc_value": lc,
        "nlc_value": with_context(lc),
        "llr_c_value": {a: -(rank(llr, a) + rank(plain, a)) for a in f},
    }
