"""The classifiers by decision rules of da Cunha et al. (2011), section 4.3."""

from dataclasses import fields
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lsp_core.arrays import Floats, Ints
from lsp_core.errors import InputError, check_whole_number
from lsp_core.sentences.base import UNDECIDED, SentenceClassifier, State, index_of
from lsp_core.sentences.inputs import Sentences, as_corpus, as_texts, balanced, encode_labels
from lsp_core.sentences.items import RULE_TAGS, corpus_transactions, format_rule
from lsp_core.sentences.mining import Rules, Transactions, check_thresholds, find_rules, first_matches
from lsp_core.text.corpus import Corpus


class RuleClassifier(SentenceClassifier):
    """Gives a sentence the label of the most confident rule whose lemmas and tags it holds (da Cunha et al. 2011).

    Ties go to the higher count, then to fewer items. Where no rule matches, the label is "undecided".
    So for scikit-learn's scorers, which cannot mix numbers with text, give the labels as text.
    The `score` of `classify` is the rule's confidence.

    Parameters
    ----------
    lang
        "ar", "en", "es" or "fr". It is detected if left out. A `Corpus` keeps its own language and tags.
    min_support, min_confidence, max_items
        As in `mine_rules`, with its limit of 5 million rules.
    require_tag
        Keep only the rules that hold a tag: the paper's Classifier 2.
    min_count
        How many sentences, at least, must hold a rule's items. In a small set, `min_support` alone asks too few.
    balance
        Train on a sample in which every label is as common as the rarest, which would otherwise get few rules.
    random_state
        The seed of that sample.
    """

    def __init__(
        self,
        lang: str | None = None,
        min_support: float = 0.005,
        min_confidence: float = 0.9,
        max_items: int = 5,
        require_tag: bool = False,
        min_count: int = 10,
        balance: bool = True,
        random_state: int = 0,
    ) -> None:
        self.lang = lang
        self.min_support = min_support
        self.min_confidence = min_confidence
        self.max_items = max_items
        self.require_tag = require_tag
        self.min_count = min_count
        self.balance = balance
        self.random_state = random_state

    def fit(self, X: Sentences, y: ArrayLike) -> Self:
        """Tag the sentences and mine their rules."""
        check_thresholds(self.min_support, self.min_confidence, self.max_items)
        check_whole_number("min_count", self.min_count, 1)
        check_whole_number("random_state", self.random_state, 0)
        corpus = self._prepare(X)
        classes, codes = encode_labels(y, len(corpus.sentence_start))
        if UNDECIDED in classes.tolist():
            raise InputError(f"The label {UNDECIDED!r} is kept for sentences that match no rule; rename yours.")
        rows: Ints = np.arange(len(codes))
        if self.balance:
            rows = balanced(codes, rows, np.random.default_rng(self.random_state))
        holds, items = corpus_transactions(corpus)
        thresholds = self.min_support, self.min_confidence, self.max_items, self.min_count
        rules = find_rules(Transactions(holds[rows], items), codes[rows], *thresholds)
        if self.require_tag:
            is_tag = np.array([*(item in RULE_TAGS for item in rules.items), False])
            rules = rules.select(np.flatnonzero(is_tag[rules.members].any(axis=1)))
        self.classes_, self.lang_, self._rules = classes, corpus.lang, rules
        self._table: pd.DataFrame | None = None
        return self

    @property
    def rules_(self) -> pd.DataFrame:
        """The rules in the order that they are tried, with the columns of `mine_rules`."""
        self._check_fitted()
        if self._table is None:
            self._table = self._rules.table(self.classes_)
        return self._table.copy(deep=False)

    def format_rules(self, rules: pd.DataFrame | None = None) -> list[str]:
        """Rows of `rules_` (by default all) as the paper prints them, with support and confidence in percent."""
        table = self.rules_ if rules is None else rules
        return list(map(format_rule, table["items"], table["label"], table["support"], table["confidence"]))

    def explain(self, X: Sentences) -> pd.DataFrame:
        """One row a sentence: `text`, `label`, and the `rule` that decided it ("" where none did)."""
        sentences = X if isinstance(X, Corpus) else as_texts(X)
        first = self._first_rules(sentences)
        used, place = np.unique(np.append(first, -1), return_inverse=True)
        printed = ["", *self.format_rules(self._rules.select(used[1:]).table(self.classes_))]
        columns = {
            "text": pd.array(as_texts(sentences), dtype="str"),
            "label": self._labels(np.append(self._rules.label, -1)[first]),
            "rule": pd.array(printed, dtype="str").take(place[:-1]),
        }
        return pd.DataFrame(columns, index=index_of(X))

    def _prepare(self, X: Sentences) -> Corpus:
        return as_corpus(X, self.lang, check=True)

    def _first_rules(self, X: Sentences) -> Ints:
        self._check_fitted()
        return first_matches(self._rules, corpus_transactions(as_corpus(X, self.lang_)))

    def _decide(self, X: Sentences) -> tuple[Ints, Floats]:
        first = self._first_rules(X)
        confidence = self._rules.hits / self._rules.count
        return np.append(self._rules.label, -1)[first], np.append(confidence, np.nan)[first]

    def _summary(self) -> tuple[str, pd.DataFrame]:
        rules, rows = self._rules, []
        for code, label in enumerate(self.classes_):
            own = np.flatnonzero(rules.label == code)
            best = self.format_rules(rules.select(own[:1]).table(self.classes_))
            rows.append((label, f"{len(own):,}", best[0] if best else "none: add sentences, or lower the thresholds"))
        caption = f"{len(rules.label):,} rules from {rules.sentences:,} sentences."
        return caption, pd.DataFrame(rows, columns=["label", "rules", "first rule (support %, confidence %)"])

    def _state(self) -> State:
        arrays = {field.name: getattr(self._rules, field.name) for field in fields(Rules)}
        return {"lang": self.lang_, "items": arrays.pop("items").tolist(), "sentences": arrays.pop("sentences")}, arrays

    def _restore(self, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
        columns = {name: arrays[name] for name in ("members", "label", "count", "hits")}
        self._rules = Rules(np.array(values["items"], dtype=object), sentences=values["sentences"], **columns)
        self.lang_, self._table = values["lang"], None
