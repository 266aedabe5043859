"""Rank the terms of a folder of .txt files with JATE. Runs in JATE's own environment."""

import argparse
import json
from pathlib import Path

import jate
from jate.config import JATEConfig

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder")
parser.add_argument("output", type=Path)
parser.add_argument("--model", required=True, help="the folder of a spaCy model")
parser.add_argument("--measures", nargs="+", required=True)
parser.add_argument("--reference", help="general-language frequencies, one `count word` a line")
options = parser.parse_args()

config = JATEConfig(reference_frequency_file=options.reference)
results = jate.compare(options.folder, algorithms=options.measures, model=options.model, config=config, min_frequency=1)


def spellings(term):
    # JATE does not count a term's spellings, so the one that equals its lemma goes first.
    return sorted(term.surface_forms, key=lambda form: (form.lower() != term.string, form))


rankings = {measure: [form for term in terms for form in spellings(term)] for measure, terms in results.items()}
options.output.write_text(json.dumps(rankings), encoding="utf-8")
