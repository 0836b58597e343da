"""`tablee adventure`, against a server of its own."""

import json
import subprocess
from urllib.request import Request, urlopen
from zipfile import ZipFile

from support.process import TABLEE, ServerProcess


def test_a_folder_goes_in_a_zip_comes_out_and_a_damaged_one_is_one_line(tmp_path):
    (tmp_path / "coffre" / "Lieux").mkdir(parents=True)
    (tmp_path / "coffre" / "Lieux" / "Le gué.md").write_text("Un passeur.\n\n\n", "utf-8")
    with ServerProcess(tmp_path) as server:
        headers = {"authorization": f"Bearer {server.admin_key}"}
        body = b'{"name": "Ce soir", "game": "free"}'
        with urlopen(Request(f"{server.url}/api/campaigns", body, headers)) as answer:
            link = f"{server.url}/#token={json.load(answer)['token']}"

        def run(*arguments):
            command = [*TABLEE, "adventure", *arguments, "--link", link]
            return subprocess.run(
                command, cwd=tmp_path, capture_output=True, text=True, check=False
            )

        assert json.loads(run("import", "coffre", "--json").stdout)["added"] == 1
        assert run("export", "--out", "out.zip").returncode == 0
        with ZipFile(tmp_path / "out.zip") as archive:
            (name,) = archive.namelist()
            assert name.endswith("Lieux/Le gué.md")
            assert archive.read(name).removesuffix(b"\n").endswith(b"Un passeur.")
        (tmp_path / "cut.zip").write_bytes((tmp_path / "out.zip").read_bytes()[:-30])
        refused = run("import", "cut.zip")
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert "damaged" in line
