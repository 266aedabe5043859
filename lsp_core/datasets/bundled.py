"""The sample texts that ship with the package. They are model-written, for demonstration and teaching."""

from pathlib import Path

import pandas as pd

from lsp_core.datasets.sentences import COLUMNS, GENERAL, SPECIALIZED, split_passages
from lsp_core.errors import check_choice
from lsp_core.text.annotation import annotate
from lsp_core.text.corpus import Corpus

SAMPLES = Path(__file__).parent / "samples"
LABELS = {"specialized": SPECIALIZED, "general": GENERAL}


def sample_folder(lang: str) -> Path:
    """The folder of a language's sample texts. It holds the folders ``specialized`` and ``general``."""
    check_choice("lang", lang, sorted(path.name for path in SAMPLES.iterdir() if path.is_dir()))
    return SAMPLES / lang


def load_sample(lang: str, register: str | None = None) -> Corpus:
    """A language's sample texts as a corpus: all of them, or only the ``"specialized"`` or ``"general"`` ones.

    The subjects are the environment (ar), heart failure (en), economics (es) and wind energy (fr). A document's name
    starts with its register, as in ``specialized/cuenta-corriente.txt``.
    """
    texts = _sample_texts(lang, register)
    return annotate(list(texts.values()), lang, names=list(texts))


def load_sample_sentences(lang: str) -> pd.DataFrame:
    """Every sentence of a language's samples, in the order of `load_sample`: text, label (SPE or GEN), document."""
    passages = [(text, LABELS[name.partition("/")[0]], name) for name, text in _sample_texts(lang, None).items()]
    return pd.DataFrame(split_passages(passages, lang), columns=COLUMNS)


def _sample_texts(lang: str, register: str | None) -> dict[str, str]:
    if register is not None:
        check_choice("register", register, LABELS)
    folder = sample_folder(lang)
    names = sorted(path.relative_to(folder).as_posix() for path in folder.glob(f"{register or '*'}/*.txt"))
    return {name: (folder / name).read_text(encoding="utf-8") for name in names}
