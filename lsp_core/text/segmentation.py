"""Sentences and tokens."""

from lsp_core.text.cleaning import clean_letters
from lsp_core.text.hyphenation import mend_broken_words
from lsp_core.text.languages import get_language


def clean_form(text: str, lang: str = "und") -> str:
    """A written slice as clean text on one line. With `lang`, a compound broken at its hyphen keeps it."""
    return " ".join(clean_letters(mend_broken_words(text, get_language(lang))).split())
