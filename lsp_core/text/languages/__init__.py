"""Everything particular to a language, one module each."""

from functools import cache

from lsp_core.errors import InputError
from lsp_core.text.languages.arabic import ARABIC
from lsp_core.text.languages.base import Language
from lsp_core.text.languages.english import ENGLISH
from lsp_core.text.languages.french import FRENCH
from lsp_core.text.languages.spanish import SPANISH

__all__ = ["DEFAULT_LANGUAGE", "LANGUAGES", "Language", "get_language", "get_tagged_language"]

_BY_CODE = {language.code: language for language in (ARABIC, ENGLISH, SPANISH, FRENCH)}
LANGUAGES = tuple(_BY_CODE)
DEFAULT_LANGUAGE = ENGLISH.code  # for text without a word


def get_language(code: str) -> Language:
    """The language with this ISO 639 code. One that we lack gets a plain `Language`, for tagged text."""
    if not (isinstance(code, str) and code.isascii() and code.isalpha() and code.islower() and len(code) in (2, 3)):
        raise InputError(f"lang={code!r} is not a language code; choose one of: {', '.join(LANGUAGES)}.")
    return _BY_CODE.get(code) or _plain_language(code)


def get_tagged_language(code: str) -> Language:
    """The language with this code, which must be one that has a tagger."""
    language = get_language(code)
    if not language.has_models:
        raise InputError(
            f"lang={code!r} is not supported for raw text; choose one of: {', '.join(LANGUAGES)}. "
            "For another language, tag the text elsewhere and bring it as CoNLL-U or as spaCy documents."
        )
    return language


@cache
def _plain_language(code: str) -> Language:
    return Language(code, name=code, has_models=False)
