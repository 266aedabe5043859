import pytest
from lxml import etree

from lsp_core import InputError, read_termbase
from tests.text.formats.small_files import entity_bomb, write_workbook

ENGLISH, SPANISH = ["interest rate", "NA", "null"], ["tasa de interés", "None"]
SKOS, XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
RDF = f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}" xmlns:x="{XL}">'
BILINGUAL = {
    "columns.csv": "Glossary;\n\nEnglish;Español\ninterest rate;tasa de interés\nNA;\nnull;None\n",
    "codes.tsv": "id\ten-GB\tTerm (es)\n1\tinterest rate\ttasa de interés\n2\tNA\tNone\n3\tnull\t\n",
    "unicode-text.txt": "EN\tES\ninterest rate\ttasa de interés\nNA\tNone\nnull\t\n",
    "iate.csv": "E_ID|L_CODE|T_TERM\n1|en|interest rate\n1|es|tasa de interés\n2|en|NA\n2|en|null\n2|es|None\n",
    "two.tbx": """<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd"><martif><text><body><termEntry>
        <langSet xml:lang="EN-gb"><tig><term><hi>interest</hi>
        rate</term></tig><ntig><termGrp><term>NA</term></termGrp></ntig><tig><term>null</term></tig></langSet>
        <langSet xml:lang="es"><tig><term>tasa de interés</term></tig><tig><term>None</term></tig></langSet>
        </termEntry></body></text></martif>""",
    "three.xml": """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
        <langSec xml:lang="en"><termSec><term>interest rate</term></termSec><termSec><term>NA</term></termSec></langSec>
        <langSec xml:lang="es"><termSec><term>tasa de interés</term></termSec></langSec></conceptEntry><conceptEntry>
        <langSec xml:lang="en"><termSec><term>null</term></termSec><termSec><term>NA</term></termSec></langSec>
        <langSec xml:lang="es"><termSec><term>None</term></termSec></langSec></conceptEntry></body></text></tbx>""",
    "thesaurus.rdf": f"""<!DOCTYPE rdf:RDF [<!ENTITY ex "http://example.org/">]>{RDF}
        <s:ConceptScheme rdf:about="&ex;all"><s:prefLabel xml:lang="en">Thesaurus</s:prefLabel></s:ConceptScheme>
        <s:Concept rdf:about="&ex;1" xml:lang="en"><s:prefLabel>interest rate</s:prefLabel><s:altLabel>NA</s:altLabel>
        <s:hiddenLabel>intrest</s:hiddenLabel><s:prefLabel xml:lang="es">tasa de interés</s:prefLabel>
        <x:altLabel rdf:resource="&ex;a"/>
        <x:altLabel><x:Label><x:literalForm>null</x:literalForm></x:Label></x:altLabel>
        </s:Concept><rdf:Description rdf:about="&ex;a"><x:literalForm xml:lang="es">None</x:literalForm>
        </rdf:Description></rdf:RDF>""",
    "thesaurus.ttl": f'''@prefix s: <{SKOS}> . @prefix x: <{XL}> .
        <c> s:prefLabel "interest rate"@en, """tasa de interés"""@es ; s:altLabel "NA"@en ; s:definition "No"@en ;
        x:hiddenLabel [ x:literalForm "intrest"@en ] ; x:altLabel [ x:literalForm "null"@en, "None"@es ] .''',
    "thesaurus.nt": "".join(
        f'<http://example.org/1> <{XL}literalForm> "{term}"@{lang} .\n'
        for lang, terms in {"en": ENGLISH, "es": ["tasa de inter\\u00E9s", "None"]}.items()
        for term in terms
    ),
}


@pytest.fixture
def save(tmp_path):
    def save(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", BILINGUAL)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_language_of_each_format(save, name, encoding):
    path = save(name, BILINGUAL[name], encoding)
    assert read_termbase(path, "en") == ENGLISH
    assert read_termbase(path, "es-MX") == SPANISH
    assert sorted(read_termbase(path)) == sorted(ENGLISH + SPANISH)
    with pytest.raises(InputError, match="no terms in 'ar'; set lang to one of en, es"):
        read_termbase(path, "ar")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", " interest  rate\r\n\r\nNA\r\nnull\r\nNA"),
        ("list.CSV", "interest rate\nNA\nnull\n"),
        ("list.csv", "1,interest rate\n2,NA\n3,null\n"),
        ("list.csv", "Terms\n\nTERM;Note\ninterest rate;a, b\n;\nNA;\nnull;\n"),
        ("list.csv", "term,status\ninterest rate,accepted\nthe,rejected\nNA,\nnull,\n"),
        ("list.json", '["interest rate", {"term": "NA"}, {"term": "the", "status": "rejected"}, "null"]'),
    ],
)
def test_lists_of_no_stated_language(save, name, content):
    assert read_termbase(save(name, content), "en") == ENGLISH


