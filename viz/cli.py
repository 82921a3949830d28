"""The `tokentrace` command."""

import argparse
from pathlib import Path


def main() -> None:
    from viz.ui.server import serve

    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--port", type=int)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--no-browser", action="store_true")
    args = parser.parse_args()
    serve(args.files, args.host, args.port, not args.no_browser)
