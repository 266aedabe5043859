"""Train the term ranker.

python -m training.termhood                                    # the shipped weights, from ACTER and GENIA
python -m training.termhood -o mine.npz FOLDER=TERMBASE ...    # from your own texts and their full term lists
"""

import argparse
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

import lsp_core as lsp
from lsp_core.arrays import Bools, Floats
from lsp_core.terms.counts import Recipe, count_corpus
from lsp_core.terms.extraction import measure_counts
from lsp_core.terms.ranker import SHIPPED, Ranker
from lsp_core.terms.spellings import key_texts, spell
from lsp_core.text.corpus import Corpus

DOMAINS = ("corp", "equi", "wind")  # htfl is the test set

# Chosen by leaving each of DOMAINS out in turn.
CUT = 0.25
GENIA_SHARE = 0.25
HIDDEN_UNITS, NETWORKS = 40, 3
PENALTY, EPOCHS = 0.5, 15
# Stretches of these many tokens teach the ranker what a small corpus looks like.
STRETCHES = (150, 150, 150, 600, 600, 2_500, 2_500, 10_000)
KEPT_SINGLETONS = 0.35  # of the non-terms seen once, which are most of the rows and much alike
MAX_ROWS = 60_000


@dataclass(frozen=True)
class Examples:
    """Candidates' features, whether each is a term, and how many candidates each stands for."""

    names: list[str]
    values: Floats
    is_term: Bools
    weight: Floats


def label(corpus: Corpus, gold: set[str], annotated: set[str] | None = None) -> Examples:
    """A corpus's candidates: terms if most of their spellings are gold. With `annotated`, only those keys."""
    recipe = Recipe(corpus.lang)
    features, piece_zipf = measure_counts(count_corpus(corpus, recipe), recipe)
    candidates, rng = features.candidates, np.random.default_rng(0)
    rows = np.arange(len(candidates))
    if annotated is not None:
        rows = rows[[key in annotated for key in key_texts(candidates, rows)]]
    listed = [[text.lower() in gold for text in texts] for texts in spell(candidates, rows, piece_zipf)]
    # Text that nobody annotated adds spellings that the gold list cannot have.
    is_term = np.array([any(found) if annotated else 2 * sum(found) >= len(found) for found in listed], bool)
    chance = np.where(is_term | (candidates.frequency[rows] > 1), 1, KEPT_SINGLETONS)
    kept = rng.random(len(rows)) < chance * min(1, MAX_ROWS / max(chance.sum(), 1))
    names, values = features.block(slice(None))
    return Examples(names, values[rows[kept]], is_term[kept], 1 / chance[kept])


def at_many_sizes(corpus: Corpus, gold: set[str], stretches: Sequence[int] = STRETCHES) -> Iterator[Examples]:
    """The examples of a corpus, and of shorter stretches of it."""
    yield label(corpus, gold)
    rng, tokens_before = np.random.default_rng(0), np.cumsum(np.bincount(corpus.token_sentence))
    for size in stretches:
        if size < tokens_before[-1]:
            start = rng.integers(tokens_before[-1] - size)
            yield label(corpus.select((tokens_before > start) & (tokens_before <= start + size)), gold)


def load_corpus(name: str) -> Corpus:
    return lsp.annotate(lsp.datasets.load_documents(name)["text"], "fr" if "-fr-" in name else "en")


def load_gold(name: str) -> set[str]:
    return {term.lower() for term in lsp.datasets.load_terms(name)}


def acter_examples() -> dict[str, list[Examples]]:
    """By domain: its annotated texts in English and French, and those same candidates in all its English texts."""
    examples: dict[str, list[Examples]] = {}
    everything = lsp.datasets.load_documents("acter-en-all")
    for domain in DOMAINS:
        english, french = f"acter-en-{domain}", f"acter-fr-{domain}"
        corpus, gold = load_corpus(english), load_gold(english)
        recipe = Recipe("en")
        candidates = measure_counts(count_corpus(corpus, recipe), recipe)[0].candidates
        annotated = set(key_texts(candidates, np.arange(len(candidates))))
        whole = lsp.annotate(everything["text"][everything["name"].str.startswith(domain)], "en")
        examples[domain] = [*at_many_sizes(corpus, gold), label(whole, gold, annotated)]
        examples[domain] += at_many_sizes(load_corpus(french), load_gold(french))
    return examples


def genia_examples() -> list[Examples]:
    return list(at_many_sizes(load_corpus("genia"), load_gold("genia"), (*STRETCHES, 50_000, 50_000)))


def fit_network(examples: Sequence[Examples], seed: int) -> Ranker:
    """One network, with the scaling of its inputs folded into its weights."""
    values, is_term, weight = (
        np.concatenate([getattr(one, name) for one in examples]) for name in ("values", "is_term", "weight")
    )
    mean, spread = values.mean(axis=0), values.std(axis=0) + 0.02
    network = MLPClassifier(HIDDEN_UNITS, alpha=PENALTY, max_iter=EPOCHS, batch_size=256, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is meant
        network.fit((values - mean) / spread, is_term, sample_weight=(weight / weight.mean()).astype(np.float32))
    (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
    hidden = np.where(abs(hidden) < 1e-12, 0, hidden) / spread[:, None]  # denormal numbers are very slow
    output = np.where(abs(output) < 1e-12, 0, output)[:, 0]
    limits = values.min(axis=0), values.max(axis=0)
    return Ranker(examples[0].names, CUT, *limits, hidden, hidden_bias - mean @ hidden, output, output_bias)


def blend(shares: Mapping[Ranker, float]) -> Ranker:
    """One network whose log odds are the weighted mean of the networks'. The first sets the range of the features."""
    first = next(iter(shares))
    output = np.concatenate([network.output_weights * share for network, share in shares.items()])
    used = abs(output) > 1e-6  # the penalty switches many units off
    return Ranker(
        first.names,
        CUT,
        first.least,
        first.most,
        np.concatenate([network.hidden_weights for network in shares], axis=1)[:, used].copy(order="C"),
        np.concatenate([network.hidden_bias for network in shares])[used],
        output[used],
        np.sum([network.output_bias * share for network, share in shares.items()], axis=0),
    )


def fit(examples: Sequence[Examples], other_style: Ranker | None = None) -> Ranker:
    """Several networks on the examples, blended with one that learned another style of annotation."""
    share = (1 - GENIA_SHARE if other_style else 1) / NETWORKS
    shares = {fit_network(examples, seed): share for seed in range(NETWORKS)}
    return blend(shares | ({other_style: GENIA_SHARE} if other_style else {}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="FOLDER=TERMBASE", help="texts, and every term spelled as in them")
    parser.add_argument("-o", "--output", type=Path)
    arguments = parser.parse_args()
    if not arguments.sets:
        acter = [one for domain in acter_examples().values() for one in domain]
        fit(acter, fit_network(genia_examples(), 0)).save(arguments.output or SHIPPED)
        return
    if not arguments.output or not all("=" in pair for pair in arguments.sets):
        parser.error("give each set as FOLDER=TERMBASE, and a file to write with -o")
    examples: list[Examples] = []
    for folder, termbase in (pair.rsplit("=", 1) for pair in arguments.sets):
        corpus = lsp.read_corpus(folder)
        examples += at_many_sizes(corpus, {term.lower() for term in lsp.read_termbase(termbase, lang=corpus.lang)})
    fit(examples).save(arguments.output)


if __name__ == "__main__":
    main()
