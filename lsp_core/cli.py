"""The `lsp` command. Each command imports what it needs when it runs, so that `lsp --help` is quick."""

import atexit
import ctypes
import errno
import gc
import io
import os
import signal
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import lsp_core as lsp
from lsp_core.display.console import printable, sentence_lines, term_lines
from lsp_core.errors import InputError, WrongLanguage, check_choice

SHOWN_TERMS = 30
TRAINING_SPLITS = 5
SCHEDULER_SECONDS = 10
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # glibc's numbers for two settings of malloc
METHODS = {"linear": "LinearClassifier", "rank": "NgramRankClassifier", "rules": "RuleClassifier"}

Paths = Annotated[list[Path], Argument(metavar="PATH...", help="Files or folders: TXT, PDF, DOCX, HTML, MD, tables.")]
Lang = Annotated[str | None, Option(metavar="L", help="ar, en, es or fr. Detected if not given.")]
Skip = Annotated[bool, Option("--skip-unreadable", help="Go on without scanned, encrypted or damaged files.")]
Column = Annotated[str | None, Option(metavar="NAME", help='The column of texts in a table, if it is not "text".')]
Jobs = Annotated[int | None, Option(metavar="N", help="Cores to use. Default: all.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")]

app = typer.Typer(
    help="Find the specialized sentences and the terms in a pile of documents.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _output(help: str) -> Any:
    return Option("--output", "-o", metavar="FILE", help=help)


@app.command()
def demo(
    lang: Annotated[str, Option(metavar="L", help="The sample to use: ar, en, es or fr.")] = "en",
    output: Annotated[Path, _output("The report to write.")] = Path("lsp-demo.html"),
) -> None:
    """Run the whole pipeline on a bundled sample."""
    from lsp_core.sentences.batch import is_specialized, score_sentences
    from lsp_core.storage import check_output

    check_output(output)
    corpus = lsp.datasets.load_sample(lang)
    _show([f"{corpus}, from the model-written sample.", "", "The most and the least specialized sentences:"])
    scored = score_sentences(None, None, corpus).sort_values("specialization", ascending=False, kind="stable")
    _show(sentence_lines(scored[scored["text"].str.len().between(50, 110)].iloc[[0, 1, -2, -1]]))
    kept = is_specialized(corpus)
    _show(["", f"The best terms of the {kept.sum()} specialized sentences:"])
    _show(term_lines(lsp.extract_terms(corpus.select(kept), top=15)))
    lsp.write_report(corpus, output)
    _show(["", f"Wrote {output}: open it in a browser. Then try your own files: lsp terms FOLDER"])


@app.command()
def terms(
    paths: Paths,
    lang: Lang = None,
    measure: Annotated[str | None, Option(metavar="M", help="termhood (default), keyness, nlc_value, ...")] = None,
    patterns: Annotated[str, Option(metavar="P", help='broad, paper, or tags such as "ADJ* NOUN+".')] = "broad",
    keys: Annotated[str, Option(metavar="K", help="What merges variants: lemma or stem.")] = "lemma",
    top: Annotated[int | None, Option(metavar="N", help="Keep the N best. Default: show 30, write all.")] = None,
    min_words: Annotated[int, Option(metavar="N", help="Leave out shorter terms.")] = 1,
    max_words: Annotated[int | None, Option(metavar="N", help="Leave out longer terms.")] = None,
    min_freq: Annotated[int, Option(metavar="N", help="Leave out rarer terms.")] = 1,
    specialized_only: Annotated[bool, Option("--specialized-only", help="Count only specialized sentences.")] = False,
    reference: Annotated[Path | None, Option(metavar="PATH", help="General texts to rank keyness against.")] = None,
    known: Annotated[Path | None, Option(metavar="FILE", help="A termbase, whose terms are marked.")] = None,
    output: Annotated[Path | None, _output("Write a .csv, .tsv, .xlsx, .json or .tbx file.")] = None,
    skip_unreadable: Skip = False,
    column: Column = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Rank the terms of your documents."""
    from lsp_core.storage import check_output
    from lsp_core.terms.export import check_terms_output
    from lsp_core.text.streaming import Source
    from lsp_core.threads import using_cores

    source = Source.find(paths, lang, skip_unreadable=skip_unreadable, column=column)
    options: dict[str, Any] = {"measure": measure, "patterns": patterns, "keys": keys, "min_freq": min_freq}
    options |= {
        "min_words": min_words,
        "max_words": max_words,
        "top": top if output or top is not None else SHOWN_TERMS,
    }
    inputs: list[str | os.PathLike[str]] = [*source.paths, *filter(None, [known])]
    if reference:
        options["reference"] = lsp.read_corpus(reference, source.lang, skip_unreadable=skip_unreadable, column=column)
        inputs += options["reference"].sources
    if known:
        options["known"] = lsp.read_termbase(known, lang=source.lang)
    if output:
        check_output(output, inputs)
    keep: Any = None
    if specialized_only:
        from lsp_core.sentences.batch import is_specialized

        keep = is_specialized

    if output and check_terms_output(output) == ".tbx":  # its context sentences need the whole corpus at hand
        if scheduler:
            raise InputError("A .tbx file cannot be made on a cluster; write a .csv, or leave out --scheduler.")
        with using_cores(jobs):
            corpus = source.read()
            table = lsp.extract_terms(corpus if keep is None else corpus.select(keep(corpus)), **options)
    else:
        with _cluster(scheduler) as client:
            table = lsp.extract_terms_from_files(source, jobs=jobs, executor=client, keep=keep, **options)
    if output:
        lsp.write_terms(table, output)
    _show(term_lines(table.head(SHOWN_TERMS) if output else table) if len(table) else ["No terms were found."])
    if output:
        _tell(f"Wrote {len(table):,} candidates to {output}; is_term marks the {table['is_term'].sum():,} likeliest.")


@app.command()
def sentences(
    paths: Paths,
    lang: Lang = None,
    model: Annotated[Path | None, Option(metavar="FILE", help="A classifier from `lsp train`. Not needed.")] = None,
    keep: Annotated[str | None, Option(metavar="specialized|general", help="Keep only these sentences.")] = None,
    output: Annotated[Path | None, _output("Write a .csv, .tsv or .xlsx table, or the text alone as .txt.")] = None,
    skip_unreadable: Skip = False,
    column: Column = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Score sentences, or keep the specialized ones."""
    from lsp_core.sentences.batch import kept_label, score_sentences, write_sentences
    from lsp_core.storage import check_output
    from lsp_core.text.streaming import Source

    classifier = lsp.load_model(model) if model else None
    trained_on = getattr(classifier, "lang_", None)
    if lang and trained_on and lang != trained_on:
        raise InputError(f"{model} was trained on {trained_on!r}, not {lang!r}; train one on texts in {lang!r}.")
    job = partial(score_sentences, classifier, kept_label(keep, classifier))
    try:
        source = Source.find(paths, lang or trained_on, skip_unreadable=skip_unreadable, column=column)
    except WrongLanguage as error:
        if not trained_on:
            raise
        raise InputError(f"{model} is for texts in {trained_on!r}, which these are not; train another.") from error
    if output:
        check_output(output, [*source.paths, *filter(None, [model])])
    with _cluster(scheduler) as client, closing(source.map(job, jobs, client)) as tables:
        if output:
            _tell(f"Wrote {write_sentences(tables, output):,} sentences to {output}.")
        for table in tables:
            _show(sentence_lines(table))


@app.command()
def train(
    specialized: Annotated[list[Path], Option(metavar="PATH", help="Specialized texts: a file or a folder.")],
    general: Annotated[list[Path], Option(metavar="PATH", help="General texts: a file or a folder.")],
    output: Annotated[Path, _output("The classifier to write.")],
    lang: Lang = None,
    method: Annotated[str, Option(metavar="M", help="linear, or the first paper's rank or rules.")] = "linear",
    skip_unreadable: Skip = False,
    column: Column = None,
) -> None:
    """Train a sentence classifier on your own texts."""
    from lsp_core.sentences.batch import read_both_registers
    from lsp_core.storage import check_stored_output

    check_choice("method", method, METHODS)
    corpus, labels = read_both_registers(specialized, general, lang, skip_unreadable=skip_unreadable, column=column)
    check_stored_output(output, corpus.sources)
    classifier = getattr(lsp, METHODS[method])()
    if "lang" in classifier.get_params():
        classifier.set_params(lang=corpus.lang)
    documents = [len(set(corpus.sentence_document[labels == label])) for label in ("SPE", "GEN")]
    split = "document" if min(documents) >= TRAINING_SPLITS else "sentence"
    scores = lsp.evaluate_sentences(classifier, corpus, labels, split=split, splits=TRAINING_SPLITS, test_size=0.2)
    lsp.save_model(classifier.fit(corpus, labels), output)
    _show([f"{corpus}. Scores on {TRAINING_SPLITS} splits by {split}, each testing on a fifth:"])
    _show([scores[["precision", "recall", "f", "f_sd", "coverage"]].round(3).to_string()])
    if split == "sentence":
        _tell(f"These scores flatter: {TRAINING_SPLITS} documents a side are needed to test on unseen documents.")
    _tell(f"Wrote {output}. Use it with: lsp sentences PATH --model {output}")


@app.command()
def report(
    paths: Paths,
    output: Annotated[Path, _output("The .html page to write.")],
    lang: Lang = None,
    skip_unreadable: Skip = False,
    column: Column = None,
) -> None:
    """Write one page for a colleague who has no Python."""
    lsp.write_report(lsp.read_corpus(paths, lang, skip_unreadable=skip_unreadable, column=column), output)
    _tell(f"Wrote {output}: open it in a browser.")


@contextmanager
def _cluster(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client, KilledWorker

        client = Client(address, timeout=SCHEDULER_SECONDS)
    except ImportError as error:
        raise InputError('--scheduler needs Dask: in the project\'s folder, run pip install ".[dask]"') from error
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}; start one with `dask scheduler`.") from error
    with client:
        if not client.nthreads():
            _tell(f"Waiting for a worker; start one with: dask worker {address}")
        try:
            yield client
        except KilledWorker as error:
            raise InputError("The cluster's workers keep being killed, likely for memory; give each more.") from error


def _show(lines: Iterable[str]) -> None:
    try:
        sys.stdout.write("".join(f"{line}\n" for line in lines))
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again on its way out
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the reader has had enough; Windows says so with EINVAL
            raise typer.Exit from error
        raise


def _tell(message: object, *_: object, **__: object) -> None:
    print(printable(message), file=sys.stderr)


def _tune_process() -> None:
    """Settings for a process of our own, which the library must not impose on a notebook."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin on the cores that ours need
    gc.set_threshold(1_000_000)  # the collector would walk every word list again and again, and find nothing
    atexit.register(gc.freeze)  # skips its last walk, on the way out
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Each freed array would go back to the system, and the next one be fetched again a page at a time.
        mallopt(M_MMAP_THRESHOLD, 32 * 2**20)
        mallopt(M_TRIM_THRESHOLD, 64 * 2**20)


def main() -> None:
    """Run a command. A mistake prints one line, with no traceback."""
    _tune_process()
    warnings.showwarning = _tell
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write `> file` in its old code page, which has no Arabic.
        is_chosen = sys.stdout.isatty() or "PYTHONIOENCODING" in os.environ
        sys.stdout.reconfigure(encoding=None if is_chosen else "utf-8", errors="replace")
    try:
        # Only arguments that Typer fetches itself get their wildcards expanded on Windows.
        sys.exit(app(None if sys.argv[1:] else ["--help"], prog_name="lsp", standalone_mode=False))
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(130)
    except (InputError, OSError) as error:
        _tell(f"lsp: {error}")
        sys.exit(1)
    except MemoryError:
        _tell("lsp: Out of memory. Split large files into smaller ones, or give fewer files or --jobs.")
        sys.exit(1)
    except typer.TyperException as error:
        _tell(f"lsp: {error.format_message()} (see lsp --help)")
        sys.exit(2)
