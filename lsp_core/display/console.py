"""Tables for a terminal."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    """One line with no control characters, so that a document cannot send commands to the terminal."""
    return _CONTROL.sub(" ", str(text))


def term_lines(terms: "pd.DataFrame") -> list[str]:
    """Ranked terms under a header. The term comes last, where right-to-left text cannot disturb the columns."""
    lines = [f"{'rank':>5} {terms.attrs['measure']:>11} {'frequency':>9} {'documents':>9}  term"]
    known = terms["known"] if "known" in terms else [False] * len(terms)
    rows = zip(terms["score"], terms["frequency"], terms["documents"], terms["term"], known, strict=True)
    for rank, (score, frequency, documents, term, is_known) in enumerate(rows, 1):
        lines.append(f"{rank:5} {score:11.3f} {frequency:9,} {documents:9,}  {printable(term)}{' (known)' * is_known}")
    return lines


def sentence_lines(sentences: "pd.DataFrame") -> list[str]:
    """Score, label and text, parted by tabs."""
    rows = zip(sentences.iloc[:, -1], sentences["predicted"], sentences["text"], strict=True)
    return [f"{score:.2f}\t{printable(label)}\t{printable(text)}" for score, label, text in rows]
