import sys

import pandas as pd
import pytest

from benchmarks.__main__ import benchmark_names, save
from benchmarks.timing import time_function, time_process


def test_only_modules_with_a_run_function_are_benchmarks():
    assert "term_quality" in benchmark_names()
    assert not {"timing", "peers", "__main__"} & set(benchmark_names())


def test_a_rerun_replaces_its_table_and_its_machine(tmp_path):
    for name, score in (("b", 1), ("a", 2), ("b", 3)):
        save(name, pd.DataFrame({"score": [score]}), tmp_path)
    assert (tmp_path / "b.csv").read_text() == "score\n3\n"
    assert list(pd.read_csv(tmp_path / "machine.csv")["benchmark"]) == ["a", "b"]


def test_the_memory_of_a_process_includes_its_children():
    child = "import time; held = b'x' * 10**8; time.sleep(1.5)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}]); print('done')"
    timing = time_process([sys.executable, "-c", parent])
    assert timing.result == "done\n"
    assert 100 < timing.peak_mb < 200


def test_a_failure_is_not_timed():
    with pytest.raises(RuntimeError, match="no such file"):
        time_process([sys.executable, "-c", "raise SystemExit('no such file')"])
    with pytest.raises(ZeroDivisionError):
        time_function(lambda: 1 / 0)
