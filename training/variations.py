"""Training sentences of kinds that technical documents have and treebanks lack."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from lsp_core.text.languages import Language
from training.treebanks import Example

_CAPITALS = "ABCDEFGHIKLMNOPRSTV"
_WE = "Number=Plur|Person=1"
_INFINITIVE = "VerbForm=Inf"
_PHRASE = re.compile(r"[NA]+(?:PD?[NA]+)?")
_PHRASE_LETTERS = {"NOUN": "N", "PROPN": "N", "ADJ": "A", "ADP": "P", "DET": "D"}


def variations(
    sentences: Sequence[list[Example]], language: Language, chance: random.Random
) -> Iterator[list[Example]]:
    """Sentences with rare and coined words, compounds, codes and clitics; bare phrases; Title Case and CAPITALS."""
    nouns = sorted({one for sentence in sentences for one in sentence if _is_plain_noun(one)})
    alike = defaultdict(list)
    for noun in nouns:
        alike[_inflection(noun)].append(noun)
    modifiers = [noun for noun in nouns if language.lemma(noun.form, "NOUN") == noun.form]
    attached = [
        one.after for sentence in sentences for one in sentence if one.feats == _INFINITIVE and len(one.after) == 1
    ]
    enclitics = sorted(set(attached)) if len(attached) > 50 else []

    adjectives = sorted({one for sentence in sentences for one in sentence if one.tag == "ADJ" and _is_long(one)})
    proclitics = Counter(one.before for sentence in sentences for one in sentence if len(one.before) == 2)
    outer = {run[1:]: run[0] for run, _ in reversed(proclitics.most_common())}  # what most often precedes a proclitic

    def modifier() -> Example:
        noun = chance.choice(modifiers)
        start = chance.choice([_code(chance).form, chance.choice(_CAPITALS), chance.choice(modifiers).form])
        compound = noun._replace(form=f"{start}-{noun.form}")
        adjective = chance.choice(adjectives or modifiers)
        return chance.choices([noun, adjective, _code(chance), compound], [5, 3, 1, 1])[0]

    def denser(sentence: list[Example]) -> Iterator[Example]:
        for one in sentence:
            if _is_plain_noun(one):
                if not language.head_first and chance.random() < 0.45:
                    yield modifier()
                if chance.random() < 0.5:
                    one = chance.choice(alike[_inflection(one)])._replace(treebank=one.treebank)
            elif enclitics and one.feats == _INFINITIVE and not one.after and chance.random() < 0.6:
                after = chance.choice(enclitics)
                one = one._replace(form=one.form + after[0][0], after=after)
            if one.before in outer and chance.random() < 0.6:
                added = outer[one.before]
                one = one._replace(form=added[0] + one.form, before=(added, *one.before))
            yield one

    for original in sentences:
        sentence = [
            _coined(one, chance) if _is_long(one) and chance.random() < 0.25 else one for one in denser(original)
        ]
        if chance.random() < 0.15:
            yield sentence
        if chance.random() < 0.04:
            yield _recased(original, chance.choice([str.upper, str.capitalize]), chance)
        for place, one in enumerate(original):
            if one.tag == "VERB" and _WE in one.feats and language.head_first:  # "Analizamos los datos"
                yield [one._replace(form=one.form.capitalize()), *original[place + 1 : place + 5]]
        for found in _PHRASE.finditer("".join(_PHRASE_LETTERS.get(one.tag, ".") for one in sentence)):
            phrase = sentence[found.start() : found.end()]
            is_common = "N" in found[0] and all(one.tag != "PROPN" for one in phrase)
            if is_common and chance.random() < (0.15 if len(phrase) > 1 else 0.03):
                yield _recased(phrase, chance.choice([str, str, str, str.upper, str.capitalize]), chance)


def _is_plain_noun(one: Example) -> bool:
    return one.tag == "NOUN" and one.form.isalpha() and one.form == one.form.lower() and len(one.form) > 2


def _is_long(one: Example) -> bool:
    return one.tag in ("NOUN", "ADJ", "VERB", "ADV") and one.form.isalpha() and one.form.islower() and len(one.form) > 6


def _coined(one: Example, chance: random.Random) -> Example:
    """A word that no list has, with the ending of a real one."""
    start = "".join(chance.choice(letters) for letters in ("bcdfglmnprstv", "aeiouy") * 2)
    return one._replace(form=start[: chance.randint(3, 4)] + one.form[-chance.randint(4, 5) :])


def _inflection(noun: Example) -> tuple[object, ...]:
    """Enough of a noun's shape that another with the same fits its place. Only caseless scripts inflect the start."""
    return noun.before, noun.after, noun.form[-1], "" if noun.form.islower() else noun.form[:2]


def _code(chance: random.Random) -> Example:
    """A noun such as CO2, IL-6 or p53."""
    letters = "".join(chance.choices(_CAPITALS, k=chance.randint(1, 4)))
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
