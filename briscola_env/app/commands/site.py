"""`briscola site`: write the table as plain files."""

from pathlib import Path
from typing import Annotated

import typer

from briscola_env.formats.errors import printable


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or a site's, to update it.")],
) -> None:
    """Write the table for playing alone as files that any web host can serve. It works offline."""
    from briscola_env.app.site.files import site_files
    from briscola_env.app.site.folder import write_site

    files = site_files()
    write_site(folder, files)
    typer.echo(
        printable(f"Wrote {folder}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB.")
    )
    typer.echo("Upload it, or try it by running in it: python -m http.server --bind 127.0.0.1")
