"""How `lsp terms --top 10000` grows from a tenth of the Arabic news to all of it, on one core and on two."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks import peers
from benchmarks.timing import time_process


def run(name: str = "news-ar") -> pd.DataFrame:
    whole = peers.corpus_folder(name)
    rows = []
    with TemporaryDirectory() as tenth:
        for path in sorted(whole.glob("*.txt"))[::10]:
            shutil.copy(path, tenth)
        for part, folder in {"tenth": Path(tenth), "all": whole}.items():
            words = sum(len(path.read_text(encoding="utf-8").split()) for path in folder.glob("*.txt"))
            timings = {
                jobs: time_process(peers.lsp_command("terms", folder, "--top", "10000", "--jobs", str(jobs)))
                for jobs in (1, 2)
            }
            for jobs, timing in timings.items():
                speed_up, same = timings[1].seconds / timing.seconds, timing.result == timings[1].result
                rows.append({"part": part, "words": words, "jobs": jobs, **timing.row()})
                rows[-1] |= {"speed-up": round(speed_up, 2), "same table": same}
    table = pd.DataFrame(rows)
    on_a_tenth = table.groupby("jobs")["seconds"].transform("first")
    return table.assign(**{"times a tenth": (table["seconds"] / on_a_tenth).round(2)})
