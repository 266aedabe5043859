"""Downloads, against a server on the loopback interface."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lsp_core import InputError, datasets
from lsp_core.datasets import sources

DOMAIN = f"AylaRT/ACTER/{'0' * 40}/en/wind"
FIRST, SECOND = (f"{DOMAIN}/annotated/texts/wind_en_0{number}.txt" for number in (1, 2))
GOLD = f"{DOMAIN}/annotated/annotations/wind_en_terms_nes.tsv"
FILES = {
    FIRST: b"The rotor turns.\n",
    SECOND: "Blades bend 3°.\n".encode(),
    f"{DOMAIN}/unannotated_texts/wind_en_03.txt": b"Towers sway.\n",
    GOLD: b'rotor\tSpecific_Term\nnan\tOOD_Term\n"v" mast\tCommon_Term\nrotor\tCommon_Term\n',
}
WIND = {"name": ["wind_en_01", "wind_en_02"], "text": ["The rotor turns.\n", "Blades bend 3°.\n"]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path[1:])
        content = self.server.files.get(self.path[1:])
        if content is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: self.server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.cut_at = dict(FILES), [], None
        pinned = {path: hashlib.sha256(content).hexdigest() for path, content in FILES.items()}
        monkeypatch.setattr(sources, "BASE_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(sources, "checksums", lambda: pinned)
        monkeypatch.setattr(sources, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("LSP_DATA", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def files_under(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def load_wind():
    return datasets.load_documents("acter-en-wind").to_dict("list")


def set_data_folder(folder, monkeypatch, content):
    (folder / FIRST).parent.mkdir(parents=True)
    (folder / FIRST).write_bytes(content)
    monkeypatch.setenv("LSP_DATA", str(folder))


def test_only_the_files_needed_are_downloaded_and_only_once(server, tmp_path):
    assert load_wind() == load_wind() == WIND
    assert server.asked == [FIRST, SECOND]
    assert files_under(tmp_path / "cache") == {FIRST: FILES[FIRST], SECOND: FILES[SECOND]}


def test_source_and_terms_are_shown_on_download_only(server, capsys):
    load_wind()
    (notice,) = capsys.readouterr().err.splitlines()
    assert all(part in notice for part in ("github.com/AylaRT/ACTER", "Rigouts Terryn", "CC BY-NC-SA 4.0"))
    load_wind()
    assert capsys.readouterr() == ("", "")


def test_gold_terms_are_read_as_plain_text(server):
    assert datasets.load_terms("acter-en-wind") == ["rotor", "nan", '"v" mast']


@pytest.mark.parametrize(
    ("content", "cut_at", "message"),
    [(b"Something else.", None, "wrong checksum"), (None, None, "Cannot download"), (FILES[FIRST], 4, "LSP_DATA")],
)
def test_a_failed_download_leaves_nothing_and_can_be_tried_again(server, tmp_path, content, cut_at, message):
    server.files[FIRST], server.cut_at = content, cut_at
    with pytest.raises(InputError, match=message):
        load_wind()
    assert files_under(tmp_path / "cache") == {}
    server.files, server.cut_at = FILES, None
    assert load_wind() == WIND


def test_a_damaged_cached_file_is_downloaded_again(server, tmp_path):
    load_wind()
    (tmp_path / "cache" / SECOND).write_bytes(b"Bla")
    assert load_wind() == WIND
    assert server.asked == [FIRST, SECOND, SECOND]


def test_the_data_folder_is_read_first_and_never_written(server, tmp_path, monkeypatch):
    set_data_folder(tmp_path / "data", monkeypatch, FILES[FIRST])
    assert load_wind() == WIND
    assert server.asked == [SECOND]
    assert files_under(tmp_path / "data") == {FIRST: FILES[FIRST]}


def test_a_changed_file_in_the_data_folder_is_named_and_kept(server, tmp_path, monkeypatch):
    set_data_folder(tmp_path / "data", monkeypatch, b"Edited.")
    with pytest.raises(InputError, match=r"wind_en_01\.txt is not the pinned file"):
        load_wind()
    assert files_under(tmp_path / "data") == {FIRST: b"Edited."}


def test_a_mistyped_data_folder_starts_no_download(server, tmp_path, monkeypatch):
    monkeypatch.setenv("LSP_DATA", str(tmp_path / "dta"))
    with pytest.raises(InputError, match="dta, which is not a folder"):
        load_wind()
    assert server.asked == []


def test_write_documents_can_be_repeated_but_replaces_nothing(server, tmp_path):
    folder = tmp_path / "new" / "wind"
    first, second = datasets.write_documents("acter-en-wind", folder)
    assert datasets.write_documents("acter-en-wind", folder) == [first, second]
    assert files_under(folder) == {"wind_en_01.txt": FILES[FIRST], "wind_en_02.txt": FILES[SECOND]}
    first.unlink()
    second.write_bytes(b"My notes.")
    with pytest.raises(InputError, match=r"wind_en_02\.txt already exists"):
        datasets.write_documents("acter-en-wind", folder)
    assert files_under(folder) == {"wind_en_02.txt": b"My notes."}
    with pytest.raises(InputError, match="Cannot write into"):
        datasets.write_documents("acter-en-wind", second)
