"""Tag patterns, and the spans of a corpus that match them.

A pattern is a regular expression over tokens. Its atoms are UD tags, ARTICLE, PARTICIPLE and quoted lemmas, as in
`ADJ* NOUN+ ("of" NOUN)?`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import regex

from lsp_core.arrays import Bools, Ints
from lsp_core.errors import InputError
from lsp_core.terms.keys import is_listed, is_participle
from lsp_core.text.corpus import TAG, TAGS, Corpus, Vocabulary
from lsp_core.text.languages import Language

MAX_TOKENS = 12
MAX_BROAD_WORDS = 6
MAX_ATOMS = 60
MAX_PATTERN_LENGTH = 2_000
MAX_NESTING = 20
MAX_UNROLLED_ATOMS = 2_000

_ATOM = regex.compile(r"""("[^"]+"|'[^']+'|\p{L}+)""")
_OPERATORS = regex.compile(r"(?:[\s()|*+?]|\{\d{1,2}(?:,\d{0,2})?\})*")
_NAMES = (*TAGS, "ARTICLE", "PARTICIPLE")
_LETTERED_TAGS = [TAG[tag] for tag in ("NOUN", "PROPN", "ADJ", "VERB", "ADV", "X")]
_NO_WORD = regex.compile(r"\P{L}*$|[^\p{L}\p{N}]|.*(?:@|://)")
_FIRST_SYMBOL = 0x100
_MATCH_SECONDS = 2


@dataclass(frozen=True)
class Pattern:
    """Operators and atoms by turns, and the most key words that a match may have."""

    parts: tuple[str, ...]
    max_words: int

    @property
    def atoms(self) -> list[str]:
        return sorted(set(self.parts[1::2]))

    @property
    def has_participles(self) -> bool:
        return "PARTICIPLE" in self.parts


def parse_pattern(patterns: str | Sequence[str], language: Language) -> Pattern:
    """Read "broad", "paper", the user's own pattern, or a list of the user's alternatives."""
    alternatives = list(patterns) if isinstance(patterns, list | tuple) else [patterns]
    if not alternatives or not all(isinstance(one, str) and _ATOM.search(one) for one in alternatives):
        raise InputError(f'patterns={patterns!r} is no pattern; give "broad", "paper" or tags such as "ADJ* NOUN+".')
    source = "|".join(language.patterns.get(str(one), str(one)) for one in alternatives)
    parts = tuple(part if part[:1] in "\"'" else part.upper() for part in _ATOM.split(source))
    pattern = Pattern(parts, MAX_BROAD_WORDS if patterns == "broad" else MAX_TOKENS)
    if len(source) > MAX_PATTERN_LENGTH or len(pattern.atoms) > MAX_ATOMS:
        raise InputError(f"A pattern may have {MAX_PATTERN_LENGTH:,} characters and {MAX_ATOMS} different atoms.")
    unknown = [atom for atom in pattern.atoms if atom[0] not in "\"'" and atom not in _NAMES]
    unknown += [part.strip() for part in parts[::2] if not _OPERATORS.fullmatch(part)]
    if unknown:
        raise InputError(
            f'patterns={patterns!r}: {unknown[0]!r} is not known. Give "broad", "paper", or a pattern made of '
            f"{', '.join(_NAMES)}, lemmas in quotes, and ( ) | * + ? {{1,3}}."
        )
    _check_nesting(source)
    try:
        _compile(pattern, np.zeros(0, np.int64))
    except regex.error as error:
        raise InputError(f"patterns={patterns!r} is malformed: {error.msg}. Check its brackets and repeats.") from error
    return pattern


def _check_nesting(source: str) -> None:
    """The engine writes out each repeat that is required, so repeats of repeats would fill memory."""
    sizes, last = [0], 0  # the atoms in each open bracket, and in what a repeat would copy
    for token in regex.findall(r"[A()+]|(?<=\{)\d+", _ATOM.sub("A", source)):
        if token == "(":
            sizes.append(0)
        elif token in "A)":
            last = sizes.pop() if token == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
        else:
            sizes[-1] += last * (1 if token == "+" else int(token))
        if len(sizes) > MAX_NESTING + 1 or sizes[-1] > MAX_UNROLLED_ATOMS:
            raise InputError("The pattern has too many brackets or repeats inside one another; write it more simply.")


