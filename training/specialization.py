"""Train the specialization models: `python -m training.specialization [--treebanks FOLDER] [--output FOLDER]`.

The data is a few contrasts, each between specialized and general sentences of one language. One logistic regression
fits them all. A trait's weight is the sum of a part that all languages share and a part of each language's own, and
each contrast has its own intercept, so that only differences inside a contrast teach anything.
"""

import argparse
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from lsp_core import datasets
from lsp_core.datasets.sentences import even_typography, theses
from lsp_core.sentences.register import RegisterModel, length_factor, model_path, traits
from lsp_core.storage import MODELS
from lsp_core.text.annotation import annotate_sentences, split_sentences
from lsp_core.text.corpus import Corpus

SENTENCES_A_SIDE = 6_000
SEED = 0
REGULARIZATION = 1.0  # scikit-learn's C
CONTRAST_WEIGHT = 2_000  # each contrast counts as this many sentences
LENGTH_BANDS = (10, 15, 20, 25, 30, 40, 60)  # tokens
INTERCEPT_SCALE = 30  # large, so that regularization leaves the intercepts free
FEWEST_SENTENCES = 30
ENDINGS_A_LANGUAGE = 40
THESIS_SUBJECTS = ("Derecho", "Psicología", "Química Farmaceútico Biológica")
LEXICAL = ("word:", "ending:")


@dataclass(frozen=True, eq=False)
class Contrast:
    """Specialized against general sentences. `source` names the corpus that it goes with when one is left out.

    Lay versions of medical texts teach the weights but do not set the cut: they are far more technical than the news
    and web text that a user wants to drop.
    """

    source: str
    corpus: Corpus
    specialized: np.ndarray
    sets_cut: bool = True
    weight: float = 1.0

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

    @cached_property
    def weights(self) -> np.ndarray:
        """Each sentence's weight. The two sides weigh the same at each length, so that length teaches nothing."""
        lengths = np.bincount(self.corpus.token_sentence, minlength=len(self.specialized))
        band = np.digitize(lengths, LENGTH_BANDS)
        sizes = pd.crosstab(band, self.specialized)
        weights = (sizes.rdiv(sizes.min(axis=1), axis=0).stack())[list(zip(band, self.specialized, strict=True))]
        return (CONTRAST_WEIGHT * self.weight * weights / weights.sum()).to_numpy()


def contrast(source: str, lang: str, specialized: Sequence[str], general: Sequence[str], **options: Any) -> Contrast:
    sides = [drawn(specialized), drawn(general)]
    labels = np.repeat([True, False], [len(side) for side in sides])
    return Contrast(source, annotate_sentences(sides[0] + sides[1], lang), labels, **options)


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
    acter = datasets.load_documents("acter-en-all")
    law_and_wind = acter["text"][acter["name"].str.startswith(("corp", "wind"))]
    other_theses = "\n\n".join(even_typography(text) for _, text in theses(*THESIS_SUBJECTS))
    return [
        contrast("reviews-en", "en", *labelled_sides("reviews-en"), sets_cut=False),
        contrast("acter-en", "en", split_sentences("\n\n".join(law_and_wind), "en"), web),
        contrast("genia", "en", document_sentences("en", "genia"), web),
        contrast("economics-es", "es", *labelled_sides("economics-es")),
        contrast("trials-es", "es", trials, lay_trials, sets_cut=False),
        contrast("trials-es", "es", trials, spanish),
        contrast("theses-es", "es", split_sentences(other_theses, "es"), spanish),
        contrast("acter-fr", "fr", document_sentences("fr", "acter-fr-corp", "acter-fr-wind") + drug_reports, french),
        # Definitions are a genre of their own, so Arabic should lean on the other languages more than on them.
        contrast("arabterm", "ar", definitions, document_sentences("ar", "news-ar", every=20), weight=0.1),
    ]


def usable_traits(contrasts: Sequence[Contrast]) -> list[str]:
    """One language's traits that are seen often enough.

    Only the endings of the most distinct words are kept: a rarer one would stand for a single word, and so a topic.
    """
    sentences = pd.concat(
        pd.Series((counts > 0).sum(axis=0), names) for names, counts in (c.features for c in contrasts)
    )
    seen = sentences.groupby(level=0).sum().drop("")
    of_words = Counter(name for one in contrasts for names, _ in traits(one.corpus) for name in names)
    endings = [name for name, _ in of_words.most_common() if name.startswith("ending:")]
    topical = endings[ENDINGS_A_LANGUAGE:] + [f"word:{word}" for word in mostly_nominal(contrasts)]
    return list(seen.index[seen >= FEWEST_SENTENCES].difference(topical))


def mostly_nominal(contrasts: Sequence[Contrast]) -> list[str]:
    """Words such as "wind", which are verbs now and then but more often nouns, adjectives or names."""
    tokens = pd.concat(one.corpus.tokens[["lemma", "pos"]] for one in contrasts)
    share = tokens["pos"].isin(["NOUN", "ADJ", "PROPN"]).groupby(tokens["lemma"].str.lower()).mean()
    return list(share.index[share > 0.5])


def train(contrasts: Sequence[Contrast]) -> dict[str, RegisterModel]:
    """A model for each language of the contrasts."""
    langs = sorted({one.corpus.lang for one in contrasts})
    own = {lang: usable_traits([one for one in contrasts if one.corpus.lang == lang]) for lang in langs}
    shared = sorted({name for names in own.values() for name in names if not name.startswith(LEXICAL)})
    # Each parameter is a trait, and the language that it belongs to or "" for all.
    pairs = [(lang, name) for lang, names in {"": shared, **own}.items() for name in names]
    parameters = pd.DataFrame(pairs, columns=["lang", "name"])
    applies = {lang: parameters[parameters["lang"].isin(["", lang])] for lang in langs}

    def design(one: Contrast) -> sparse.csr_array:
        names, counts = one.features
        known = applies[one.corpus.lang].loc[lambda table: table["name"].isin(names)]
        places = (names.get_indexer(known["name"]), known.index)
        return counts @ sparse.csr_array((np.ones(len(known)), places), (len(names), len(parameters)))

    coefficients, intercepts = fit(sparse.vstack([design(one) for one in contrasts]), contrasts)
    weights = pd.Series(coefficients)

    def model(lang: str) -> RegisterModel:
        bias = intercepts[[one.corpus.lang == lang and one.sets_cut for one in contrasts]].mean()
        return RegisterModel(weights.groupby(applies[lang]["name"]).sum().round(4), round(float(bias), 4))

    return {lang: model(lang) for lang in langs}


def fit(rows: sparse.csr_array, contrasts: Sequence[Contrast]) -> tuple[np.ndarray, np.ndarray]:
    """Logistic regression with an intercept for each contrast: the weights and the intercepts."""
    membership = np.repeat(np.eye(len(contrasts)), [len(one.specialized) for one in contrasts], axis=0)
    model = LogisticRegression(C=REGULARIZATION, fit_intercept=False, solver="newton-cg")
    model.fit(
        sparse.hstack([rows, sparse.csr_array(INTERCEPT_SCALE * membership)], format="csr"),
        np.concatenate([one.specialized for one in contrasts]),
        np.concatenate([one.weights for one in contrasts]),
    )
    weights, intercepts = np.split(model.coef_[0], [rows.shape[1]])
    return weights, INTERCEPT_SCALE * intercepts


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
