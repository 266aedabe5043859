"""Arabic: the article, clitics, plurals and Larkey's light stemmer."""

import re

from lsp_core.text.cleaning import TATWEEL
from lsp_core.text.languages.base import Language, endings, words

ARTICLE = "ال"
_MARKS = dict.fromkeys([0x0640, *range(0x064B, 0x0653)])
_LIGHT10_LETTERS = str.maketrans("آأإىة", "ااايه") | _MARKS
_HAMZA_SEATS = str.maketrans("ؤئ", "ءء")
_PREFIXES = ("ال", "وال", "بال", "كال", "فال", "لل", "و")
_SUFFIXES = ("ها", "ان", "ات", "ون", "ين", "يه", "ية", "ه", "ة", "ي")
_ADJECTIVE_ENDING = re.compile("(?<=..)(?:ة|تين|تان)$|(?<=...ي)(?:ات|ون|ين|ان|ا)$")
_BROKEN_PLURAL = re.compile("ا..ا.|[^اتين].ا.ي?.")  # shapes that no verb has: أمراض, مصادر
_SINGULAR = re.compile("..|إ..ا.|ات.ا.|[^أا].ا.ة")  # shapes that no plural has: إجراء, اتساع, حضانة
_DERIVED_NOUN = re.compile("[مت]...+|ا.+ا.")  # participles and verbal nouns, whose plural is regular


def light10(word: str) -> str:
    """The light stem of Larkey, Ballesteros and Connell, as Lucene has it."""
    return _without_suffixes(_without_prefix(word.translate(_LIGHT10_LETTERS), _PREFIXES))


def _without_prefix(word: str, prefixes: tuple[str, ...]) -> str:
    for prefix in prefixes:
        if word.startswith(prefix) and len(word) - len(prefix) >= (3 if prefix == "و" else 2):
            return word.removeprefix(prefix)
    return word


def _without_suffixes(word: str) -> str:
    for suffix in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= 2:
            word = word.removesuffix(suffix)
    return word


class Arabic(Language):
    """Arabic writes its article on the word and inflects inside it, so endings alone do not give lemmas."""

    def fold(self, form: str) -> str:
        # Replacing is several times faster than translating, and this runs for every word that is looked up.
        return (
            super().fold(form).replace("آ", "ا").replace("أ", "ا").replace("إ", "ا").replace("ٱ", "ا").replace("ى", "ي")
        )

    def key_word(self, lemma: str) -> str:
        return lemma.casefold().translate(_LIGHT10_LETTERS)

    def stem(self, form: str) -> str:
        """light10 for a word whose clitics are already cut off, with the seats of hamza made one."""
        word = self.key_word(form).translate(_HAMZA_SEATS)
        return _without_suffixes(_without_prefix(word, (ARTICLE,)))

    def lemma(self, form: str, tag: str) -> str:
        if not form.isalpha() or TATWEEL in form:
            form = form.translate(_MARKS)
        if tag == "VERB":
            return self.lexicon.lemma(self.fold(form)) or form
        if tag not in ("NOUN", "PROPN", "ADJ"):
            return form
        bare = self._without_article(form)
        if bare.endswith("ى") and self._is_misspelt_ya(bare):
            bare = bare[:-1] + "ي"
        return self._masculine(bare) if tag == "ADJ" else self._singular(bare)

    def begins_whole(self, word: str) -> bool:
        # A clitic never follows the article, so اللدائن shows that the ل of لدائن is its own.
        return self._definite(word) > max(self.lexicon.zipf(word) - 1, 0)

    def host_form(self, host: str, tag: str, before: str, after: str) -> str:
        if tag not in ("NOUN", "PROPN", "ADJ"):
            return host
        if after and host.endswith("ت") and self._definite(host[:-1] + "ة") > self._definite(host):
            return host[:-1] + "ة"
        if after and host.endswith(("ائ", "اؤ")):
            return host[:-1] + "ء"
        if before.endswith("ل") and host.startswith("ل") and not after:
            # After ل the article loses its alef, and all of itself before another ل: للطاقة, للغة.
            return max("ا" + host, ARTICLE + host, key=lambda word: self.lexicon.zipf(self.fold(word)))
        return host

    def _definite(self, word: str) -> float:
        """How common the word is with the article, which only nouns and adjectives take."""
        return self.lexicon.zipf(ARTICLE + self.fold(word))

    def _without_article(self, form: str) -> str:
        if not form.startswith(ARTICLE) or len(form) < 4 or form == "الله":
            return form
        # In التهاب the first letters are the word's own, and so it is often seen with an article before them.
        word = self.fold(form)
        own_letters = self._definite(form) > max(min(self.lexicon.zipf(word) - 1.5, self.lexicon.zipf(word[2:])), 0)
        return form if own_letters else form.removeprefix(ARTICLE)

    def _is_misspelt_ya(self, word: str) -> bool:
        return self.lexicon.lemma(self.fold(word))[-1:] in ("", "ي")

    def _masculine(self, adjective: str) -> str:
        masculine = _ADJECTIVE_ENDING.sub("", adjective)
        return re.sub("يئ$", "يء", masculine) if masculine != adjective else self._singular(adjective)

    def _singular(self, noun: str) -> str:
        word = self.fold(noun)
        # The definite form cannot be mistaken for a verb.
        listed = self._without_article(self.lexicon.lemma(ARTICLE + word))
        if word.endswith("ات") and len(word) > 3:
            return self._sound_singular(noun, listed or self.lexicon.lemma(word))
        if (
            word.endswith("ا")
            and word[-2:] != "يا"
            and len(word) > 3
            and self._definite(word[:-1]) > self._definite(word) + 2
        ):
            return noun[:-1]  # the accusative
        if not listed and _BROKEN_PLURAL.fullmatch(word):
            listed = self.lexicon.lemma(word)
        return listed if listed and self.fold(listed) != word and self._is_plural_of(noun, listed) else noun

    def _is_plural_of(self, noun: str, listed: str) -> bool:
        """Without vowels, many a singular is spelled like the plural of a rarer word, and the dictionary lists that."""
        word, singular = self.fold(noun), self.fold(listed)
        if word.endswith(("ة", "ي")) and singular in (word[:-1], word[:-2]):
            return False  # دورة is not دور
        if _SINGULAR.fullmatch(noun):
            return False
        lead = self._definite(listed) - self._definite(noun)
        if word == singular + "ان":
            return lead > 1.5  # a dual is rare, so ثوران is not two of ثور
        if len(word) == 3:
            return lead > 0 and singular[1:2] != "ا"
        has_own_plural = self._definite(word + "ات") > max(self._definite(word) - 1, 0)
        return lead > (-1.5 if len(singular) > 2 else -0.5) and not has_own_plural

    def _sound_singular(self, noun: str, listed: str) -> str:
        masculine, feminine = noun[:-2], noun[:-2] + "ة"
        lead = self._definite(masculine) - self._definite(feminine)
        is_derived = _DERIVED_NOUN.fullmatch(self.fold(masculine))
        if self.fold(listed) == self.fold(feminine) and self._definite(feminine):
            # Names of tools such as خزان share their plural with a feminine.
            is_tool = len(masculine) == 4 and masculine[2] == "ا" and lead > -0.7
            return masculine if is_tool or (is_derived and lead > 1.5) else feminine
        if listed and self.fold(listed) != self.fold(noun) and self._definite(listed):
            return listed
        if not listed and self._definite(feminine) and (lead < 0.5 or len(masculine) == 2):
            return feminine
        # Salts only look plural. They seldom have the article, since a metal follows: كربونات الكالسيوم.
        is_salt = self._definite(noun) <= max(self.lexicon.zipf(self.fold(noun)) - 0.4, 0)
        is_attested = self._definite(masculine) > max(self._definite(noun) - 1, 0) and lead > 0
        is_plural = (is_derived and (is_attested or not listed)) or (is_attested and not is_salt)
        return masculine if is_plural and len(masculine) > 3 and not masculine.endswith("ي") else noun


