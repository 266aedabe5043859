"""Train the specialization models: `python -m training.specialization [--treebanks FOLDER] [--output FOLDER]`.

The data is a few contrasts, each between specialized and general sentences of one language. One logistic regression
fits them all. A trait's weight is the sum of a part that all languages share and a part of each language's own, and
each contrast has its own intercept, so that only differences inside a contrast teach anything.
"""

import argparse
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from lsp_core import datasets
from lsp_core.sentences.register import RegisterModel, length_factor, model_path, traits
from lsp_core.storage import MODELS
from lsp_core.text.annotation import annotate_sentences, split_sentences
from lsp_core.text.corpus import Corpus

SENTENCES_A_SIDE = 6_000
SEED = 0
REGULARIZATION = 0.3  # scikit-learn's C, where each side of a contrast weighs as `SIDE_WEIGHT` sentences
SIDE_WEIGHT = 1_000
OWN_SCALE = 0.5  # below 1, a language's own weights cost more than shared ones
INTERCEPT_SCALE = 30  # large, so that regularization leaves the intercepts free
FEWEST_SENTENCES = 30
ENDINGS_A_LANGUAGE = 80
LEXICAL = ("word:", "ending:")


@dataclass(frozen=True, eq=False)
class Contrast:
    """Specialized against general sentences. `source` names the corpus that it goes with when one is left out."""

    source: str
    corpus: Corpus
    specialized: np.ndarray

    @cached_property
    def features(self) -> tuple[pd.Index, sparse.csr_array]:
        """The traits that occur, and their scaled counts in each sentence."""
        names, columns = pd.Index([], dtype=object), []
        for family, of_token in traits(self.corpus):
            names = names.append(pd.Index(family, dtype=object)).unique()
            columns.append(names.get_indexer(family)[of_token])
        rows = np.tile(self.corpus.token_sentence, len(columns))
        shape = (len(self.specialized), len(names))
        return names, sparse.csr_array((length_factor(self.corpus)[rows], (rows, np.concatenate(columns))), shape)

    @property
    def weights(self) -> np.ndarray:
        """Each sentence's weight, such that every side of every contrast weighs the same."""
        return SIDE_WEIGHT / np.where(self.specialized, self.specialized.sum(), (~self.specialized).sum())


def contrast(source: str, lang: str, specialized: Sequence[str], general: Sequence[str]) -> Contrast:
    sides = [drawn(specialized), drawn(general)]
    labels = np.repeat([True, False], [len(side) for side in sides])
    return Contrast(source, annotate_sentences(sides[0] + sides[1], lang), labels)


def drawn(sentences: Sequence[str]) -> list[str]:
    """A seeded sample of the distinct sentences of 5 to 120 words."""
    usable = pd.Series([text for text in dict.fromkeys(sentences) if 5 <= len(text.split()) <= 120])
    return list(usable.sample(min(len(usable), SENTENCES_A_SIDE), random_state=SEED))


def labelled_sides(name: str) -> tuple[list[str], list[str]]:
    table = datasets.load_sentences(name)
    return list(table["text"][table["label"] == "SPE"]), list(table["text"][table["label"] == "GEN"])


def document_sentences(lang: str, *names: str, every: int = 1) -> list[str]:
    texts = [text for name in names for text in datasets.load_documents(name)["text"][::every]]
    return split_sentences("\n\n".join(texts), lang)


def treebank_sentences(folder: Path, pattern: str, ids: str = "") -> list[str]:
    """The text of the sentences whose `sent_id` starts with a match of `ids`, in the files that fit a glob."""
    paths = sorted(folder.rglob(pattern))
    if not paths:
        raise SystemExit(f"There is no {pattern} under {folder}; give the folder of the treebanks.")
    blocks = [block for path in paths for block in path.read_text(encoding="utf-8").split("\n\n")]
    chosen = [block for block in blocks if not ids or re.search(f"^# sent_id = {ids}", block, re.MULTILINE)]
    return re.findall(r"^# text = (.+)", "\n".join(chosen), re.MULTILINE)


