"""`tokentrace check`: print what is wrong with a tokenizer."""

import json
from collections.abc import Sequence

from viz.analysis.checkup import check
from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.render import terminal

_JSON_KEYS = ("severity", "message", "place", "fix", "example", "rule", "title")


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(
        prog="tokentrace check",
        description="Print what is wrong with a tokenizer. The exit status is 1 on an error.",
    )
    parser.add_argument("tokenizer", metavar="TOKENIZER", help=TOKENIZER_HELP)
    parser.add_argument("--json", action="store_true", help="print the findings as a JSON list")
    args = parser.parse_args(arguments)

    findings = check(load(args.tokenizer, notes, args.assume))
    if args.json:
        rows = [{key: getattr(finding, key) for key in _JSON_KEYS} for finding in findings]
        print(json.dumps(rows, indent=2))
    else:
        print(*terminal.finding_lines(findings), sep="\n")
    return int(any(finding.severity == "error" for finding in findings))