def find_spans(corpus: Corpus, pattern: Pattern, language: Language, is_key_word: Bools) -> tuple[Ints, Ints]:
    """The first token and the token count of every match, nested ones included.

    All spans grow together, a token at a time. The expression runs once for each distinct run of symbols.
    """
    type_symbols, fitting_atoms = pd.factorize(_fitting_atoms(corpus.vocabulary, pattern, language))
    expression = _compile(pattern, fitting_atoms)
    symbols, keyed = type_symbols[corpus.token_type], is_key_word[corpus.token_type]
    continues = np.append(corpus.token_sentence[1:] == corpus.token_sentence[:-1], False)

    last = np.arange(len(symbols))
    state, words, runs = np.zeros(len(last), np.int64), np.zeros(len(last), np.int8), [""]
    starts, lengths = [], []
    for length in range(1, MAX_TOKENS + 1):
        state, steps = pd.factorize(state * len(fitting_atoms) + symbols[last])
        runs = [runs[run] + chr(_FIRST_SYMBOL + symbol) for run, symbol in _divide(steps, len(fitting_atoms))]
        matches, may_grow = _try_runs(expression, runs)
        words += keyed[last]
        fits = words <= pattern.max_words
        starts.append(last[matches[state] & fits & (words > 0)] - (length - 1))
        lengths.append(np.full(len(starts[-1]), length, np.int8))
        alive = np.flatnonzero(may_grow[state] & fits & continues[last])
        last, state, words = last[alive] + 1, state[alive], words[alive]
    return np.concatenate(starts), np.concatenate(lengths)


def _divide(numbers: Ints, divisor: int) -> list[tuple[int, int]]:
    return [divmod(number, divisor) for number in numbers.tolist()]


def _try_runs(expression: regex.Pattern, runs: list[str]) -> tuple[Bools, Bools]:
    try:
        found = [expression.fullmatch(run, partial=True, timeout=_MATCH_SECONDS) for run in runs]
    except TimeoutError as error:
        raise InputError("The pattern is too slow to match; write it without repeats inside repeats.") from error
    whole = np.array([match is not None and not match.partial for match in found], bool)
    return whole, np.array([match is not None for match in found], bool)


def _fitting_atoms(words: Vocabulary, pattern: Pattern, language: Language) -> Ints:
    """For each word type, one bit for each atom that it fits."""
    # Treebanks tag "%" and addresses as nouns, but they are no part of a term.
    usable = ~np.isin(words.pos, _LETTERED_TAGS)
    usable[~usable] = [form.isalpha() or not _NO_WORD.match(form) for form in words.form[~usable]]
    quotes_lemmas = any(atom not in _NAMES for atom in pattern.atoms)
    lemmas = np.array([language.key_word(lemma) for lemma in words.lemma] if quotes_lemmas else [], dtype=object)
    bits = np.zeros(len(words), np.int64)
    for place, atom in enumerate(pattern.atoms):
        if atom == "ARTICLE":
            fits = is_listed(words, "DET", language.articles)
        elif atom == "PARTICIPLE":
            fits = is_participle(words) & usable
        elif atom in TAG:
            fits = (words.pos == TAG[atom]) & usable
        else:
            fits = lemmas == language.key_word(atom[1:-1])
        bits |= fits.astype(np.int64) << place
    return bits


def _compile(pattern: Pattern, fitting_atoms: Ints) -> regex.Pattern:
    """The pattern over symbols: one character for each distinct set of atoms that some word type fits."""
    classes = {
        atom: "[_" + "".join(chr(_FIRST_SYMBOL + symbol) for symbol in np.flatnonzero(fitting_atoms >> place & 1)) + "]"
        for place, atom in enumerate(pattern.atoms)
    }
    # A doubled quantifier such as "+?" means something else to the engine, so it is refused.
    source = "".join(classes.get(part) or "".join(part.split()) for part in pattern.parts)
    if regex.search(r"[*+?}(][*+?{]", source):
        raise regex.error("a repeat has nothing to repeat")
    return regex.compile(source, cache_pattern=False)
