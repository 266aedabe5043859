"""Run `lsp` in this process, or in one of its own."""

import os
import subprocess
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple
from unittest.mock import patch

import pytest

from lsp_core import cli

PATIENCE = 300  # seconds; only a hang takes this long


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments):
    """`lsp ARGUMENTS`, without its lasting changes to the process."""
    with (
        patch.object(sys, "argv", ["lsp", *map(str, arguments)]),
        patch.object(cli, "_tune_process"),
        patch.object(cli, "signal"),
        warnings.catch_warnings(),
        redirect_stdout(StringIO()) as out,
        redirect_stderr(StringIO()) as err,
        pytest.raises(SystemExit) as ended,
    ):
        cli.main()
    return Outcome(ended.value.code or 0, out.getvalue(), err.getvalue())


def succeed(*arguments):
    outcome = run(*arguments)
    assert outcome.code == 0, outcome.err
    return outcome


def start(*arguments, before="", env=None, **options):
    """`lsp ARGUMENTS` as a process, after the Python code `before`."""
    command = [sys.executable, "-c", f"{before}\nfrom lsp_core.cli import main\nmain()", *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen(command, env=os.environ | (env or {}), **options)
