"""Rank the terms of a folder of .txt files with YAKE, which takes a corpus as one text."""

import argparse
import json
import sys
from pathlib import Path

import yake

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("output", type=Path)
parser.add_argument("--lang", required=True)
options = parser.parse_args()

text = "\n\n".join(path.read_text(encoding="utf-8") for path in sorted(options.folder.glob("*.txt")))
extractor = yake.KeywordExtractor(lan=options.lang, n=3, dedup_lim=1.0, top=sys.maxsize)
ranking = [keyword for keyword, _ in extractor.extract_keywords(text)]
options.output.write_text(json.dumps({"yake": ranking}), encoding="utf-8")
