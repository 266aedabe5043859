"""Slow versions of the sentence methods, written as their definitions read."""

import unicodedata
from collections import Counter
from itertools import combinations


def ngram_counts(texts, max_n):
    return Counter(text[at : at + n] for text in texts for n in range(1, max_n + 1) for at in range(len(text) - n + 1))


def ranking(texts, max_n):
    counts = ngram_counts([" ".join(unicodedata.normalize("NFC", text).lower().split()) for text in texts], max_n)
    return sorted(counts, key=lambda gram: (-counts[gram], len(gram), gram))


def distance(sentence, training, max_n, size):
    profile = {gram: rank for rank, gram in enumerate(ranking(training, max_n)[:size])}
    own = ranking([sentence], max_n)
    return sum(abs(rank - profile[gram]) if gram in profile else size for rank, gram in enumerate(own))


def rules(transactions, labels, min_support, min_confidence, max_items, min_count=1):
    """(items, label, count, support, confidence) of every rule, best first."""
    counts, hits = Counter(), Counter()
    for items, label in zip(transactions, labels, strict=True):
        for size in range(1, max_items + 1):
            for subset in combinations(sorted(set(items)), size):
                counts[subset] += 1
                hits[subset, label] += 1
    found = [
        (items, label, counts[items], counts[items] / len(labels), right / counts[items])
        for (items, label), right in hits.items()
        if counts[items] / len(labels) > min_support
        and right / counts[items] > min_confidence
        and counts[items] >= min_count
    ]
    return sorted(found, key=lambda rule: (-rule[4], -rule[2], len(rule[0]), rule[1], rule[0]))


def first_rule(ordered_rules, items):
    return next((rule for rule in ordered_rules if set(rule[0]) <= set(items)), None)
