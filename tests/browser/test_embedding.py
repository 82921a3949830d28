"""Views in other people's pages: a Streamlit app, JupyterLab and plain HTML."""

import json
import re
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import viz
from tests.serving import ROOT, free_port, listening
from viz.render.assets import packed_code

QUARK = viz.load("quark-0.5m")


@contextmanager
def streamlit_run(script, folder):
    """From another folder, so that the project's own settings do not apply."""
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / script)]
    command += [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    command += ["--browser.gatherUsageStats=false"]
    with listening(command, port, cwd=folder, env={"PYTHONPATH": str(ROOT)}):
        yield f"http://127.0.0.1:{port}"


def background_of(locator):
    return locator.evaluate("element => getComputedStyle(element).backgroundColor")


def test_the_example_app(new_page, tmp_path):
    page = new_page(color_scheme="dark")
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", received.append))
    with streamlit_run("examples/streamlit_app.py", tmp_path) as url:
        page.goto(url)
        tokens = page.locator("[data-token-id]")
        expect(tokens).to_have_count(5)
        card = page.get_by_role("region", name="Tokens").first
        assert background_of(card) == background_of(page.get_by_test_id("stApp"))
        assert card.evaluate("card => getComputedStyle(card).colorScheme") == "dark"

        tokens.nth(3).click()
        expect(page.get_by_text(f"'Ġth' has the id {QUARK.vocab['Ġth']}.")).to_be_visible()
        page.get_by_label("Text", exact=True).fill("in")
        page.keyboard.press("Control+Enter")
        expect(tokens).to_have_count(1)
        expect(page.get_by_text("has the id")).to_have_count(0)
    code = packed_code("pages/explore/standalone.js").encode()
    assert sum(code in frame for frame in received) == 1


def test_several_views_in_one_app(page, tmp_path):
    with streamlit_run("tests/browser/apps/several_views.py", tmp_path) as url:
        page.goto(url)
        left, right = (
            page.locator(".st-key-twins")
            .get_by_test_id("stColumn")
            .nth(at)
            .locator("[data-symbol]")
            for at in (0, 1)
        )
        expect(left).to_have_count(6)  # either view may be drawn first
        expect(right).to_have_count(6)
        page.get_by_role("button", name="Next step").first.click()
        expect(left).to_have_count(5)

        page.get_by_text("Banner").click()
        expect(page.get_by_text("The views below have moved.")).to_be_visible()
        page.locator(".st-key-small-wordpiece [data-token-id]").nth(1).click()
        expect(page.get_by_text("small-wordpiece selected (1, 'the', (0, 3))")).to_be_visible()
        expect(page.get_by_text("tiny-bpe selected None")).to_be_visible()
        expect(left).to_have_count(5)
        expect(right).to_have_count(6)

        assert background_of(page.locator("#own")) == "rgba(0, 0, 0, 0)"
        colors = "all => all.map(each => getComputedStyle(each).color)"
        assert "rgb(255, 0, 0)" not in page.locator(".tt-token").evaluate_all(colors)

        for tab, text in {
            "Chat": "assistant",
            "Run": "Next step",
            "Review": "occurs 16 times",
            "Findings": viz.check("tiny-bpe")[0].title,
            "Compared": "small-unigram",
        }.items():
            page.get_by_role("tab", name=tab).click()
            panel = page.get_by_role("tabpanel", name=tab)
            expect(panel.get_by_text(text).or_(panel.get_by_label(text)).first).to_be_visible()


def test_parts_in_a_plain_page_follow_its_theme_and_keep_text_as_text(page):
    trace = QUARK.trace("The <b>other</b></script> thing")
    last = len(trace.words) - 1
    parts = [
        trace.to_html(only="player", word=last, step=3),
        trace.to_html(only="tokens"),
        trace.to_html(only="stages"),
    ]
    page.set_content("".join(f"<section>{part}</section>" for part in parts))
    player, tokens, stages = (page.locator("body > section").nth(at) for at in range(3))
    expect(player.locator("[data-symbol]")).to_have_count(3)
    expect(tokens.locator("[data-token-id]")).to_have_count(len(trace.ids))
    expect(stages.get_by_text("Pipeline")).to_be_visible()
    expect(page.locator("[data-token-id]")).to_have_count(len(trace.ids))
    expect(page.get_by_role("button", name="Next step")).to_have_count(1)
    expect(page.locator("b").filter(has_text="other")).to_have_count(0)

    card = tokens.locator(".tt-card")
    expect(card).to_have_css("color-scheme", "light")
    page.evaluate("document.body.style.color = 'oklch(0.95 0 0)'")
    expect(card).to_have_css("color-scheme", "dark")


def test_a_word_far_into_a_long_text_opens(page):
    trace = QUARK.trace("in a line\n" * 4000 + "the thing")
    page.set_content(trace.to_html(word=len(trace.words) - 1, step=1))
    expect(page.locator("[data-symbol]")).to_have_count(5)


CELLS = [
    'import viz\ntok = viz.load("quark-0.5m")\ntok.trace("The other thing")',
    'viz.check("tiny-bpe")',
    'viz.train_bpe("hug hug pug", 2)',
    'viz.show([tok.trace("hi"), viz.load("small-unigram").trace("hi")])',
]


def live_typing_recipe():
    manual = (ROOT / "docs" / "embedding.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    [recipe] = [block for block in blocks if "ipywidgets" in block]
    return recipe.replace('"gpt2"', '"quark-0.5m"')


@contextmanager
def jupyterlab(folder, sources):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python"}},
        "cells": [cell | {"source": source} for source in sources],
    }
    (folder / "a.ipynb").write_text(json.dumps(notebook))
    port = free_port()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", "--IdentityProvider.token=test", "--expose-app-in-browser"]
    command += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    own = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    with listening(command, port, cwd=folder, env=own | {"PYTHONPATH": str(ROOT)}):
        yield f"http://127.0.0.1:{port}/lab/tree/a.ipynb?token=test"


@pytest.mark.long
def test_results_in_jupyterlab(new_page, tmp_path):
    page = new_page(viewport={"width": 1366, "height": 4000})
    with jupyterlab(tmp_path, [*CELLS, live_typing_recipe()]) as url:
        page.goto(url)
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=120_000)
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        trace, findings, run, compared, live = (
            page.locator(".jp-Cell-outputArea").nth(at) for at in range(5)
        )
        expect(trace.locator("[data-token-id]")).to_have_count(5)
        expect(findings.get_by_text(viz.check("tiny-bpe")[0].title)).to_be_visible()
        expect(run.get_by_role("button", name="Next step")).to_be_visible()
        expect(compared.get_by_text("small-unigram").first).to_be_visible()
        hidden = "areas => areas.map(area => area.scrollHeight - area.clientHeight)"
        assert max(page.locator(".jp-OutputArea-output").evaluate_all(hidden)) <= 1
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

        trace.get_by_role("button", name="Next step").click()
        page.keyboard.press("ArrowRight")
        expect(trace.locator("[data-symbol]")).to_have_count(4)

        live.locator("textarea").fill("")
        live.locator("textarea").press_sequentially("the thing", delay=20)
        expect(live.locator("[data-token-id]")).to_have_count(len(QUARK.encode("the thing")))

        dark = "'apputils:change-theme', {theme: 'JupyterLab Dark'}"
        page.evaluate(f"void jupyterapp.commands.execute({dark})")
        expect(trace.locator(".tt-card").first).to_have_css("color-scheme", "dark")
        page.request.post(url.replace("lab/tree/a.ipynb", "api/shutdown"))
        page.close()
