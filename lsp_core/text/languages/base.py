"""What the library needs to know about a language."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from lsp_core.text.lemmas import Endings, find_lemma
from lsp_core.text.lexicon import Lexicon, load_lexicon

SHORTEST_STEM = 3


def words(listed: str) -> frozenset[str]:
    """The words of a list written with spaces."""
    return frozenset(listed.split())


def endings(listed: str) -> Endings:
    """Pairs written as `ending>replacement`, in order."""
    return tuple((pair.partition(">")[0], pair.partition(">")[2]) for pair in listed.split())


def without_accents(word: str) -> str:
    """`word` without its combining marks."""
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    """A language's word lists and rules. Lists hold lower-case words; the defaults suit text that is already tagged."""

    code: str
    name: str
    has_models: bool = True
    encodings: tuple[str, ...] = ("cp1252",)  # legacy encodings that its files come in

    # Terms
    patterns: dict[str, str] = field(
        default_factory=lambda: {
            "paper": "(NOUN|PROPN) (NOUN|PROPN|ADJ){1,2} | (NOUN|PROPN) ADP ARTICLE? (NOUN|PROPN)",
            "broad": "ADJ? (NOUN|PROPN) (ADJ|PARTICIPLE | (ADP ARTICLE?)? (NOUN|PROPN))* | ADJ",
        }
    )
    head_first: bool = True  # whether a noun comes before its modifiers
    articles: frozenset[str] = frozenset()  # DET lemmas
    linking: frozenset[str] = frozenset()  # ADP lemmas that lemma keys drop
    stem_linking: frozenset[str] = frozenset()  # ADP lemmas that stem keys drop
    evaluation_keys: str = "lemma"  # the kind of key on which candidates meet reference lists
    stem_endings: tuple[str, ...] = ()  # without accents; the first that fits is removed

    # The tags of the decision rules, by lemma
    date_words: frozenset[str] = frozenset()
    ordinals: frozenset[str] = frozenset()
    possessives: frozenset[str] = frozenset()

    # Sentences and tokens
    function_words: frozenset[str] = frozenset()  # the commonest: they open sentences and tell languages apart
    conjunctions: frozenset[str] = frozenset()  # may follow a hanging hyphen
    abbreviations: frozenset[str] = frozenset()  # never end a sentence
    final_abbreviations: frozenset[str] = frozenset()  # may end one
    has_clitics: bool = False  # that only the tagger can find, such as Arabic و and Spanish -se
    # A regular expression for what is cut off by rule, such as n't. In a word of letters alone it must match first.
    word_parts: str = ""

    # Lemmas
    inflections: Mapping[str, Endings] = field(default_factory=dict)  # by tag; the likeliest first
    regular: Mapping[str, Endings] = field(default_factory=dict)  # for unknown words: the first that fits is taken
    irregular: Mapping[tuple[str, str], str] = field(default_factory=dict)  # (form, tag) -> lemma
    accents: Mapping[str, str] = field(default_factory=dict)  # what a plain capital may stand for

    # Training: the forms whose frequency hints at a word's tag, as changes to its end and to its start
    telling_endings: Endings = ()
    telling_beginnings: Endings = ()

    @property
    def lexicon(self) -> Lexicon:
        """The language's word list, loaded on first use."""
        return load_lexicon(self.code)

    def fold(self, form: str) -> str:
        """A clean form as the lexicon and the tagger spell it, letter for letter."""
        return form.replace("İ", "i").lower()

    def lemma(self, form: str, tag: str) -> str:
        """The dictionary form of a clean `form` that has this Universal Dependencies tag."""
        return find_lemma(self, form, tag) if self.has_models else form

    def key_word(self, lemma: str) -> str:
        """A lemma as it stands in a term's key."""
        return lemma.casefold().replace("œ", "oe")

    def stem(self, form: str) -> str:
        """A light stem: the form without case, accents and one common ending."""
        word = without_accents(self.key_word(form))
        for ending in self.stem_endings:
            if word.endswith(ending) and len(word) - len(ending) >= SHORTEST_STEM:
                return word.removesuffix(ending)
        return word

    def begins_whole(self, word: str) -> bool:
        """Whether a folded word surely has no clitic before it, whatever the tagger makes of its first letters."""
        return True

    def host_form(self, host: str, tag: str, before: str, after: str) -> str:
        """How a word is written alone, once the clitics `before` and `after` it are cut off."""
        return host

    def __repr__(self) -> str:
        return f"Language({self.code!r})"
