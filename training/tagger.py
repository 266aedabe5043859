"""Train a language's tagger and build its lexicon: `python -m training.tagger LANG TREEBANK.conllu...`."""

import argparse
import random
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, ranges
from lsp_core.progress import progress
from lsp_core.storage import MODELS, save_arrays
from lsp_core.text.corpus import TAGS
from lsp_core.text.languages import LANGUAGES, Language, get_language
from lsp_core.text.tagger import FORMAT_VERSION, REACH, STEPS, describe, feature_rows, number_features, with_padding
from training.evidence import gather_evidence, vector_evidence
from training.lexicon import build_lexicon
from training.network import SHARED_UNITS, Network
from training.treebanks import Example, aligned_examples, read_treebanks
from training.variations import variations

EPOCHS = 14
SENTENCES_A_STEP = 32
RATE = 0.004
LEAST_FEATURE_COUNT, LEAST_LABEL_COUNT = 2, 6
WORD_DROPOUT = 3.0  # a word seen this often is hidden half the time, so that its other features learn to stand alone
FEATURE_DROPOUT, EVIDENCE_DROPOUT = 0.2, 0.03
VARIED_COPIES = 8


def train(
    language: Language, sentences: list[list[Example]], evidence: Floats, epochs: int = EPOCHS
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The header and the arrays of a tagger file."""
    chance, generator = random.Random(0), np.random.default_rng(0)
    varied = [list(variations(sentences, language, chance)) for _ in range(VARIED_COPIES)]
    groups = np.repeat(np.arange(-1, VARIED_COPIES), [len(group) for group in (sentences, *varied)])
    everything = [sentence for group in (sentences, *varied) for sentence in group]
    examples = [one for sentence in everything for one in sentence]
    sizes = np.array([len(sentence) for sentence in everything])
    types, forms = pd.factorize(np.array([one.form for one in examples], object))
    columns, lexicon_rows = describe(forms.tolist(), language)

    seen = types[: sizes[: len(sentences)].sum()]
    kept = {name: _common(np.array(column, object)[seen], LEAST_FEATURE_COUNT) for name, column in columns.items()}
    features = feature_rows(columns, number_features(kept)).T
    word_counts = np.bincount(features[seen, 0], minlength=features.max() + 1)[features[:, 0]]
    hiding = np.full(features.shape, FEATURE_DROPOUT, np.float32)
    hiding[:, 0] = WORD_DROPOUT / (WORD_DROPOUT + word_counts)
    hiding[:, 1:3] = 0
    choices, labels = _labels(examples)

    heads = [len(listed) for listed in choices.values()]
    shipped = 1 + sum(map(len, kept.values()))
    conventions = np.array([one.treebank and shipped + one.treebank - 1 for one in examples])
    network = Network(max(shipped, conventions.max() + 1), evidence.shape[1], heads, generator)
    starts = np.cumsum(sizes) - sizes
    for epoch in progress(range(epochs), "Training", unit="epoch"):
        order = generator.permutation(np.flatnonzero(np.isin(groups, [-1, epoch % VARIED_COPIES])))
        batches = np.array_split(order, max(len(order) // SENTENCES_A_STEP, 1))
        for number, batch in enumerate(batches):
            tokens = ranges(starts[batch], sizes[batch])
            places = with_padding(np.repeat(batch, sizes[batch]))
            stream = np.full(places[-1] + 1 + REACH, -1)
            stream[places] = tokens
            is_word, here = stream >= 0, types[stream]
            shown = (generator.random(features[here].shape) >= hiding[here]) & is_word[:, None]
            rows = lexicon_rows[here] * (generator.random(len(here)) > EVIDENCE_DROPOUT)
            truth = np.where(is_word[:, None], labels[stream], -1)
            rate = RATE * (1 - (epoch + number / len(batches)) / epochs)
            inputs = np.column_stack([features[here] * shown, conventions[stream] * is_word])
            network.learn(inputs, evidence[rows].astype(np.float32), is_word, truth, rate)
    del choices["tag"]
    return {"features": kept, **choices}, _rounded_weights(network, evidence)


def _common(values: Iterable[Hashable], least: int) -> list[Any]:
    return sorted(value for value, count in Counter(values).items() if count >= least)


def _labels(examples: Sequence[Example]) -> tuple[dict[str, list[Any]], np.ndarray]:
    """The values that each label can take, the empty one first, and each example's; -1 where it is not to be learnt."""
    choices: dict[str, list[Any]] = {"tag": list(TAGS)}
    for name in ("feats", "before", "after"):
        choices[name] = _common((getattr(one, name) for one in examples), LEAST_LABEL_COUNT)
    numbers = {name: {value: number for number, value in enumerate(listed)} for name, listed in choices.items()}
    labels = np.array([[numbers[name].get(getattr(one, name), -1) for one in examples] for name in choices]).T
    labels[labels[:, 0] < 0] = -1
    labels[labels[:, 1] == 0, 1] = -1  # only verbs have features, so this label is "if it is a verb"
    return choices, labels


def _rounded_weights(network: Network, evidence: Floats) -> dict[str, np.ndarray]:
    weights = network.weights
    blocks = np.array_split(evidence, len(evidence) // 10_000 + 1)
    word_vectors = np.vstack([network.word_vectors(block.astype(np.float32)) for block in blocks])
    small = {"embeddings": weights["embeddings"], "word_vectors": word_vectors}
    arrays = {name: (array * STEPS[name]).round().clip(-127, 127).astype(np.int8) for name, array in small.items()}
    left, middle, right, own = np.split(weights["context"], SHARED_UNITS * np.arange(1, 4))
    matrices = {
        "window": np.array(np.split(weights["window"], 2 * REACH + 1)),
        "context": np.vstack([middle, own]),
        "neighbours": np.array([left, right]),
        "output": weights["output"],
    }
    biases = {f"{name}_bias": weights[f"{name}_bias"] for name in ("window", "context", "output")}
    matrices |= {name: (bias * STEPS["activations"]).round() / STEPS["activations"] for name, bias in biases.items()}
    return arrays | {name: (matrix * STEPS["weights"]).round().astype(np.int16) for name, matrix in matrices.items()}


def main() -> None:
    """Replace a language's shipped lexicon and tagger."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lang", choices=LANGUAGES)
    parser.add_argument("treebanks", nargs="+", type=Path, help="CoNLL-U files")
    parser.add_argument("--also", nargs="+", type=Path, default=[], help="files of a treebank with other conventions")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--vectors", help="a spaCy pipeline with word vectors, such as en_core_web_lg")
    options = parser.parse_args()
    language, first, second = (
        get_language(options.lang),
        read_treebanks(options.treebanks),
        read_treebanks(options.also),
    )
    build_lexicon(language, [word for sentence in first + second for token in sentence.tokens for word in token.words])
    sentences = aligned_examples(first, language)
    sentences += [[one._replace(treebank=1) for one in sentence] for sentence in aligned_examples(second, language)]
    evidence = gather_evidence(language, [one for sentence in sentences for one in sentence])
    if options.vectors:
        evidence = np.hstack([evidence, vector_evidence(language, options.vectors)])
    header, arrays = train(language, sentences, evidence, options.epochs)
    save_arrays(MODELS / f"tagger-{language.code}.npz", "tagger", FORMAT_VERSION, header, arrays)


if __name__ == "__main__":
    main()
