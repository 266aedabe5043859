"""French."""

from lsp_core.text.languages.base import Language, endings, words

_FEMININES = "e> ve>f lle>l nne>n tte>t sse>s se>x ère>er ète>et euse>eur rice>eur que>c che>c gue>g ce>x elle>eau"
_FEMININE_PLURALS = _FEMININES.replace(">", "s>")
_REGULAR_FEMININES = "ée>é ale>al ive>if elle>el euse>eux ante>ant ente>ent enne>en ière>ier trice>teur"
_REGULAR = "ss>ss us>us is>is as>as os>os ès>ès s>"
_REGULAR_VERBS = "é>er ée>er és>er ées>er ant>er ait>er ent>er e>er i>ir"

FRENCH = Language(
    code="fr",
    name="French",
    patterns={
        "paper": "(NOUN|PROPN) (NOUN|PROPN|ADJ){1,2} | (NOUN|PROPN) ADP ARTICLE? (NOUN|PROPN)",
        "broad": """ADJ? (NOUN|PROPN) (ADJ|PARTICIPLE|NOUN|PROPN)*
            (ADP ARTICLE? ADJ? (NOUN|PROPN) (ADJ|PARTICIPLE|NOUN|PROPN)*){0,2} | ADJ | VERB | ADV
            | NOUN ADJ? "de"? ("type"|"phase"|"grade"|"classe"|"stade") NUM""",
    },
    articles=words("le un"),
    linking=words("de"),
    stem_linking=words("de"),
    stem_endings=("ees", "aux", "ales", "ale", "al", "ee", "es", "e", "s", "x"),
    date_words=words(
        """janvier février mars avril mai juin juillet août septembre octobre novembre décembre
        lundi mardi mercredi jeudi vendredi samedi dimanche"""
    ),
    ordinals=words(
        """premier second deuxième troisième quatrième cinquième sixième septième huitième neuvième dixième onzième
        douzième vingtième"""
    ),
    possessives=words("mon ton son notre votre leur mien tien sien nôtre vôtre"),
    function_words=words(
        """de la le et les des en un du une à a que est pour qui dans par plus pas au sur ne se ce il elle sont avec ou
        aux cette ces nous vous ils on mais été ont être son sa ses leur chez je y"""
    ),
    conjunctions=words("et ou"),
    abbreviations=words("mme mmes mlle dr pr st ste fig figs pp vol chap env cf ex p.ex vs av bd tél réf c.-à-d"),
    final_abbreviations=words("etc al coll cie art p éd spp sp janv févr avr juil oct nov déc j.-c"),
    word_parts=r"""^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)'
        | (?<!^rendez)(?:-t)?-(?:je|tu|ils?|elles?|on|nous|vous|ce|moi|y)$""",
    inflections={
        "NOUN": endings("s> aux>al ux>u aux>ail"),
        "ADJ": endings(f"{_FEMININE_PLURALS} {_FEMININES} s> aux>al ux>u"),
        "VERB": endings(f"{_REGULAR_VERBS} is>ir ie>ir ies>ir u>ir u>re"),
    },
    regular={
        "NOUN": endings(_REGULAR),
        "ADJ": endings(f"{_REGULAR_FEMININES.replace('>', 's>')} {_REGULAR_FEMININES} aux>al {_REGULAR}"),
        "VERB": endings(_REGULAR_VERBS),
    },
    irregular={(form, "ADP"): "de" for form in words("d' du des")}
    | {(form, "ADP"): "à" for form in words("a au aux")}
    | {(form, "DET"): "le" for form in words("le la les l'")}
    | {(form, "DET"): "un" for form in words("un une des")}
    | {("yeux", "NOUN"): "œil"},
    accents={"E": "ÉÈÊ", "C": "Ç", "O": "Ô"},
    telling_endings=endings(
        """>s s> >e e> >es es> s>e s>es >ment >ement s>ment >r >nt >z e>é e>ait e>ant s>r es>é é>er ée>er és>er ées>er
        ent>er ant>er al>aux aux>al f>ve ve>f x>se se>x >le le> >ne e>ité >ité nt>mment nt>nce"""
    ),
    telling_beginnings=endings(">in >re"),
)
