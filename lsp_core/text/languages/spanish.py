"""Spanish."""

from lsp_core.text.languages.base import Language, endings, words

_PLURALS = "s> es> ces>z ones>ón anes>án enes>én ines>ín eses>és unes>ún"
_REGULAR = "ones>ón ces>z ales>al iles>il oles>ol ores>or ares>ar eres>er dades>dad as>a os>o es>e"
_REGULAR_VERBS = "ado>ar ada>ar ados>ar adas>ar ando>ar an>ar a>ar"

SPANISH = Language(
    code="es",
    name="Spanish",
    patterns={
        "paper": "(NOUN|PROPN) (NOUN|PROPN|ADJ){1,2} | (NOUN|PROPN) ADP ARTICLE? (NOUN|PROPN)",
        "broad": """ADJ? (NOUN|PROPN) (ADJ|PARTICIPLE|NOUN|PROPN)*
            (ADP ARTICLE? ADJ? (NOUN|PROPN) (ADJ|PARTICIPLE|NOUN|PROPN)*){0,2} | ADJ | VERB | ADV
            | NOUN ADJ? "de"? ("tipo"|"fase"|"grado"|"clase"|"estadio") NUM""",
    },
    articles=words("el uno"),
    linking=words("de"),
    stem_linking=words("de"),
    stem_endings=("os", "as", "es", "o", "a", "e", "s"),
    date_words=words(
        """enero febrero marzo abril mayo junio julio agosto septiembre setiembre octubre noviembre diciembre
        lunes martes miércoles jueves viernes sábado domingo"""
    ),
    ordinals=words(
        """primero primer segundo tercero tercer cuarto quinto sexto séptimo octavo noveno décimo undécimo duodécimo
        vigésimo"""
    ),
    possessives=words("mi tu su mío tuyo suyo nuestro vuestro"),
    function_words=words(
        """de la que el en y a los se del las un por con no una su para es al lo como más o pero sus le ha me si sin
        sobre este esta estos estas ya entre cuando también fue son muy hay desde han está"""
    ),
    conjunctions=words("y e o u"),
    abbreviations=words(
        """sr sra sres srs srta dr dra dres prof profa lic ing dña ud uds vd vds ee fig figs pág págs pp núm vol aprox
        ej p.ej cf cfr vs av avda sto sta excmo ilmo tel dpto op"""
    ),
    final_abbreviations=words("etc al uu ee.uu cía ltda art cap p ed eds cit ibíd spp sp"),
    has_clitics=True,
    inflections={
        "VERB": endings(f"{_REGULAR_VERBS} o>ar e>er e>ir ido>er ido>ir ándo>ar iéndo>er iéndo>ir ár>ar ér>er ír>ir"),
        "NOUN": endings(_PLURALS),
        "ADJ": endings(
            f"as>o a>o oras>or ora>or esas>és esa>és anas>án ana>án onas>ón ona>ón olas>ol ola>ol {_PLURALS}"
        ),
    },
    regular={
        "NOUN": endings(_REGULAR),
        "ADJ": endings(f"istas>ista ista>ista colas>cola cola>cola oras>or ora>or as>o a>o {_REGULAR}"),
        "VERB": endings(_REGULAR_VERBS),
    },
    irregular={("del", "ADP"): "de", ("al", "ADP"): "a"}
    | {(form, "DET"): "el" for form in words("el la los las lo")}
    | {(form, "DET"): "uno" for form in words("un una unos unas")},
    accents={"A": "Á", "E": "É", "I": "Í", "O": "Ó", "U": "Ú"},
    telling_endings=endings(
        """>s >es s> es> o>a a>o os>as as>os o>as a>os os>a as>o >a >mente o>amente os>amente s>mente es>mente >r >n
        o>ar o>er o>ir e>ar e>ir a>ó e>ió s>r n>r >ba >ndo a>ado o>ado do>r da>r dos>r das>r >se o>idad >idad o>ísimo"""
    ),
    telling_beginnings=endings(">in"),
)
