"""environment.yml and pyproject.toml ask for the same versions."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
*CONDA, PIP = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))["dependencies"]


def test_conda_installs_the_library_and_jupyterlab_within_the_same_bounds():
    lab = [name for name in PROJECT["optional-dependencies"]["book"] if name.startswith(("anywidget", "jupyterlab"))]
    left_to_pip = {name for name in PROJECT["dependencies"] if name.startswith("typer")}
    expected = {f"python{PROJECT['requires-python']}", "pip", *PROJECT["dependencies"], *lab}
    assert {name.replace("msgpack-python", "msgpack") for name in CONDA} == expected - left_to_pip


def test_pip_installs_the_project_itself():
    assert PIP == {"pip": ["-e ."]}
