"""The docs' recipe for the internet, on loopback."""

import re
import ssl
import subprocess
from pathlib import Path

from friend_clients import play_on
from programs import program
from table_fixtures import TABLES, nginx_with, serving

PAGE = Path(__file__).parents[2] / "docs" / "table-server.md"
NAME = "briscola.example.org"


def nginx_before(address, folder):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "privkey.pem"]
    subject = ["-subj", f"/CN={NAME}", "-addext", "subjectAltName=IP:127.0.0.1"]
    request = [program("openssl"), "req", "-x509", *key, *subject, "-out", "fullchain.pem"]
    subprocess.run(request, cwd=folder, check=True, capture_output=True)

    recipe = re.search(r"```nginx\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    recipe = recipe.replace("listen 443", "listen 127.0.0.1:PORT").replace("http://127.0.0.1:8000", address)
    return nginx_with(recipe.replace(f"/etc/letsencrypt/live/{NAME}", str(folder)), folder)


def test_friends_play_through_nginx_over_https(tmp_path, roster, shuffler, friend):
    with (
        serving(tmp_path, roster, shuffler, hosts=[NAME]) as address,
        nginx_before(address, tmp_path) as port,
    ):
        public = f"{NAME}:{port}"
        settings = {
            "verify": ssl.create_default_context(cafile=tmp_path / "fullchain.pem"),
            "headers": {"Host": public, "Origin": f"https://{public}"},
        }
        anna, carla = (friend(name, f"https://127.0.0.1:{port}", **settings) for name in ("Anna", "Carla"))
        table = anna.open_table()
        invitation = anna.request("GET", f"{TABLES}/{table}/invitation")
        assert invitation.json()["link"] == f"https://{public}/#/table/{table}"
        assert {"Secure", "HttpOnly"} <= set(invitation.headers["set-cookie"].split("; "))
        carla.join(table, 2)
        anna.do("deal")
        play_on([anna, carla], stop=lambda state: sum(state["scene"]["tricks"]) == 2)
        assert anna.state["scene"]["points"] == carla.state["scene"]["points"]
