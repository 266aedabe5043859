"""Training sentences of kinds that technical documents have and treebanks lack."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from lsp_core.text.languages import Language
from training.treebanks import Example

_INFINITIVE = "VerbForm=Inf"
_PHRASE = re.compile(r"[NA]+(?:PD?[NA]+)?")
_PHRASE_LETTERS = {"NOUN": "N", "PROPN": "N", "ADJ": "A", "ADP": "P", "DET": "D"}


def variations(
    sentences: Sequence[list[Example]], language: Language, chance: random.Random
) -> Iterator[list[Example]]:
    """Sentences with rarer nouns, more compounds, codes and enclitics; bare noun phrases; Title Case and CAPITALS."""
    nouns = sorted({one for sentence in sentences for one in sentence if _is_plain_noun(one)})
    alike = defaultdict(list)
    for noun in nouns:
        alike[_inflection(noun)].append(noun)
    modifiers = [noun for noun in nouns if language.lemma(noun.form, "NOUN") == noun.form]
    attached = [
        one.after for sentence in sentences for one in sentence if one.feats == _INFINITIVE and len(one.after) == 1
    ]
    enclitics = sorted(set(attached)) if len(attached) > 50 else []

    def denser(sentence: list[Example]) -> Iterator[Example]:
        for one in sentence:
            if _is_plain_noun(one):
                if not language.head_first and chance.random() < 0.35:
                    yield _code(chance) if chance.random() < 0.2 else chance.choice(modifiers)
                if chance.random() < 0.5:
                    one = chance.choice(alike[_inflection(one)])._replace(treebank=one.treebank)
            elif enclitics and one.feats == _INFINITIVE and not one.after and chance.random() < 0.6:
                after = chance.choice(enclitics)
                one = one._replace(form=one.form + after[0][0], after=after)
            yield one

    for original in sentences:
        sentence = list(denser(original))
        if chance.random() < 0.15:
            yield sentence
        if chance.random() < 0.04:
            yield _recased(original, chance.choice([str.upper, str.capitalize]), chance)
        for found in _PHRASE.finditer("".join(_PHRASE_LETTERS.get(one.tag, ".") for one in sentence)):
            phrase = sentence[found.start() : found.end()]
            is_common = "N" in found[0] and all(one.tag != "PROPN" for one in phrase)
            if is_common and chance.random() < (0.15 if len(phrase) > 1 else 0.03):
                yield _recased(phrase, chance.choice([str, str, str, str.upper, str.capitalize]), chance)


def _is_plain_noun(one: Example) -> bool:
    return one.tag == "NOUN" and one.form.isalpha() and one.form == one.form.lower() and len(one.form) > 2


def _inflection(noun: Example) -> tuple[object, ...]:
    """Enough of a noun's shape that another with the same fits its place. Only caseless scripts inflect the start."""
    return noun.before, noun.after, noun.form[-1], "" if noun.form.islower() else noun.form[:2]


def _code(chance: random.Random) -> Example:
    """A noun such as CO2, IL-6 or p53."""
    letters = "".join(chance.choices("ABCDEFGHIKLMNOPRSTV", k=chance.randint(1, 4)))
    start = chance.choice([letters, letters, letters.lower(), letters[0].lower() + letters[1:]])
    return Example(f"{start}{chance.choice(['', '-'])}{chance.randint(1, chance.choice([9, 99]))}", "NOUN")


def _recased(sentence: list[Example], change: Callable[[str], str], chance: random.Random) -> list[Example]:
    """In capitals nothing tells a noun from a name, so the example takes no side. Both give the same key."""
    stays = ("ADP", "DET", "CCONJ", "PART") if change is str.capitalize else ()
    noun = chance.choice(["NOUN", "PROPN"]) if change is str.capitalize else "NOUN"
    return [
        one._replace(form=change(one.form), tag=noun if one.tag == "NOUN" and change(one.form) != one.form else one.tag)
        if place == 0 or one.tag not in stays
        else one
        for place, one in enumerate(sentence)
    ]
