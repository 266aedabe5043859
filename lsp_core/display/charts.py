"""Ready charts. Each is a plain Altair chart, to show, change or save; `title` replaces its title."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lsp_core.arrays import in_row_order
from lsp_core.display.theme import BLUE, GREEN, GREY, ORANGE, PALETTE, enable
from lsp_core.errors import InputError, check_choice, check_whole_number
from lsp_core.text.corpus import Corpus

__all__ = [
    "BLUE", "GREEN", "GREY", "ORANGE", "PALETTE",
    "compare_measures", "enable", "ngram_ranks", "precision_at_k", "rules", "specialization", "top_terms",
]  # fmt: skip

MOST_ROWS = 200  # of a chart with one line of text a row
MOST_POINTS = 2_000
COMMON_NGRAMS = 500
DECIMALS = 4  # so that a stored chart is the same on every machine


def _chart(data: pd.DataFrame, **properties: Any) -> alt.Chart:
    enable()
    floats = data.select_dtypes("floating").columns
    return alt.Chart(data.astype(dict.fromkeys(floats, "float64")).round(DECIMALS), **properties)


def _require(table: object, columns: list[str], source: str) -> None:
    missing = [name for name in columns if name not in getattr(table, "columns", ())]
    if missing:
        raise InputError(f"The table has no column {missing[0]!r}; give one that {source} returned.")


def _check_measure(terms: pd.DataFrame, name: str, value: str) -> None:
    _require(terms, ["term", "frequency"], "extract_terms")
    check_choice(name, value, list(terms.select_dtypes("number").columns))


def _distinct(labels: pd.Series) -> pd.Series:
    """Number the repeats of a label, which would otherwise share one row of the chart."""
    repeat = labels.groupby(labels).cumcount()
    return labels.where(repeat == 0, labels + " (" + (repeat + 1).astype("str") + ")")


def _rank_dots(ranks: pd.DataFrame, item: str, series: str, axis: alt.X, title: str) -> alt.LayerChart:
    """One row an item, with a dot for its rank in each column of `ranks` and a line between the dots."""
    data = ranks.rename_axis(index=item, columns=series).stack().dropna().rename("rank").reset_index()
    rows = _chart(data).encode(axis, alt.Y(f"{item}:N", sort=list(ranks.index), title=None))
    domain = list(ranks.columns)
    dots = rows.mark_point(opacity=0.9, size=80).encode(
        alt.Color(f"{series}:N", title=None).scale(domain=domain),
        alt.Shape(f"{series}:N", title=None).scale(domain=domain),
        tooltip=[item, series, "rank"],
    )
    line = rows.mark_line(color=GREY, strokeWidth=1, tooltip=None).encode(detail=f"{item}:N")
    return alt.LayerChart(layer=[line, dots], title=title)


def top_terms(terms: pd.DataFrame, n: int = 15, *, by: str = "score", title: str | None = None) -> alt.Chart:
    """Bars for the `n` terms that are highest in the column `by`."""
    _check_measure(terms, "by", by)
    check_whole_number("n", n, 1, MOST_ROWS)
    best = terms.nlargest(n, by).reset_index(drop=True)
    data = pd.DataFrame({"term": _distinct(best["term"]), "value": best[by], "frequency": best["frequency"]})
    measure = terms.attrs.get("measure", by) if by == "score" else by
    return (
        _chart(data, title=title or f"The {len(data)} best terms by {measure}")
        .mark_bar()
        .encode(
            alt.X("value:Q", title=measure).axis(tickCount=5),
            alt.Y("term:N", sort=None, title=None),
            tooltip=["term", alt.Tooltip("value:Q", title=measure), "frequency"],
        )
    )


def compare_measures(
    terms: pd.DataFrame, first: str, second: str, n: int = 10, *, title: str | None = None
) -> alt.LayerChart:
    """Where two measures rank the terms that either puts among its best `n`. A long line is a disagreement."""
    _check_measure(terms, "first", first)
    _check_measure(terms, "second", second)
    check_whole_number("n", n, 1, MOST_ROWS // 2)
    terms = terms.reset_index(drop=True)
    scores = terms[list(dict.fromkeys([first, second]))].round(9)
    ranks = scores.rank(ascending=False, method="min")
    # Ties share a rank, so the rows are chosen by position: a thousand terms may tie for tenth place.
    chosen = (scores.rank(ascending=False, method="first") <= n).any(axis=1)
    ranks = ranks[chosen].sort_values(list(ranks.columns), kind="stable")
    ranks.index = pd.Index(_distinct(terms["term"][ranks.index]))
    ticks = [step * 10**power for power in range(7) for step in (1, 3)]
    axis = alt.X("rank:Q", title="rank (1 is best)").scale(type="log", nice=False, padding=8).axis(values=ticks)
    return _rank_dots(ranks, "term", "measure", axis, title or f"How {first} and {second} rank the same terms")


def precision_at_k(table: pd.DataFrame, *, title: str | None = None) -> alt.LayerChart:
    """One line a measure: the share of correct terms among its first k.

    `table` is what `evaluate_terms` returns, or has the columns measure, k and precision (0 to 1). Columns low and
    high, if present, are drawn as bands.
    """
    if isinstance(table, pd.DataFrame) and table.index.name == "k":
        table = table.reset_index().assign(measure=lambda rows: rows.get("measure", "the ranking"))
    _require(table, ["measure", "k", "precision"], "evaluate_terms")
    bounds = ["low", "high"] if {"low", "high"} <= set(table.columns) else []
    base = _chart(table[["measure", "k", "precision", *bounds]]).encode(
        alt.X("k:Q", title="candidates read (k)").scale(zero=False).axis(tickCount=5),
        alt.Color("measure:N", title=None).scale(domain=list(table["measure"].unique())),
    )
    share = alt.Y("precision:Q", title="precision").axis(format="%", tickCount=6)
    tooltip = ["measure", "k", *(alt.Tooltip(f"{name}:Q", format=".1%") for name in ["precision", *bounds])]
    layers = [base.mark_line(point=table["k"].nunique() <= 15).encode(share, tooltip=tooltip)]
    if bounds:
        layers.insert(
            0, base.mark_area(opacity=0.12, tooltip=None).encode(alt.Y("low:Q", title="precision"), y2="high:Q")
        )
    return alt.LayerChart(layer=layers, title=title or "Precision among the first k candidates")


def _telling_ngrams(classifier: Any, n: int) -> pd.DataFrame:
    """For each label, the common n-grams that the other profiles rank furthest behind."""
    labels = classifier.classes_.tolist()[::-1]
    ranks = pd.DataFrame({str(label): classifier.profile(label).set_index("ngram")["rank"] for label in labels})
    filled = ranks.fillna(classifier.profile_size) + 1
    chosen: list[str] = []
    for label in ranks:
        common = filled[ranks[label] < COMMON_NGRAMS]
        lead = common.drop(columns=label).min(axis=1) / common[label]
        chosen += lead.nlargest(max(1, n // len(labels))).index.tolist()
    return ranks.loc[list(dict.fromkeys(chosen))]


def ngram_ranks(ranks: Any, n: int = 20, *, title: str | None = None) -> alt.LayerChart:
    """The ranks of `n` n-grams in each profile; a profile that lacks an n-gram has no dot.

    `ranks` is a fitted `NgramRankClassifier`, whose most telling common n-grams are drawn, or your own table with
    n-grams as its index and one column of ranks a profile.
    """
    check_whole_number("n", n, 1, MOST_ROWS)
    if not isinstance(ranks, pd.DataFrame):
        if not hasattr(ranks, "profiles_"):
            raise InputError("ngram_ranks draws a fitted NgramRankClassifier, or a table of ranks; call fit first.")
        ranks = _telling_ngrams(ranks, n)
    shown = ranks.head(n).astype("float64")
    shown.index = shown.index.str.replace(" ", "␣")
    ticks = [0, *(10**power for power in range(7))] if shown.max(axis=None) > 30 else alt.Undefined
    scale = alt.Scale(type="linear" if ticks is alt.Undefined else "symlog", padding=8, nice=False)
    axis = alt.X("rank:Q", title="rank (0 is commonest)", scale=scale).axis(values=ticks, tickMinStep=1)
    return _rank_dots(shown, "ngram", "profile", axis, title or "The same n-grams rank differently in each profile")


def rules(table: pd.DataFrame, n: int = 300, *, title: str | None = None) -> alt.Chart:
    """Support against confidence, for the `n` rules of each label that have the most support."""
    _require(table, ["items", "label", "support", "confidence"], "mine_rules or RuleClassifier.rules_")
    check_whole_number("n", n, 1, MOST_POINTS)
    widest = table.sort_values("support", ascending=False, kind="stable").groupby("label").head(n)
    data = widest[["support", "confidence"]].assign(
        label=widest["label"].astype("str"), rule=[" ".join(map(str, items)) for items in widest["items"]]
    )
    shares = [alt.Tooltip(f"{name}:Q", format=".1%") for name in ("support", "confidence")]
    return (
        _chart(data, title=title or "Rules by support and confidence")
        .mark_point(opacity=0.6)
        .encode(
            alt.X("support:Q", title="support (share of sentences)").scale(zero=False).axis(format="~%", tickCount=5),
            alt.Y("confidence:Q").scale(zero=False).axis(format="~%", tickCount=5),
            alt.Color("label:N", title=None, sort="descending"),  # SPE in blue, as in the other charts
            alt.Shape("label:N", title=None, sort="descending"),
            tooltip=["label", "rule", *shares],
        )
    )


def specialization(
    corpus: Corpus, scores: ArrayLike, document: int | str = 0, *, title: str | None = None
) -> alt.Chart:
    """The `scores` of `lsp.specialization` along one document, chosen by its number or name.

    In a document of more than 200 sentences, a bar is the mean of a run of them.
    """
    values = in_row_order(scores).astype(float)
    if values.shape != corpus.sentence_document.shape:
        raise InputError(
            f"There are {values.size:,} scores for {len(corpus.sentence_document):,} sentences; "
            "give specialization(corpus) for this corpus."
        )
    if isinstance(document, str):
        if document not in corpus.names:
            raise InputError(f"No document is named {document!r}; corpus.documents lists the names.")
        document = list(corpus.names).index(document)
    check_whole_number("document", document, 0, len(corpus.names) - 1)
    inside = corpus.sentence_document == document
    place = np.arange(inside.sum())
    run = max(1, -(-len(place) // MOST_ROWS))
    sentences = pd.DataFrame({"sentence": place + 1, "score": values[inside]})
    sentences["text"] = corpus.sentences["text"][inside].str.slice(0, 120).array
    data = sentences.groupby(place // run).agg({"sentence": "first", "score": "mean", "text": "first"})
    data["kind"] = np.where(data["score"] > 0.5, "specialized", "general")
    return (
        _chart(data, title=title or f"Specialization along {corpus.names[document]}")
        .transform_calculate(start="datum.sentence - 0.4", end=f"datum.sentence + {run - 0.6}")
        .mark_rect()
        .encode(
            alt.X("start:Q", title="sentence").scale(nice=False, zero=False).axis(grid=False, tickMinStep=1),
            alt.X2("end:Q"),
            alt.Y("score:Q", title="probability of being specialized").scale(domain=[0, 1]).axis(tickCount=4),
            alt.Y2(datum=0.5),
            alt.Color("kind:N", title=None).scale(domain=["specialized", "general"], range=[BLUE, ORANGE]),
            tooltip=["sentence:Q", alt.Tooltip("score:Q", format=".2f"), "text:N"],
        )
        .properties(height=220)
    )
