"""Find the specialized sentences and the terms in a pile of documents."""

import sys
from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported on first use: scikit-learn and Altair cost seconds that most jobs do not need.
_HOMES = {
    "InputError": "errors",
    "Corpus": "text.corpus",
    "load_corpus": "text.corpus",
    "annotate": "text.annotation",
    "read_corpus": "text.reading",
    "read_sentences": "text.reading",
    "from_spacy": "text.spacy_docs",
    "NgramRankClassifier": "sentences.rank",
    "LinearClassifier": "sentences.linear",
    "RuleClassifier": "sentences.rules",
    "mine_rules": "sentences.mining",
    "evaluate_sentences": "sentences.evaluation",
    "save_model": "sentences.saving",
    "load_model": "sentences.saving",
    "specialization": "sentences.register",
    "extract_terms": "terms.extraction",
    "extract_terms_from_files": "terms.shards",
    "evaluate_terms": "terms.evaluation",
    "match_terms": "terms.evaluation",
    "translate_reference": "terms.evaluation",
    "concordance": "terms.contexts",
    "describe_terms": "terms.contexts",
    "read_termbase": "terms.termbases",
    "write_terms": "terms.export",
    "apply_decisions": "terms.decisions",
    "review": "display.widget",
    "write_report": "display.report",
}
_MODULES = {"datasets": "datasets", "charts": "display.charts"}

__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{_MODULES[name]}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)


# In a notebook, results are plain DataFrames; pandas alone would show Arabic out of order and take "$" for a formula.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    import_module(f"{__name__}.display.tables").show_tables(_shell)
