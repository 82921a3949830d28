"""`tokentrace site`: write the app as static files."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from viz.commands.arguments import TOKENIZER_HELP, Parser, load_all
from viz.core.errors import TokenizerError
from viz.render import terminal


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(
        prog="tokentrace site",
        description="Write the app as plain files for any web space. It then runs in each "
        "visitor's browser, with no server.",
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to write the site")
    parser.add_argument(
        "tokenizers",
        nargs="*",
        metavar="TOKENIZER",
        help=f"{TOKENIZER_HELP}; it is published with the site, which opens on the first",
    )
    parser.add_argument(
        "--lessons", type=Path, metavar="FILE", help="a course's own lessons, first on the Tour"
    )
    parser.add_argument(
        "--pyodide", type=Path, metavar="FOLDER", help="a copy of Pyodide, in place of a download"
    )
    args = parser.parse_intermixed_args(arguments)
    if args.folder.is_file():
        raise TokenizerError(f"{args.folder} is a file; give the folder for the site first")
    from viz.site.build import build, hub_endpoint  # the pages are slow to import

    loaded = load_all(args.tokenizers, notes, args.assume)
    build(args.folder, dict(zip(args.tokenizers, loaded, strict=True)), args.lessons, args.pyodide)
    if os.environ.get("HF_ENDPOINT"):
        notes.append(f"HF_ENDPOINT is set, so visitors will fetch Hub ids from {hub_endpoint()}")
    folder = terminal.printable(str(args.folder))
    print(f"Wrote the site to {folder}. To try it, run this and open http://127.0.0.1:8000")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(folder)}")
    return 0
