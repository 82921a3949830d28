import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.controls import symbols
from tests.browser.explore_page import tokens
from tests.serving import ROOT, free_port, listening


def shows_the_example(page, port):
    page.goto(f"http://127.0.0.1:{port}")
    expect(tokens(page)).to_have_text(["The", " o", "ther", " th", "ing"])
    expect(symbols(page).first).not_to_have_css("border-radius", "0px")


def test_streamlit_run(page):
    port = free_port()
    with listening(
        [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}"], port
    ):
        shows_the_example(page, port)


def test_a_wheel_runs_outside_the_checkout(page, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, wheel], check=True
    )
    environment = {"PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "import viz; print(viz.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, env=environment, text=True).startswith(
        str(site)
    )

    port = free_port()
    command = [site / "bin" / "tokentrace", "--no-browser", "--port", str(port)]
    with listening(command, port, cwd=tmp_path, env=environment):
        shows_the_example(page, port)
