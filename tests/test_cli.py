import csv
import io
import json
import socket
import subprocess
import sys

import pytest

import viz
from tests.serving import ROOT
from viz.cli import main


def run(*arguments, stdin=b""):
    command = [sys.executable, "-m", "viz", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=ROOT, timeout=120)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_trace_prints_the_stages_and_the_merges(capsys):
    assert main(["trace", "quark-0.5m", "The other thing"]) == 0
    printed = capsys.readouterr().out
    assert "Pre-tokenizer: ByteLevel\n  'The' 'Ġother' 'Ġthing'\n" in printed
    assert "    'in' + 'g' -> 'ing'  (rank 26)\n" in printed


def test_trace_reads_standard_input_verbatim():
    text = "\ufeffa\r\nb \n"
    status, printed, _ = run("trace", "quark-0.5m", "--json", stdin=text.encode())
    document = json.loads(printed)
    assert (status, document["text"]) == (0, text)
    assert document["ids"] == viz.load("quark-0.5m").trace(text).ids


def test_an_option_may_come_before_the_text(capsys):
    assert main(["trace", "quark-0.5m", "--json", "The"]) == 0
    assert json.loads(capsys.readouterr().out)["tokens"] == ["The"]


def test_text_cannot_drive_the_terminal(capsys, tmp_path):
    hostile = "\x1b[2J\x9b\u202e"
    (tmp_path / "corpus.csv").write_text(f"{hostile},b\nx,y\n", "utf-8")
    main(["trace", "latin1-characters", hostile])
    main(["compare", "quark-0.5m", "--corpus", str(tmp_path / "corpus.csv")])
    main(["check", hostile])
    assert not set("".join(capsys.readouterr())) & set("\x1b\x9b\u202e")


def test_compare_prints_the_table_of_viz_compare(capsys, tmp_path):
    (tmp_path / "corpus.csv").write_text("English,=French\nthe thing,la chose\n")
    assert (
        main(
            ["compare", "quark-0.5m", "tiny-bpe", "--corpus", str(tmp_path / "corpus.csv"), "--csv"]
        )
        == 0
    )
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    tokenizers = {name: viz.load(name) for name in ("quark-0.5m", "tiny-bpe")}
    table = viz.compare(tokenizers, {"English": ["the thing"], "=French": ["la chose"]})
    assert list(rows[0]) == list(table.columns)
    assert [int(row["tokens"]) for row in rows] == list(table["tokens"])
    assert [float(row["premium"]) for row in rows] == list(table["premium"])
    assert rows[1]["group"] == "'=French"


@pytest.mark.parametrize(("name", "status"), [("quark-0.5m", 0), ("tiny-bpe", 1)])
def test_check_fails_on_an_error_finding(name, status, capsys):
    assert main(["check", name, "--json"]) == status
    messages = [finding["message"] for finding in json.loads(capsys.readouterr().out)]
    assert messages == [finding.message for finding in viz.check(viz.load(name))]
    assert main(["check", name]) == status
    assert messages[0] in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["trace", "./missing.json", "a"], "no such file"),
        (["trace", "latin1-characters", "\udcff"], "surrogate"),
        (["trace", "quark-0.5m", "a", "--json", "--html"], "not allowed"),
        (["compare", "quark-0.5m", "--corpus", "missing.csv"], "No such file"),
        (["compare", "quark-0.5m"], "--corpus"),
        (["--port", "70000"], "not a port"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(arguments, cause, capsys):
    assert main(arguments) == 2
    printed, complaint = capsys.readouterr()
    assert printed == ""
    assert complaint.count("\n") == 1
    assert cause in complaint


def test_input_that_is_not_utf8_is_refused():
    assert run("trace", "quark-0.5m", stdin=b"a\xff") == (
        2,
        "",
        "tokentrace: standard input is not UTF-8: see byte 1\n",
    )


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, complaint = run("--no-browser", "--port", port)
    assert (status, complaint) == (
        2,
        f"tokentrace: port {port} is in use; choose another with --port\n",
    )
