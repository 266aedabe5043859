"""`python -m benchmarks [NAME...]`: run the benchmarks, print and save their tables, and record the machine."""

import argparse
import os
import platform
import re
from datetime import date
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pandas as pd
import psutil

from lsp_core.storage import atomic_write

HERE = Path(__file__).parent
RESULTS = HERE / "results"
PACKAGES = ("lsp-core", "numpy", "pandas", "scipy", "scikit-learn", "spacy", "yake", "fasttext-wheel", "pyfim")


def benchmark_names() -> list[str]:
    """The modules that define `run`, found without importing them and their peers."""
    modules = sorted(HERE.glob("*.py"))
    return [path.stem for path in modules if re.search(r"^def run\(", path.read_text(encoding="utf-8"), re.MULTILINE)]


def machine() -> dict[str, object]:
    """What a time depends on. The machine's name and paths are left out."""
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return {
        "date": date.today().isoformat(),
        "processor": named[1] if named else platform.processor() or platform.machine(),
        "cores": len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30),
        "system": platform.system(),
        "python": platform.python_version(),
        "packages": "; ".join(filter(None, map(_installed, PACKAGES))),
    }


def _installed(package: str) -> str | None:
    try:
        return f"{package} {version(package)}"
    except PackageNotFoundError:
        return None


def save(name: str, table: pd.DataFrame, folder: Path = RESULTS) -> None:
    """Write a benchmark's table, and its row of `machine.csv`."""
    record = folder / "machine.csv"
    rows = pd.read_csv(record, dtype=str).to_dict("records") if record.exists() else []
    machines = pd.DataFrame([*rows, {"benchmark": name, **machine()}]).drop_duplicates("benchmark", keep="last")
    for path, frame in {folder / f"{name}.csv": table, record: machines.sort_values("benchmark")}.items():
        with atomic_write(path) as file:
            frame.to_csv(file, index=any(frame.index.names), lineterminator="\n")


def main() -> None:
    known = benchmark_names()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Run all the benchmarks, or some.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from: {', '.join(known)}")
    for name in names:
        print(f"\n{name}", flush=True)
        table = import_module(f"benchmarks.{name}").run()
        save(name, table)
        print(table.to_string(index=any(table.index.names)))


if __name__ == "__main__":
    main()
