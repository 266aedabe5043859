"""A real browser that records what it asks of other machines, and a real JupyterLab for it to drive."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120  # seconds; a busy machine starts a kernel slowly
LAB_OPTIONS = [
    "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]  # fmt: skip
QUIET_PAGE = {"buildCheck": False, "disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}


@contextmanager
def browser_page(chromium, **options):
    """A page, and the list of its requests that would have left the machine. Those are stopped."""
    outside = []

    def stop(route):
        outside.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(**options)
        page.route(lambda url: not url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")), stop)
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 250)
        yield page, outside


@contextmanager
def jupyter_lab(folder):
    """The address of a JupyterLab that serves `folder`, and keeps its own settings there."""
    token, home = secrets.token_hex(), folder / ".jupyter"
    settings = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "RUNTIME", "DATA")}
    (home / "CONFIG" / "labconfig").mkdir(parents=True)
    (home / "CONFIG" / "labconfig" / "page_config.json").write_text(json.dumps(QUIET_PAGE))
    command = [sys.executable, "-m", "jupyterlab", *LAB_OPTIONS]
    environment = os.environ | settings | {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(home / "ipython")}
    with (
        (folder / "lab.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            described = wait_for(lambda: "".join(file.read_text() for file in home.glob("RUNTIME/jpserver-*.json")))
            port = json.loads(described)["port"]
            yield f"http://127.0.0.1:{port}/lab/tree/NOTEBOOK?reset&token={token}"
        finally:
            server.terminate()


def wait_for(found):
    for _ in range(PATIENCE * 10):
        if result := found():
            return result
        time.sleep(0.1)
    raise TimeoutError


def run_notebook(page, address, path, *cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)
    page.goto(address.replace("NOTEBOOK", path.name))
    run_all(page)


def run_all(page):
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.status === "idle" && kernel.connectionStatus === "connected";
        }"""
    )
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
