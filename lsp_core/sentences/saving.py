"""Trained classifiers as files: arrays and JSON, with no pickle, so that opening one runs no code."""

from typing import Any

import numpy as np

from lsp_core.errors import InputError
from lsp_core.sentences.base import SentenceClassifier
from lsp_core.sentences.linear import LinearClassifier
from lsp_core.sentences.rank import NgramRankClassifier
from lsp_core.sentences.rules import RuleClassifier
from lsp_core.storage import PathLike, check_stored_output, load_arrays, save_arrays

FORMAT_VERSION = 1  # also covers what the stored n-grams and items mean
_KIND = "sentence classifier"
_CLASSIFIERS: dict[str, type[SentenceClassifier]] = {
    "rank": NgramRankClassifier,
    "rules": RuleClassifier,
    "linear": LinearClassifier,
}


def save_model(classifier: SentenceClassifier, path: PathLike) -> None:
    """Write a trained classifier to one file that `load_model` opens.

    The file holds words or n-grams of the training sentences, so it is as confidential as they are.
    """
    method = next((name for name, kind in _CLASSIFIERS.items() if type(classifier) is kind), None)
    if method is None:
        names = ", ".join(kind.__name__ for kind in _CLASSIFIERS.values())
        raise InputError(f"save_model cannot save a {type(classifier).__name__}; give one of: {names}.")
    classifier._check_fitted()
    check_stored_output(path)
    values, arrays = classifier._state()
    settings = {name: _plain(value) for name, value in classifier.get_params().items()}
    header = {"method": method, "settings": settings, "learned": values}
    if classifier.classes_.dtype == object:
        header["labels"] = [_plain(label) for label in classifier.classes_]
    else:
        arrays["labels"] = classifier.classes_
    save_arrays(path, _KIND, FORMAT_VERSION, header, arrays)


def load_model(path: PathLike) -> SentenceClassifier:
    """Open a classifier written by `save_model`, ready to predict."""
    header, arrays = load_arrays(path, _KIND, FORMAT_VERSION)
    try:
        classifier = _CLASSIFIERS[header["method"]](**header["settings"])
        classifier.classes_ = arrays["labels"] if "labels" in arrays else np.array(header["labels"], dtype=object)
        classifier._restore(header["learned"], arrays)
    except (IndexError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged ({error}); train the classifier again.") from error
    return classifier


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if value is not None and not isinstance(value, str | int | float):
        raise InputError(f"Cannot save {value!r}, a {type(value).__name__}; train with text or numbers instead.")
    return value
