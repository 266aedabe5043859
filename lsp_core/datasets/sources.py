"""Where each public data set comes from, on what terms, and how its pinned files reach this machine."""

import hashlib
import os
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from lsp_core.errors import InputError
from lsp_core.progress import progress

BASE_URL = "https://raw.githubusercontent.com/"


@dataclass(frozen=True)
class Source:
    """A GitHub repository that holds public data. `checksums.txt` pins its commit and files."""

    repository: str
    makers: str
    terms: str

    @property
    def address(self) -> str:
        return f"https://github.com/{self.repository}"

    def files(self, pattern: str) -> list[Path]:
        """The pinned files whose path in the repository fits a glob, in order of path, each checked."""
        wanted = [path for path in checksums() if fnmatchcase(path, f"{self.repository}/{'?' * 40}/{pattern}")]
        local = {path: _local_copy(path) for path in wanted}
        missing = [path for path, copy in local.items() if copy is None]
        if missing:
            print(f"Downloading from {self.address}, by {self.makers}. Terms of use: {self.terms}.", file=sys.stderr)
            for path in progress(missing, "Downloading", unit="file"):
                _download(path)
        return [copy or cache_folder() / path for path, copy in local.items()]

    def file(self, path: str) -> Path:
        """One pinned file."""
        (found,) = self.files(path)
        return found


NOT_STATED = "none stated"
TRIMESTRE = Source("anapizana/trimestre_economico", "M. Enss and M. Toral", NOT_STATED)
ECONOCRAWLER = Source("diegous/econocrawler", "the econocrawler project", NOT_STATED)
THESES = Source("IsaacIsaias/NLP-clasificador-tesis", "I. I. López López and others (Somos NLP 2022)", NOT_STATED)
PRESS = Source("percepcioneseconomicas/publicaciones", "G. Acuña (2021)", NOT_STATED)
CLARA_MED = Source("lcampillos/CLARA-MeD", "Campillos-Llanos et al. (2022)", "research and education")
COCHRANE = Source(
    "AshOlogn/Paragraph-level-Simplification-of-Medical-Texts",
    "Devaraj et al. (2021)",
    "CC BY 4.0 by the repository; the texts are Cochrane's",
)
ARABTERM = Source("forzagreen/arabterm", "Arabterm (ALECSO)", NOT_STATED)
UNBIS = Source("ClementSicard/un-unbis-thesaurus-scraper", "the United Nations (UNBIS Thesaurus)", NOT_STATED)
GEMET = Source(
    "geonetwork/util-gemet",
    "the European Environment Agency (GEMET)",
    "see http://www.eionet.europa.eu/gemet/about?langcode=en",
)
SAUDI_NEWS = Source("inparallel/SaudiNewsNet", "M. Alhagri (2015)", "CC BY-NC-SA 4.0; for research only")
ACTER = Source("AylaRT/ACTER", "A. Rigouts Terryn, V. Hoste and E. Lefever (ACTER 1.5)", "CC BY-NC-SA 4.0")
GENIA = Source("ziqizhang/jate", "the GENIA Project", "annotations CC BY 3.0; the abstracts are PubMed's")


@cache
def checksums() -> dict[str, str]:
    """The SHA-256 of each pinned file, by `owner/repository/commit/path`."""
    lines = Path(__file__).with_name("checksums.txt").read_text(encoding="utf-8").splitlines()
    return {path: digest for digest, path in map(str.split, lines)}


def cache_folder() -> Path:
    """The folder that downloads go to. Deleting it loses nothing else."""
    import pooch

    return Path(pooch.os_cache("lsp-core")) / "data"


def _local_copy(path: str) -> Path | None:
    if folder := os.environ.get("LSP_DATA"):
        root = Path(folder).expanduser()
        if not root.is_dir():
            raise InputError(f"LSP_DATA names {folder}, which is not a folder; correct it, or unset it to download.")
        if (root / path).is_file():
            if not _is_intact(root, path):
                raise InputError(f"{root / path} is not the pinned file: its checksum differs. Replace or remove it.")
            return root / path
    cached = cache_folder() / path
    return cached if cached.is_file() and _is_intact(cache_folder(), path) else None


def _is_intact(root: Path, path: str) -> bool:
    return hashlib.sha256((root / path).read_bytes()).hexdigest() == checksums()[path]


def _download(path: str) -> None:
    import pooch

    url, target, logger = BASE_URL + path, cache_folder() / path, pooch.get_logger()
    way_out = f"Try again later, or save it as {path} under a folder and set LSP_DATA to that folder."
    level = logger.level
    logger.setLevel("WARNING")  # pooch would log a line for each of ACTER's hundreds of files
    try:
        pooch.retrieve(url, checksums()[path], fname=target.name, path=target.parent)
    except OSError as error:
        raise InputError(f"Cannot download {url} into {cache_folder()} ({type(error).__name__}). {way_out}") from error
    except ValueError as error:
        raise InputError(f"What came from {url} has the wrong checksum and was discarded. {way_out}") from error
    finally:
        logger.setLevel(level)
