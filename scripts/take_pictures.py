"""Retake the pictures in docs/images: `python -m scripts.take_pictures [NAME ...]`.

It needs Chromium, the test dependencies, and the Hub for a few models.
"""

import io
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.controls import as_files, expect_settled
from tests.browser.explore_page import paste
from tests.serving import chromium_path, free_port, listening, serving

FOLDER = Path(__file__).parent.parent / "docs" / "images"
GPT2 = "openai-community/gpt2"
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
OTHERS = ["FacebookAI/xlm-roberta-base", "google-t5/t5-small"]
ANIMATION = "player.gif"
EMBEDDING = "embedding.png"
STEP_MS, LAST_STEP_MS = 1300, 3000
# Our own, so that the picture holds nobody else's.
TEMPLATE = """<|im_start|>system
Answer in one short sentence, and say when you are unsure.<|im_end|>
{% for message in messages %}
<|im_start|>{{ message.role }}
{{ message.content }}<|im_end|>
{% endfor %}
{% if add_generation_prompt %}
<|im_start|>assistant
{% endif %}"""


def link(path: str, **parameters: str | int | list[str]) -> str:
    return f"/{path}?{urlencode(parameters, doseq=True)}"


@dataclass(frozen=True)
class Picture:
    link: str
    prepare: Callable[[Page], None] | None = None
    dark: bool = False


CHAT = [
    {"role": "user", "content": "What is the capital of France?"},
    {"role": "assistant", "content": "Paris."},
]
ENGLISH = (Path(__file__).parent / "english.txt").read_text("utf-8")


def paste_long_text(page: Page) -> None:
    paste(page, ENGLISH)
    page.locator(".tt-running-text").wait_for()
    page.keyboard.press("Control+Home")


def open_training_file(page: Page) -> None:
    """Each paragraph asks, and the next one answers. A few replies are empty."""
    texts = ENGLISH.split("\n\n")
    pairs = enumerate(product(texts, repeat=2))
    rows = (json.dumps({"prompt": a, "completion": b if n % 90 else ""}) for n, (a, b) in pairs)
    page.get_by_label("Open a file").set_input_files(as_files([("train.jsonl", "\n".join(rows))]))
    page.get_by_label("Maximum length").fill("192")
    page.get_by_text("That leaves").wait_for()


PICTURES = {
    "explore.png": Picture(
        link("", tokenizer=GPT2, text="Tokenizers don't read strawberries 🍓", word=4, step=7)
    ),
    "explore-dark.png": Picture(
        link("", tokenizer=GPT2, text="A naïve café in 東京 costs more tokens", word=2, step=2),
        lambda page: page.hover("[data-token-id] >> nth=2"),
        dark=True,
    ),
    "long-text.png": Picture(link("", tokenizer=GPT2), paste_long_text),
    "chat.png": Picture(
        link(
            "chat",
            tokenizer=SMOLLM2,
            template=TEMPLATE,
            chat=json.dumps({"messages": CHAT, "add_generation_prompt": False}),
            mask=1,
        )
    ),
    "training-file.png": Picture(
        link("chat", tokenizer=SMOLLM2, template=TEMPLATE), open_training_file
    ),
    "compare.png": Picture(link("compare", text="Unkindly teachers are tokenizing 12345 👍")),
    "corpus.png": Picture(link("compare", view="corpus", tokenizers=[GPT2, *OTHERS])),
    "train.png": Picture(link("train", preset="sennrich", step=3)),
    "review.png": Picture(link("train", preset="hug", view="check", check="u g\nh ug\nu n\np ug")),
    "extending.png": Picture(link("train", preset="spanish", view="size")),
    "tour.png": Picture(link("tour", lesson="order"), lambda page: page.click("#tt-lesson-unfold")),
    "vocabulary.png": Picture(link("vocabulary", tokenizer=GPT2, search="nation", id=3230)),
    "checkup.png": Picture(link("checkup", tokenizer="tiny-bpe")),
}


def open_page(browser: Browser, url: str, dark: bool = False) -> Page:
    page = browser.new_page(
        viewport={"width": 1366, "height": 768},
        color_scheme="dark" if dark else "light",
        reduced_motion="reduce",
    )
    page.goto(url)
    page.locator(".tt-page[aria-busy=false] .tt-card:visible").first.wait_for()
    page.wait_for_load_state("networkidle")
    return page


def with_palette(screenshot: bytes) -> Image.Image:
    """With 256 colours a picture is a third of the size, and looks the same."""
    image = Image.open(io.BytesIO(screenshot)).convert("RGB")
    return image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)


def take_picture(browser: Browser, url: str, name: str) -> None:
    picture = PICTURES[name]
    with open_page(browser, url + picture.link, picture.dark) as page:
        if picture.prepare:
            picture.prepare(page)
            expect_settled(page)
        with_palette(page.screenshot()).save(FOLDER / name, optimize=True)


def film_player(browser: Browser, url: str) -> None:
    """A frame for each step of one word."""
    with open_page(browser, url + link("", tokenizer=GPT2, text=" tokenizer", word=0)) as page:
        card = page.locator(".tt-steps")
        next_step = card.get_by_role("button", name="Next step")
        area = card.bounding_box()
        frames = [with_palette(page.screenshot(clip=area))]
        for _ in range(int(card.get_by_role("slider").get_attribute("max"))):
            next_step.dispatch_event("click")
            frames.append(with_palette(page.screenshot(clip=area)))
    first, *rest = frames
    times = [*(STEP_MS for _ in rest), LAST_STEP_MS]
    first.save(FOLDER / ANIMATION, save_all=True, append_images=rest, duration=times, loop=0)


def picture_embedding(browser: Browser) -> None:
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", "examples/streamlit_app.py"]
    with listening([*command, f"--server.port={port}"], port):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"http://127.0.0.1:{port}")
        page.locator("[data-symbol]").first.wait_for()
        page.wait_for_load_state("networkidle")
        with_palette(page.screenshot()).save(FOLDER / EMBEDDING, optimize=True)


def main() -> None:
    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(playwright), args=["--font-render-hinting=none"]
        )
        for name in sys.argv[1:] or [*PICTURES, ANIMATION, EMBEDDING]:
            if name == ANIMATION:
                film_player(browser, url)
            elif name == EMBEDDING:
                picture_embedding(browser)
            else:
                take_picture(browser, url, name)


if __name__ == "__main__":
    main()
