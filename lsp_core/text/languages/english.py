"""English."""

from lsp_core.text.languages.base import Language, endings, words

# Plurals that the dictionary gives to a verb or lacks, and nouns that only look like plurals.
_NOUNS = endings(
    """leaves>leaf lives>life halves>half calves>calf shelves>shelf hooves>hoof knives>knife wolves>wolf loaves>loaf
    axes>axis bases>base diagnoses>diagnosis analyses>analysis data>data media>media people>people means>means
    teeth>tooth feet>foot mice>mouse lice>louse geese>goose lenses>lens gases>gas biases>bias series>series
    species>species diabetes>diabetes news>news economics>economics physics>physics politics>politics
    ethics>ethics electronics>electronics genetics>genetics goods>goods"""
)

ENGLISH = Language(
    code="en",
    name="English",
    patterns={
        "paper": "(NOUN|PROPN|ADJ){1,2} (NOUN|PROPN) | (NOUN|PROPN) ADP ARTICLE? (NOUN|PROPN)",
        "broad": "(ADJ|PARTICIPLE|NOUN|PROPN)* (NOUN|PROPN) | ADJ",
    },
    head_first=False,
    articles=words("a an the"),
    stem_endings=("ically", "ical", "ings", "ies", "ing", "ics", "ed", "es", "ic", "al", "s", "e", "y"),
    date_words=words(
        """january february march april may june july august september october november december
        monday tuesday wednesday thursday friday saturday sunday"""
    ),
    ordinals=words("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth twentieth"),
    possessives=words("my your his her its our their own"),
    function_words=words(
        """the of and to a in is that for it with as was on be by are this at from or an which not have has were we
        they he she you i but their its these there been will can would than also however when if our all such"""
    ),
    abbreviations=words(
        """mr mrs ms dr drs prof st mt gen gov sen rep rev capt lt col sgt fig figs eq eqs ref refs vol vols pp ch sect
        approx ca cf vs viz e.g i.e eg ie dept univ ave blvd tel ext resp incl"""
    ),
    final_abbreviations=words(
        """etc al inc ltd co corp bros jr sr no nos art sec para p v ed eds spp sp ph.d
        jan feb mar apr jun jul aug sep sept oct nov dec"""
    ),
    word_parts=r"""(?:n't|'(?:s|m|d|ll|re|ve))$ | (?<=^can)not$ | (?<=^gon)na$ | (?<=^wan)na$ | (?<=^got)ta$
        | (?:(?<=^do)|(?<=^did)|(?<=^does)|(?<=^is)|(?<=^was)|(?<=^ca)|(?<=^wo)|(?<=ould))nt$""",
    inflections={
        "NOUN": endings(
            """s> ies>y ses>s xes>x zes>z ches>ch shes>sh oes>o ses>sis ves>f ves>fe ices>ex ices>ix men>man
            children>child ae>a i>us a>um a>on ora>us mata>ma"""
        ),
        "VERB": endings("s> es> ies>y ied>y ed>e ed> ing>e ing>"),
    },
    regular_plural=r"(?<=ss|ch|sh)es$|(?<=[^sui'])s$",
    irregular={(form, "NOUN"): lemma for form, lemma in _NOUNS},
    telling_endings=endings(
        """>s >es y>ies >ed >d y>ied >ing e>ing >ly le>ly >ally y>ily >er >est >ness >ity e>ity >'s >al >ic >ment
        e>ion s> es> ies>y s>ed s>ing es>ing ed> ed>e ed>ing ing> ing>e ing>ed ly> er> er>est est>er al> ic>y ic>"""
    ),
    telling_beginnings=endings(">un >re >non"),
)