ARABIC = Arabic(
    code="ar",
    name="Arabic",
    encodings=("cp1256",),
    patterns={
        "paper": "(NOUN|PROPN) (NOUN|PROPN|ADJ){1,2} | (NOUN|PROPN) ADP ARTICLE? (NOUN|PROPN)",
        "broad": "(NOUN|PROPN) (NOUN|PROPN|ADJ){0,3} | (NOUN|PROPN) ADJ? ADP (NOUN|PROPN) (NOUN|PROPN|ADJ)? | ADJ",
    },
    evaluation_keys="stem",
    stem_linking=words("من"),
    date_words=words(
        """يناير فبراير مارس أبريل ابريل مايو يونيو يوليو أغسطس اغسطس سبتمبر أكتوبر اكتوبر نوفمبر ديسمبر
        كانون شباط آذار نيسان أيار حزيران تموز آب أيلول تشرين سبت ثلاثاء أربعاء اربعاء خميس جمعة"""
    ),
    ordinals=words("أول اول ثاني ثالث رابع خامس سادس سابع ثامن تاسع عاشر"),
    function_words=words("في من على إلى الى أن ان عن مع التي الذي هذا هذه ما لا أو او بين كان قد ذلك هو هي بعد كل و"),
    abbreviations=words("د أ ص ج ط"),
    has_clitics=True,
    # Arabic written against a number or a Latin word
    word_parts=r"^[ء-ي]+(?=[a-z\d]) | ^[a-z]+(?=[ء-ي]) | (?<=[a-z\d])[ء-ي]+",
    telling_endings=endings(
        ">ة >ات ة> ة>ات ات>ة ات> >ي >ية ي> >ها >ه >هم >ت >وا >ون >ين >ا ا> ه> ها> هم> نا> ته>ة تها>ة"
    ),
    telling_beginnings=endings(
        """>ال >وال >بال >لل >و >ب >ل >ي >ت >س ال> ي>ت ت>ي و> و>ال ف> ف>ال ب> ب>ال ل> ل>ال ك> ك>ال س> لل>ال وب> ول>"""
    ),
)