def load_contrasts(treebanks: Path) -> list[Contrast]:
    """All the training data. It leaves the bundled samples, ACTER's equi and htfl, and environment-ar for testing."""
    web = treebank_sentences(treebanks, "en_ewt-ud-train.conllu")
    spanish = treebank_sentences(treebanks, "es_*-dev.conllu")
    french = treebank_sentences(treebanks, "fr_gsd-ud-dev.conllu")
    french += treebank_sentences(treebanks, "fr_sequoia-ud-train.conllu", "(?!emea)")
    drug_reports = treebank_sentences(treebanks, "fr_sequoia-ud-train.conllu", "emea")
    trials, lay_trials = labelled_sides("trials-es")
    definitions = document_sentences("ar", "energy-ar", "water-ar")
    return [
        contrast("reviews-en", "en", *labelled_sides("reviews-en")),
        contrast("acter-en", "en", document_sentences("en", "acter-en-corp", "acter-en-wind"), web),
        contrast("genia", "en", document_sentences("en", "genia"), web),
        contrast("economics-es", "es", *labelled_sides("economics-es")),
        contrast("trials-es", "es", trials, lay_trials),
        contrast("trials-es", "es", trials, spanish),
        contrast("acter-fr", "fr", document_sentences("fr", "acter-fr-corp", "acter-fr-wind") + drug_reports, french),
        contrast("arabterm", "ar", definitions, document_sentences("ar", "news-ar", every=20)),
    ]


def usable_traits(contrasts: Sequence[Contrast]) -> list[str]:
    """One language's traits that are seen often enough. An ending must be among the commonest in general text."""
    seen, in_general = pd.Series(dtype=float), pd.Series(dtype=float)
    for one in contrasts:
        names, counts = one.features
        seen = seen.add(pd.Series((counts > 0).sum(axis=0), names), fill_value=0)
        in_general = in_general.add(pd.Series((counts[~one.specialized] > 0).mean(axis=0), names), fill_value=0)
    endings = in_general.filter(regex="^ending:").nlargest(ENDINGS_A_LANGUAGE).index
    frequent = seen.index[seen >= FEWEST_SENTENCES]
    return [name for name in frequent if name in endings or (name and not name.startswith("ending:"))]


def train(contrasts: Sequence[Contrast]) -> dict[str, RegisterModel]:
    """A model for each language of the contrasts."""
    langs = sorted({one.corpus.lang for one in contrasts})
    own = {lang: usable_traits([one for one in contrasts if one.corpus.lang == lang]) for lang in langs}
    shared = sorted({name for names in own.values() for name in names if not name.startswith(LEXICAL)})
    # Each parameter is a trait, and the language that it belongs to or "" for all.
    parameters = pd.DataFrame(
        [("", name, 1.0) for name in shared]
        + [(lang, name, 1.0 if name.startswith(LEXICAL) else OWN_SCALE) for lang in langs for name in own[lang]],
        columns=["lang", "name", "scale"],
    )
    applies = {lang: parameters[parameters["lang"].isin(["", lang])] for lang in langs}

    def design(one: Contrast) -> sparse.csr_array:
        names, counts = one.features
        known = applies[one.corpus.lang].loc[lambda table: table["name"].isin(names)]
        places = (names.get_indexer(known["name"]), known.index)
        return counts @ sparse.csr_array((known["scale"], places), (len(names), len(parameters)))

    rows = sparse.vstack([design(one) for one in contrasts], format="csr")
    parameters["weight"] = fit(rows, contrasts, range(len(contrasts)))[0]

    # The cut at 0.5: one slope for all, and an intercept a language in place of one a contrast.
    scores = sparse.csr_array((rows @ parameters["weight"].to_numpy())[:, None])
    (slope,), biases = fit(scores, contrasts, [langs.index(one.corpus.lang) for one in contrasts])
    weight = slope * parameters["weight"] * parameters["scale"]
    return {
        lang: RegisterModel(weight.groupby(applies[lang]["name"]).sum().round(4), round(bias, 4))
        for lang, bias in zip(langs, biases.tolist(), strict=True)
    }


def fit(rows: sparse.csr_array, contrasts: Sequence[Contrast], groups: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    """Logistic regression with an intercept for each group of contrasts: the weights and the intercepts."""
    group = np.repeat(groups, [len(one.specialized) for one in contrasts])
    intercepts = sparse.csr_array(INTERCEPT_SCALE * np.eye(max(groups) + 1)[group])
    model = LogisticRegression(C=REGULARIZATION, fit_intercept=False, solver="newton-cg")
    model.fit(
        sparse.hstack([rows, intercepts], format="csr"),
        np.concatenate([one.specialized for one in contrasts]),
        np.concatenate([one.weights for one in contrasts]),
    )
    weights, offsets = np.split(model.coef_[0], [rows.shape[1]])
    return weights, INTERCEPT_SCALE * offsets


def treebank_folder() -> Path:
    return Path(os.environ.get("LSP_TREEBANKS", "treebanks"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the specialization models.")
    parser.add_argument("--treebanks", type=Path, default=treebank_folder(), help="default: LSP_TREEBANKS")
    parser.add_argument("--output", type=Path, default=MODELS, help="default: the package's models")
    options = parser.parse_args()
    for lang, model in train(load_contrasts(options.treebanks)).items():
        model.save(options.output / model_path(lang).name)
        print(f"{lang}: {len(model.weights):,} weights")


if __name__ == "__main__":
    main()
