"""One progress bar for terminals and notebooks, shown only when the work turns out to be long."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")

SECONDS_BEFORE_SHOWN = 2.0


def progress(items: Iterable[Item], description: str, *, unit: str, total: int | None = None) -> Iterable[Item]:
    """`items`, with a bar on standard error where a person is watching."""
    if "multiprocessing" in sys.modules and sys.modules["multiprocessing"].parent_process():
        return items  # the parent draws the bar
    if not ("ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())):
        return items
    from tqdm import tqdm

    # The text bar also draws in JupyterLab, and leaves no widget state in a saved notebook.
    return tqdm(items, description, total, leave=False, unit=unit, delay=SECONDS_BEFORE_SHOWN)
