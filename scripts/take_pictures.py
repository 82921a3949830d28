"""Retake the pictures in docs/images: `python -m scripts.take_pictures [NAME ...]`.

It needs Chromium, the test dependencies, and the Hub for GPT-2 and SmolLM2.
"""

import io
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.serving import chromium_path, serving

FOLDER = Path(__file__).parent.parent / "docs" / "images"
GPT2 = "openai-community/gpt2"
ANIMATION = "player.gif"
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


def link(path: str, **parameters: str | int) -> str:
    return f"/{path}?{urlencode(parameters)}"


@dataclass(frozen=True)
class Picture:
    link: str
    click: str | None = None  # a selector, as is `point`
    point: str | None = None
    dark: bool = False


PICTURES = {
    "explore.png": Picture(
        link("", tokenizer=GPT2, text="Tokenizers don't read strawberries 🍓", word=4, step=7)
    ),
    "explore-dark.png": Picture(
        link("", tokenizer=GPT2, text="A naïve café in 東京 costs more tokens", word=2, step=2),
        point="[data-token-id] >> nth=2",
        dark=True,
    ),
    "chat.png": Picture(
        link("chat", tokenizer="HuggingFaceTB/SmolLM2-135M-Instruct", template=TEMPLATE),
        point=".tt-chat-finding",
    ),
    "compare.png": Picture(link("compare", text="Unkindly teachers are tokenizing 12345 👍")),
    "train.png": Picture(link("train", preset="sennrich", step=3)),
    "tour.png": Picture(link("tour", lesson="order"), click="#tt-lesson-unfold"),
    "vocabulary.png": Picture(link("vocabulary", tokenizer=GPT2, search="nation", id=3230)),
    "byte-table.png": Picture(link("vocabulary", tokenizer="tiny-bpe", view="bytes")),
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
        if picture.click:
            page.click(picture.click)
        if picture.point:
            page.hover(picture.point)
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


def main() -> None:
    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(playwright), args=["--font-render-hinting=none"]
        )
        for name in sys.argv[1:] or [*PICTURES, ANIMATION]:
            if name == ANIMATION:
                film_player(browser, url)
            else:
                take_picture(browser, url, name)


if __name__ == "__main__":
    main()
