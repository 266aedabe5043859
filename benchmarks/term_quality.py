"""Term quality of JATE, YAKE and our untrained measures. The learned ranker's rows come from `ranker.py`."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import wordfreq

import lsp_core as lsp
from benchmarks import peers
from lsp_core.terms.evaluation import score_spellings

CORPORA = [f"acter-{lang}-{domain}" for lang in ("en", "fr") for domain in ("corp", "equi", "wind", "htfl")] + ["genia"]
OUR_MEASURES = ("frequency", "c_value", "nc_value", "ntc_value", "nlc_value", "keyness")
JATE_MEASURES = (
    "attf", "basic", "chi_square", "combobasic", "cvalue", "glossex", "ncvalue",
    "nmf", "rake", "ridf", "termex", "tfidf", "ttf", "weirdness",
)  # fmt: skip

Rankings = dict[str, list[str]]


def english_frequencies() -> Path:
    """The general-language frequencies that `keyness` uses, for JATE's measures that need a reference corpus."""
    path = peers.WORK / "english-frequencies.txt"
    shares = wordfreq.get_frequency_dict("en")
    path.write_text("".join(f"{round(share * 1e9)} {word}\n" for word, share in shares.items()), encoding="utf-8")
    return path


def peer_rankings(system: str, name: str, lang: str) -> Rankings:
    """A peer's spellings, best first, by each of its measures. They take minutes, so they are kept."""
    kept = peers.WORK / "rankings" / f"{system}-{name}.json"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        folder, draft = peers.corpus_folder(name), kept.with_suffix(".tmp")
        if system == "JATE":
            command = [*peers.jate_command(folder, draft, JATE_MEASURES), "--reference", english_frequencies()]
        else:
            command = peers.yake_command(folder, draft, lang)
        subprocess.run(command, check=True)
        draft.replace(kept)
    return json.loads(kept.read_bytes())


def our_rankings(name: str, lang: str) -> Rankings:
    corpus = lsp.annotate(list(lsp.datasets.load_documents(name)["text"]), lang)
    tables = {measure: lsp.extract_terms(corpus, measure=measure) for measure in OUR_MEASURES}
    return {measure: list(terms["variants"].explode()) for measure, terms in tables.items()}


def systems(name: str) -> Iterator[tuple[str, Rankings]]:
    lang = "fr" if name.startswith("acter-fr") else "en"
    yield "lsp-core", our_rankings(name, lang)
    yield "YAKE", peer_rankings("YAKE", name, lang)
    if lang == "en":  # JATE's patterns and stop words are English
        yield "JATE", peer_rankings("JATE", name, lang)


def run() -> pd.DataFrame:
    rows = []
    for name in CORPORA:
        gold = lsp.datasets.load_terms(name)
        for system, rankings in systems(name):
            for measure, ranking in rankings.items():
                rows.append({"corpus": name, "system": system, "measure": measure, **score_spellings(ranking, gold)})
    return pd.DataFrame(rows).round(4)
