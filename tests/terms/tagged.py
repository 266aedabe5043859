"""Small corpora whose tags are written out, so that no test of a review depends on a tagger."""

from lsp_core.text.conllu import parse_conllu

TAGS = {
    "DET": "the a every el la", "ADP": "of in with on de", "AUX": "is are", "PRON": "it we", "CCONJ": "and",
    "VERB": "depends depend depended turn rises raises measured leaves/", "PUNCT": ". , ( ) ;", "NUM": "3 12 2020",
    "ADJ": "offshore main acute atrial large common high",
}  # fmt: skip
LEMMAS = {"depends": "depend", "depended": "depend", "leaves/": "leave", "leaves": "leaf", "rises": "rise"}

WIND = [
    [
        "Wind turbines",
        "A wind turbine is a machine with a rotor and three blades on the tower of a farm .",
        "The offshore wind turbine depends on the rotor blade .",
        "The tip speed ratio ( TSR ) rises .",
    ],
    ["Wind turbines depend on the wind .", "The TSR is high .", "We measured the rotor blades of a windmill ."],
]


def word_line(number, word):
    tag = next((tag for tag, words in TAGS.items() if word.lower() in words.split()), "NOUN")
    plain = word.lower().removesuffix("s") if tag == "NOUN" and word.islower() else word.lower()
    return f"{number}\t{word.removesuffix('/')}\t{LEMMAS.get(word, plain)}\t{tag}" + "\t_" * 6


def tagged(documents, lang="en", names=None):
    """A corpus of documents that are lists of sentences. Unlisted words are nouns, and lose a final s as lemmas."""
    files = [
        "\n\n".join("\n".join(word_line(*pair) for pair in enumerate(sentence.split(" "), 1)) for sentence in document)
        for document in documents
    ]
    return parse_conllu(list(zip(names or [f"text-{n}" for n in range(len(files))], files, strict=True)), lang)


def row(table, term):
    (found,) = table[table["term"] == term].to_dict("records")
    return found
