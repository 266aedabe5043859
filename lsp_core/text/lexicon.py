"""A language's word list: how common each form is, and what a dictionary and a treebank say its lemma is."""

from dataclasses import dataclass
from functools import cache

from lsp_core.storage import MODELS, load_arrays

FORMAT_VERSION = 1
NO_LEMMA = 2**30  # stored in place of the step to row 0, which compresses badly


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Words are spelled as `Language.fold` gives them. Row 0 stands for every unknown word."""

    rows: dict[str, int]
    spellings: list[str]  # by row; after the words come the lemmas that are spelled otherwise
    tenths: bytes  # by row: ten times the Zipf frequency
    lemma_steps: memoryview  # by row: how many rows on the dictionary's lemma stands, whatever the tag
    names: frozenset[str]  # names and acronyms that look inflected, with their capitals
    tagged: dict[str, dict[str, str]]  # tag -> word -> the treebank's lemma

    def zipf(self, word: str) -> float:
        """The base-10 logarithm of the word's occurrences in a billion words; 0 if it is unknown."""
        return self.tenths[self.rows.get(word, 0)] / 10

    def lemma(self, word: str) -> str:
        """The dictionary's lemma; empty if it lacks the word."""
        row = self.rows.get(word, 0)
        return self.spellings[row + self.lemma_steps[row]]


@cache
def load_lexicon(code: str) -> Lexicon:
    """The shipped word list of a language."""
    header, arrays = load_arrays(MODELS / f"lexicon-{code}.npz", "lexicon", FORMAT_VERSION)
    spellings = arrays["spellings"].tobytes().decode().split("\n")
    tenths = arrays["tenths"].tobytes()
    rows = dict(zip(spellings, range(len(tenths)), strict=False))
    steps = arrays["lemma_steps"]
    steps[steps == NO_LEMMA] = -(steps == NO_LEMMA).nonzero()[0]
    return Lexicon(rows, spellings, tenths, steps.data, frozenset(header["names"]), header["tagged"])
