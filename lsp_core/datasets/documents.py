"""The public corpora for term extraction, each as (name, text) pairs."""

import json
import re
import zipfile

import pandas as pd

from lsp_core.datasets.sources import ACTER, ARABTERM, GENIA, SAUDI_NEWS

Documents = list[tuple[str, str]]

# A synonym follows the definition's last full stop, with no space, and then the note "the Arabic synonym".
_SYNONYM_NOTE = re.compile(r"(?:(?<=\.)[^.]*)?\(المرادف العربي\)$")

# The environment, for the environment, environmental, pollution, pollutants, climate, waste, refuse, emissions,
# warming, desertification, wildlife, reserves, recycling, renewable, solar energy, carbon, sewage, groundwater.
ENVIRONMENT_KEYWORDS = (
    "البيئة", "للبيئة", "بيئي", "تلوث", "ملوثات", "المناخ", "نفايات", "مخلفات", "انبعاث", "الاحتباس", "التصحر",
    "الحياة الفطرية", "المحميات", "التدوير", "المتجددة", "الطاقة الشمسية", "الكربون", "الصرف الصحي", "الجوفية",
)  # fmt: skip
LEAST_KEYWORD_HITS = 3


def acter(lang: str, domain: str) -> Documents:
    """The annotated texts of one domain, or with `domain="all"` every text, annotated or not."""
    pattern = f"{lang}/*.txt" if domain == "all" else f"{lang}/{domain}/annotated/texts/*.txt"
    return [(path.stem, path.read_text(encoding="utf-8")) for path in ACTER.files(pattern)]


def genia() -> Documents:
    """The abstracts. Each file's first line is the title, which the second repeats: it is kept once."""
    with zipfile.ZipFile(GENIA.file("*/corpus.zip")) as archive:
        texts = {name.removeprefix("files/").removesuffix(".txt"): archive.read(name) for name in archive.namelist()}
    return [(name, texts[name].decode().splitlines()[1]) for name in sorted(texts)]


def definitions(dictionary: str) -> Documents:
    """The distinct definitions of one of Arabterm's dictionaries."""
    entries = pd.read_csv(ARABTERM.file(f"data/{dictionary}.csv"), dtype=str).dropna(subset="description")
    entries["text"] = entries["description"].map(without_synonym)
    return list(entries.drop_duplicates("text")[["id", "text"]].itertuples(index=False, name=None))


def without_synonym(definition: str) -> str:
    """A definition less the synonym glued to its end, whose note would be the corpus's commonest word pair."""
    return _SYNONYM_NOTE.sub("", definition).strip()


def news() -> Documents:
    """The bodies of SaudiNewsNet's articles, less the empty and the repeated, named by day and place in the day."""
    names: dict[str, str] = {}
    for path in SAUDI_NEWS.files("dataset/*.zip"):
        with zipfile.ZipFile(path) as archive:
            for number, article in enumerate(json.loads(archive.read(f"{path.stem}.json"))):
                names.setdefault(article["content"].strip(), f"{path.stem}-{number:04}")
    return [(name, text) for text, name in names.items() if text]


def environment_news() -> Documents:
    """The articles that the keyword rule selects."""
    return [(name, text) for name, text in news() if is_on_environment(text)]


def is_on_environment(text: str) -> bool:
    """Whether the keywords, as substrings, occur at least `LEAST_KEYWORD_HITS` times in all."""
    return sum(map(text.count, ENVIRONMENT_KEYWORDS)) >= LEAST_KEYWORD_HITS
