"""Fixtures for what a fresh clone may lack: each skips its test, with the reason."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


def folder_from(variable, holds):
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to a folder with {holds}")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def real_data():
    return folder_from("LSP_DATA", "the public data sets")


@pytest.fixture(scope="session")
def treebanks():
    return folder_from("LSP_TREEBANKS", "the Universal Dependencies treebanks")


@pytest.fixture(scope="session")
def formats():
    return folder_from("LSP_FORMATS", "the TBX-Basic DTD and a TBX 3 termbase")


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or pytest.skip("install chromium to run the browser tests")


@pytest.fixture(scope="session")
def libreoffice():
    return shutil.which("soffice") or pytest.skip("install LibreOffice to run the tests on its files")
