"""How good a ranking is, against reference lists."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lsp_core.arrays import Bools
from lsp_core.errors import InputError, check_choice, check_whole_number
from lsp_core.terms.matching import Reference, holds_any, reference_terms, row_keys, row_spellings
from lsp_core.text.languages import get_language

References = Mapping[str, Reference] | Reference

_FIGURES = ("precision", "recall", "f1", "hits", "average_precision", "f1_at_gold")


def evaluate_terms(
    terms: pd.DataFrame,
    references: References,
    *,
    k: int | Sequence[int] = (100, 200, 300),
    match: str = "key",
    lang: str | None = None,
) -> pd.DataFrame:
    """Score a ranking, in its row order, against one reference list or several.

    Parameters
    ----------
    references
        Lists of terms or termbase paths, by name. A hit is credited to the first list that has it. For a list in
        another language, pass `translate_reference(...)`.
    k
        The depths at which to cut. Precision divides by the rows that there are, where these are fewer.
    match
        "key": a row is correct when a reference term has its key (in Arabic, its stem key). "spelling": for gold lists
        of inflected forms; each row is expanded into its variants, in lower case.
    lang
        Needed only for a table that `extract_terms` did not make.

    Returns
    -------
    pandas.DataFrame
        One row for each `k`: `precision`, `recall`, `f1`, `hits`, the hits of each list, and, for the whole ranking,
        `average_precision` and `f1_at_gold` (F1 at the size of the reference). All but the hits run from 0 to 1.
    """
    check_choice("match", match, ("key", "spelling"))
    depths: list[Any] = list(k) if isinstance(k, Iterable) and not isinstance(k, str) else [k]
    for depth in depths or [k]:
        check_whole_number("k", depth, 1)
    code = _language_of(terms, lang)
    lists = _named_lists(references, code)
    everything = [term for listed in lists.values() for term in listed]
    if match == "key":
        credits = match_terms(terms, lists, lang=code).to_numpy()
        gold = pd.DataFrame({"term": everything})
        gold_size = row_keys(gold, code, get_language(code).evaluation_keys).groupby(level=0).first().nunique()
    else:
        owner = {term.lower(): name for name, listed in reversed(lists.items()) for term in listed}
        credits = np.array([owner.get(spelling, "") for spelling in ranked_spellings(terms)], dtype=object)
        gold_size = len(owner)

    correct = credits != ""
    gold_size = max(gold_size, correct.sum())  # rows that stem keys join can each hit the same reference term
    rows = [
        _figures_at(correct, depth, gold_size)
        | {name: int((credits[:depth] == name).sum()) for name in lists}
        | _whole_ranking(correct, gold_size)
        for depth in depths
    ]
    return pd.DataFrame(rows, index=pd.Index(depths, name="k"))


def match_terms(terms: pd.DataFrame, references: References, *, lang: str | None = None) -> pd.Series:
    """For each row, the name of the first reference list that has a term with its key, or ""."""
    code = _language_of(terms, lang)
    keys = get_language(code).evaluation_keys
    keys_by_row, credits = row_keys(terms, code, keys), np.full(len(terms), "", dtype=object)
    for name, listed in reversed(_named_lists(references, code).items()):
        credits[holds_any(keys_by_row, listed, code, keys)] = name
    return pd.Series(credits, index=terms.index, name="list", dtype="str")


def translate_reference(reference: Reference, dictionary: Mapping[str, str | Iterable[str]], *, lang: str) -> list[str]:
    """The dictionary's headwords that have a translation in `reference`, a list in the language `lang`.

    This is the second paper's translation step: a candidate that matches one of them translates to a listed term.
    """
    pairs = [
        (headword, translation)
        for headword, translations in dictionary.items()
        for translation in ([translations] if isinstance(translations, str) else translations)
    ]
    table = pd.DataFrame(pairs, columns=["headword", "term"])
    listed = match_terms(table, {"reference": reference}, lang=lang) != ""
    return list(dict.fromkeys(table["headword"][listed]))


def ranked_spellings(terms: pd.DataFrame) -> list[str]:
    """Every row's variants in order, in lower case, without repeats."""
    return list(dict.fromkeys(variant.lower() for variants in row_spellings(terms) for variant in variants))


def score_spellings(ranked: Iterable[str], gold: Iterable[str]) -> dict[str, float]:
    """Precision at 100 and 300, average precision, F1 at the gold list's size, and the share of it that is ranked."""
    listed = {term.lower() for term in gold}
    correct = np.array([text in listed for text in dict.fromkeys(text.lower() for text in ranked)], bool)
    precisions = {f"p_at_{depth}": _figures_at(correct, depth, len(listed))["precision"] for depth in (100, 300)}
    return precisions | _whole_ranking(correct, len(listed)) | {"ceiling": float(correct.sum() / len(listed))}


def _figures_at(correct: Bools, depth: int, gold_size: int) -> dict[str, float]:
    hits, taken = int(correct[:depth].sum()), min(depth, len(correct))
    f1 = 2 * hits / (taken + gold_size)
    return {"precision": hits / max(taken, 1), "recall": hits / gold_size, "f1": f1, "hits": hits}


def _whole_ranking(correct: Bools, gold_size: int) -> dict[str, float]:
    ranks = np.flatnonzero(correct) + 1
    average_precision = float((np.arange(1, len(ranks) + 1) / ranks).sum() / gold_size)
    return {"average_precision": average_precision, "f1_at_gold": _figures_at(correct, gold_size, gold_size)["f1"]}


def _language_of(terms: pd.DataFrame, lang: str | None) -> str:
    if not isinstance(terms, pd.DataFrame) or "term" not in terms:
        raise InputError("Give the table that extract_terms returns, or another with a `term` column.")
    if terms["term"].isna().any():
        raise InputError("The `term` column has an empty cell; drop its row, or read with keep_default_na=False.")
    code = lang or terms.attrs.get("lang")
    if not code:
        raise InputError("The table does not say which language it is in; pass lang=.")
    return code


def _named_lists(references: References, lang: str) -> dict[str, list[str]]:
    named = references if isinstance(references, Mapping) else {"reference": references}
    lists = {str(name): reference_terms(reference, lang) for name, reference in named.items()}
    if not any(lists.values()):
        raise InputError("The reference lists are empty; give at least one term.")
    if clashing := set(lists) & {"", *_FIGURES}:
        raise InputError(f"A reference list cannot be called {min(clashing)!r}; give it another name.")
    return lists
