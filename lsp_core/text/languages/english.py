"""English."""

from lsp_core.text.languages.base import Language, endings, words

# Plurals that the dictionary gives to a verb or lacks, and nouns that only look like plurals.
_NOUNS = endings(
    """leaves>leaf lives>life halves>half calves>calf shelves>shelf hooves>hoof knives>knife wolves>wolf loaves>loaf
    axes>axis bases>base diagnoses>diagnosis analyses>analysis data>data media>media people>people means>means
    teeth>tooth feet>foot mice>mouse lice>louse geese>goose lenses>lens gases>gas biases>bias series>series
    species>species diabetes>diabetes news>news economics>economics physics>physics politics>politics
    ethics>ethics electronics>electronics genetics>genetics goods>goods trivia>trivia earnings>earnings"""
)

ENGLISH = Language(
    code="en",
    name="English",
    patterns={
        "paper": "(NOUN|PROPN|ADJ){1,2} (NOUN|PROPN) | (NOUN|PROPN) ADP ARTICLE? (NOUN|PROPN)",
        "broad": """((ADV PARTICIPLE | ADJ|PARTICIPLE|NOUN|PROPN) (ADJ|PARTICIPLE|NOUN|PROPN|NUM|"'s")*)? (NOUN|PROPN)
            | (ADJ|NOUN|PROPN)? (NOUN|PROPN) "of" ARTICLE? (ADJ|NOUN|PROPN)? (NOUN|PROPN)
            | NOUN ADP NOUN | NOUN PARTICIPLE | ADJ | VERB | ADV
            | ("in"|"ex") ("vitro"|"vivo"|"situ"|"silico"|"utero") ((ADJ|NOUN)? NOUN)?""",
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
    conjunctions=words("and or to"),
    abbreviations=words(
        """mr mrs ms dr drs prof st mt gen gov sen rep rev capt lt col sgt fig figs eq eqs ref refs vol vols pp ch sect
        approx ca cf vs viz e.g i.e eg ie dept univ ave blvd tel ext resp incl"""
    ),
    final_abbreviations=words(
        """etc al inc ltd co corp bros jr sr no nos art sec para p v ed eds spp sp ph.d
        tue wed thu thur thurs fri ft jan feb mar apr jun jul aug sep sept oct nov dec"""
    ),
    has_clitics=True,  # its for it's
    word_parts=r"""(?:n't|'(?:s|m|d|ll|re|ve))$
        | ^(?:can(?=not$) | (?:gon|wan)(?=na$) | (?:got|out)(?=ta$) | a(?=lot$) | [tw]hat(?=s$) | i(?=(?-i:m|ve)$)
        | (?:do|did|does|is|was|ca|wo|have|[cw]ould)(?=nt$))""",
    inflections={
        "NOUN": endings(
            """s> ies>y ses>s xes>x zes>z ches>ch shes>sh oes>o ses>sis ves>f ves>fe ices>ex ices>ix men>man
            children>child ae>a i>us a>um ria>rion ena>enon lia>lion ora>us mata>ma"""
        ),
        "VERB": endings("s> es> ies>y ied>y ed>e ed> ing>e ing>"),
    },
    regular={
        "NOUN": endings("ss>ss us>us is>is 's>'s sses>ss ches>ch shes>sh xes>x ies>y s>"),
        "VERB": endings("ated>ate ating>ate ized>ize izing>ize ised>ise ising>ise ied>y ies>y ed> ing> ss>ss s>"),
    },
    irregular={(form, "NOUN"): lemma for form, lemma in _NOUNS},
    telling_endings=endings(
        """>s >es y>ies >ed >d y>ied >ing e>ing >ly le>ly >ally y>ily >er >est >ness >ity e>ity >'s >al >ic >ment
        e>ion s> es> ies>y s>ed s>ing es>ing ed> ed>e ed>ing ing> ing>e ing>ed ly> er> er>est est>er al> ic>y ic>"""
    ),
    telling_beginnings=endings(">un >re >non"),
)