def test_a_word_far_down_a_list_is_no_header(save):
    words = ["loan", "bond", "rate, real", "bank", "term", "yield"]
    assert read_termbase(save("list.csv", "\n".join(words))) == words


@pytest.mark.parametrize("words", ["loan term yield", "Loan Maturity Term Yield", "server router firewall IT cloud"])
def test_nor_is_one_among_the_first_entries(save, words):
    assert read_termbase(save("list.csv", words.replace(" ", "\n")), "en") == words.split()


def test_columns_of_language_codes_do_not_make_a_header_of_a_row(save):
    assert read_termbase(save("m.csv", "term,status,lang,target_lang\nloan,accepted,en,es\n"), "en") == ["loan"]


def test_definitions_and_contexts_are_not_terms(save):
    content = "English (term),English (definition),English (context),Spanish (Mexico)\nloan,money lent,A loan.,crédito"
    assert read_termbase(save("t.csv", content)) == ["loan", "crédito"]


def test_a_sheet_that_goes_on_without_its_header_is_named(tmp_path):
    path = write_workbook(tmp_path / "t.xlsx", [["English", "Spanish"], ["loan", "crédito"]], [["bond", "bono"]])
    with pytest.raises(InputError, match="begins with 'bond, bono'"):
        read_termbase(path, "en")


def test_rdf_is_read_in_the_encoding_that_it_declares(save):
    concept = '<s:Concept rdf:about="http://example.org/1"><s:prefLabel>cœur</s:prefLabel></s:Concept>'
    content = f'<?xml version="1.0" encoding="ISO-8859-15"?>{RDF}{concept}</rdf:RDF>'
    assert read_termbase(save("t.rdf", content, "iso-8859-15")) == ["cœur"]


def test_a_workbook(tmp_path):
    sheet = [["Glossary"], [], ["Término", "Nota"], *([term, "x"] for term in SPANISH)]
    assert read_termbase(write_workbook(tmp_path / "t.xlsx", [["Read me"]], sheet), "es") == SPANISH


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "loan,préstamo\nbond,bono\n", "no column is headed 'term'"),
        ("t.tbx", "<martif><termEntry>", "damaged"),
        ("t.tbx", "", "damaged"),
        ("t.xml", "<html/>", "neither TBX nor SKOS"),
        ("t.ttl", "<a> <b>", "damaged"),
        ("t.ttl", "<a> <b> <c> .", "no skos:prefLabel"),
        ("t.json", "{}", "not a JSON list"),
        ("t.sdltb", "", "a termbase is one of"),
    ],
)
def test_what_cannot_be_read_is_named(save, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_termbase(save(name, content))


@pytest.mark.parametrize(
    ("root", "body"),
    [
        ("martif", "<martif><termEntry><langSet><term>&e9;</term></langSet></termEntry></martif>"),
        ("rdf:RDF", f"{RDF}<s:Concept><s:prefLabel>&e9;</s:prefLabel></s:Concept></rdf:RDF>"),
    ],
)
def test_entities_are_refused(save, root, body):
    external = f'<!DOCTYPE {root} [<!ENTITY e9 SYSTEM "{save("other.txt", "private").as_uri()}">]>'
    for prolog in (entity_bomb(root), external, f'<!DOCTYPE {root} [<!ENTITY e9 "{"x" * 1000}">]>'):
        with pytest.raises(InputError, match="entities"):
            read_termbase(save("t.xml", prolog + body))


def all_texts(path, name):
    return {" ".join(element.text.split()) for element in etree.parse(path).iter(name)}


def test_a_real_tbx_3_termbase_loads_whole(formats):
    path = formats / "astronomy-v3-dca.tbx"
    assert set(read_termbase(path)) == all_texts(path, "{*}term")
    assert read_termbase(path, "en")[:2] == ["open cluster", "galactic cluster"]


def test_gemet_loads_whole(real_data):
    (path,) = real_data.glob("geonetwork/util-gemet/*/thesauri/gemet-en.rdf")
    assert set(read_termbase(path, "en")) == all_texts(path, "{*}prefLabel")
