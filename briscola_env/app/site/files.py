"""The files of a site. static/service-worker.js says why their paths name their contents."""

import base64
import hashlib
import json
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from briscola_env.agents.specs import LEVELS
from briscola_env.agents.versions import level_path, newest_version
from briscola_env.game.variants import VARIANTS, table_sizes

Files = dict[str, bytes]
"""By their paths in the site, with slashes."""

_APP = Path(__file__).parents[1]
_PAGE, _WORKER = "app/web/static/index.html", "app/site/static/service-worker.js"
_COLOUR = "#14201b"


def site_files() -> Files:
    """In the order in which to write them: nothing comes before a file that it names."""
    sources = dict(_sources())
    levels, about_levels = _levels()
    page, worker = sources.pop(_PAGE).decode(), sources.pop(_WORKER).decode()
    everything = [_hashes(sources), _page(page, "", about_levels), _manifest(""), worker]
    version = _short_hash(json.dumps(everything).encode())
    code = {f"{version}/{path}": data for path, data in sources.items()}
    kept = {"version": version, "files": _hashes(code), "levels": _hashes(levels)}
    texts = {
        "manifest.webmanifest": json.dumps(_manifest(version)),
        "index.html": _page(page, version, about_levels),
        "service-worker.js": worker.replace('JSON.parse("{}")', json.dumps(kept)),
    }
    return levels | code | {path: text.encode() for path, text in texts.items()}


def _sources() -> Iterator[tuple[str, bytes]]:
    """They keep their places in the package, so that their imports hold."""
    found = [path for folder in ("web", "site") for path in sorted((_APP / folder / "static").rglob("*.*"))]
    paths = {path.relative_to(_APP.parent).as_posix(): path for path in found if path.name[0] != "."}
    kit = {f"js/{name}": resources.files("briscola_env.js") / name for name in ("briscola.js", "chiamata.js")}
    for name, path in (paths | kit).items():
        # Git would turn a Windows checkout's line ends on the way to a host, and with them the hashes.
        yield name, path.read_bytes() if name.endswith(".png") else path.read_text("utf-8").encode()


def _levels() -> tuple[Files, dict[str, dict[int, dict[str, str]]]]:
    """The newest version of each, and what the page is told of them, by level and size of table."""
    files: Files = {}
    about: dict[str, dict[int, dict[str, str]]] = {level: {} for level in LEVELS}
    for level in LEVELS:
        for variant in VARIANTS:
            version = newest_version(variant, level)
            for players in table_sizes(variant):
                data = level_path(level, players, version).read_bytes()
                url = f"levels/{level}-{players}p-{_short_hash(data)}.safetensors"
                files[url], about[level][players] = data, {"url": url, "name": f"{level}-v{version}"}
    return files, about


def _page(servers: str, version: str, levels: object) -> str:
    own = f"{version}/app/site/static"
    additions = f"""<link rel="stylesheet" href="{own}/site.css">
    <link rel="manifest" href="manifest.webmanifest">
    <link rel="apple-touch-icon" href="{own}/icon-192.png">
    <script type="application/json" id="site">{json.dumps({"version": version, "levels": levels})}</script>
    <script type="module" src="{own}/start.js"></script>
    <script"""
    return servers.replace('"static/', f'"{version}/app/web/static/').replace("<script", additions, 1)


def _manifest(version: str) -> dict[str, object]:
    icons = [
        {
            "src": f"{version}/app/site/static/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    look = {"display": "standalone", "background_color": _COLOUR, "theme_color": _COLOUR, "icons": icons}
    return {"name": "Briscola", "start_url": "index.html", **look}


def _hashes(files: Files) -> dict[str, str]:
    """As a browser checks a download's integrity."""
    digests = {path: hashlib.sha256(data).digest() for path, data in files.items()}
    return {path: f"sha256-{base64.b64encode(digest).decode()}" for path, digest in digests.items()}


def _short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
