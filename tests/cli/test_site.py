"""`briscola site`: what it writes, and what it leaves alone."""

import json
import re
import subprocess
import sys

import pytest

from briscola_env import BriscolaError
from briscola_env.agents.specs import LEVELS
from briscola_env.agents.versions import level_path, newest_version
from briscola_env.app.site import folder as site_folder
from briscola_env.app.site.files import site_files
from briscola_env.app.site.folder import LEDGER, write_site
from briscola_env.game.variants import variant_for

FIRST = {"a/js/main.js": b"1", "levels/kept": b"2", "index.html": b"first\n"}
SECOND = {"b/js/main.js": b"3", "levels/kept": b"2", "index.html": b"second\n"}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != LEDGER)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_it_needs_no_extra_and_ships_the_newest_levels_in_under_12_mb(tmp_path):
    script = """import sys
sys.modules |= dict.fromkeys(["fastapi", "starlette", "uvicorn", "platformdirs", "torch", "filelock"])
from briscola_env.app.cli import main
main()"""
    subprocess.run([sys.executable, "-c", script, "site", tmp_path / "new" / "site"], check=True)
    files = files_in(tmp_path / "new" / "site")
    assert files == site_files()
    assert sum(map(len, files.values())) < 12_000_000
    levels = json.loads(re.search(r'id="site">(.*?)</script>', files["index.html"].decode())[1])["levels"]
    for level in LEVELS:
        for players in (2, 4, 5):
            newest = level_path(level, players, newest_version(variant_for(players), level))
            assert files[levels[level][str(players)]["url"]] == newest.read_bytes()


def test_a_new_site_replaces_the_old_one_and_keeps_other_files(tmp_path):
    write_site(tmp_path, FIRST)
    others = {"CNAME": b"mine", "levels/mine": b"mine"}
    for path, data in others.items():
        (tmp_path / path).write_bytes(data)
    (tmp_path / "index.html").write_bytes(b"first\r\n")  # as Git checks it out on Windows
    write_site(tmp_path, SECOND)
    assert files_in(tmp_path) == SECOND | others
    assert not (tmp_path / "a").exists()


def test_a_ledger_of_version_1_is_read_and_reaches_no_file_outside_or_changed(tmp_path):
    one = "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b"
    paths = ["index.html", "old", "changed", "../outside", str(tmp_path / "outside")]
    ledger = {"format": "briscola-site", "version": 1, "files": [[path, one] for path in paths]}
    (site := tmp_path / "site").mkdir()
    (site / LEDGER).write_text(json.dumps(ledger))
    for path in paths:
        (site / path).write_text("changed" if path == "changed" else "1")
    write_site(site, SECOND)
    assert files_in(site) == SECOND | {"changed": b"changed"}
    assert (tmp_path / "outside").exists()


@pytest.mark.parametrize("path", ["index.html", "index.html/inside", "b", "b/js/main.js", LEDGER])
@pytest.mark.parametrize("has_site", [False, True])
def test_a_file_that_it_did_not_write_stops_it_before_anything_changes(path, has_site, tmp_path):
    if has_site:
        write_site(tmp_path, FIRST)
        (tmp_path / path.partition("/")[0]).unlink(missing_ok=True)
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text('"mine"')
    before = files_in(tmp_path)
    with pytest.raises(BriscolaError, match="is not as `briscola site` wrote it"):
        write_site(tmp_path, SECOND)
    assert (files_in(tmp_path), (tmp_path / path).read_text()) == (before, '"mine"')


@pytest.mark.parametrize("path", ["index.html", "levels"])
def test_it_writes_through_no_link(path, tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / path).symlink_to(tmp_path if path == "levels" else tmp_path / "missing")
    with pytest.raises(BriscolaError, match=path):
        write_site(site, FIRST)
    assert [path.name for path in tmp_path.iterdir()] == ["site"]


def test_a_file_for_a_folder_and_a_newer_ledger_are_refused(tmp_path):
    (tmp_path / LEDGER).write_text('{"format": "briscola-site", "version": 2}')
    with pytest.raises(BriscolaError, match="newer"):
        write_site(tmp_path, FIRST)
    with pytest.raises(BriscolaError, match=f"cannot write the site: .*{LEDGER}"):
        write_site(tmp_path / LEDGER, FIRST)


def test_a_run_that_is_cut_short_leaves_the_old_site_whole_and_can_be_repeated(tmp_path, monkeypatch):
    write_site(tmp_path, FIRST)
    write = site_folder.write_atomically

    def write_but_the_page(path, data):
        if path.name == "index.html":
            raise KeyboardInterrupt
        write(path, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(site_folder, "write_atomically", write_but_the_page)
        write_site(tmp_path, SECOND)
    assert files_in(tmp_path) == SECOND | FIRST
    write_site(tmp_path, FIRST)
    assert files_in(tmp_path) == FIRST
