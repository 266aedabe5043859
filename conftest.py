"""Settings shared by the tests and the notebooks. Under LSP_NO_SKIPS, which CI sets, a skip is a failure."""

import os
from pathlib import Path

import pytest

STUDIES = Path(__file__).parent / "notebooks" / "studies"

# Kernels inherit this. A progress bar shows only on a slow machine, and nbval would take it for a changed output.
os.environ["TQDM_DISABLE"] = "1"


def pytest_collection_modifyitems(items):
    if not os.environ.get("LSP_DATA"):
        for item in items:
            if STUDIES in item.path.parents:
                item.add_marker(pytest.mark.skip(reason="set LSP_DATA to a folder with the public data sets"))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("LSP_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nLSP_NO_SKIPS is set, so the skipped tests fail this run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
