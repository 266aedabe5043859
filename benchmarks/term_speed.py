"""Speed from files to terms, of tagging, and of start-up, each beside its peer in the same run."""

import compileall
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import lsp_core as lsp
from benchmarks import peers
from benchmarks.timing import Timing, in_new_process, time_function, time_process

US = "lsp-core"
# The best of several runs, for everything short enough that the machine's noise would decide the ratio.
REPEATS, START_UP_REPEATS = 3, 10
TAGGING_RUNS = 5
WARM_UP = "Both sides load their models on the first call."


def compare(job: str, timings: dict[str, Timing]) -> list[dict[str, object]]:
    """One row a system. `ratio` is its time over ours, so above 1 we are the faster."""
    return [
        {"job": job, "system": system, **timing.row(), "ratio": round(timing.seconds / timings[US].seconds, 2)}
        for system, timing in timings.items()
    ]


def files_to_terms(name: str, *, with_jate: bool, peer_repeats: int) -> dict[str, Timing]:
    """Whole processes that read a folder and write every ranked candidate to a file."""
    folder = peers.corpus_folder(name)
    with TemporaryDirectory() as scratch:
        output = Path(scratch, "terms.json")
        timings = {
            US: time_process(peers.lsp_command("terms", folder, "-o", output.with_suffix(".csv")), REPEATS),
            "YAKE": time_process(peers.yake_command(folder, output, "en"), peer_repeats),
        }
        if with_jate:
            timings["JATE"] = time_process(peers.jate_command(folder, output, ["cvalue"]), peer_repeats)
    return timings


def tagging(name: str) -> dict[str, Timing]:
    """Tokens, tags and lemmas of a corpus that neither side has seen, with the models already loaded.

    Each run has a new process, or it would profit from what an earlier one had cached about these words. Ours lasts
    a second, so it is the median of several.
    """
    texts = list(lsp.datasets.load_documents(name)["text"])
    ours = sorted((in_new_process(_annotate, texts) for _ in range(TAGGING_RUNS)), key=lambda timing: timing.seconds)
    return {US: ours[TAGGING_RUNS // 2], "spaCy": in_new_process(_tag_with_spacy, texts)}


def _annotate(texts: list[str]) -> Timing:
    lsp.annotate(WARM_UP, "en")
    return time_function(lambda: len(lsp.annotate(texts, "en").token_type))


def _tag_with_spacy(texts: list[str]) -> Timing:
    import spacy

    pipeline = spacy.load(peers.spacy_model(), exclude=["parser", "ner"])
    pipeline(WARM_UP)
    return time_function(lambda: sum(map(len, pipeline.pipe(texts, batch_size=1))))


def start_up() -> list[dict[str, object]]:
    pandas = time_process([sys.executable, "-c", "import pandas"], START_UP_REPEATS)
    commands = {
        "`lsp --help`": peers.lsp_command("--help"),
        "import lsp_core": [sys.executable, "-c", "import lsp_core"],
    }
    return [
        row
        for job, command in commands.items()
        for row in compare(job, {US: time_process(command, START_UP_REPEATS), "import pandas": pandas})
    ]


def run(large: str = "acter-en-all", small: str = "acter-en-htfl") -> pd.DataFrame:
    # An installer compiles the peers, but not a checkout.
    compileall.compile_dir(Path(lsp.__file__).parent, quiet=1)
    rows = compare(f"lsp terms -o, {large}", files_to_terms(large, with_jate=False, peer_repeats=1))
    rows += compare(f"lsp terms -o, {small}", files_to_terms(small, with_jate=True, peer_repeats=REPEATS))
    rows += compare(f"annotate, {large}", tagging(large))
    return pd.DataFrame(rows + start_up())
