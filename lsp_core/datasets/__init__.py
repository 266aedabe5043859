"""Bundled sample texts, and public data sets that are downloaded on first use.

A public set is read from the folder that the environment variable ``LSP_DATA`` names, if it is there, and otherwise
downloaded once into the user's cache. `describe` lists the sets with their sources and terms of use.
"""

from lsp_core.datasets.bundled import load_sample, load_sample_sentences, sample_folder
from lsp_core.datasets.catalog import (
    describe,
    load_dictionary,
    load_documents,
    load_sentences,
    load_terms,
    write_documents,
)

__all__ = [
    "describe",
    "load_dictionary",
    "load_documents",
    "load_sample",
    "load_sample_sentences",
    "load_sentences",
    "load_terms",
    "sample_folder",
    "write_documents",
]
