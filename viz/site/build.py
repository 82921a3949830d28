"""The files of a static site."""

import hashlib
import html
import json
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from string import Template

from huggingface_hub import constants
from tiktoken.model import MODEL_TO_ENCODING

from viz.loading import Loaded
from viz.pages import PAGES
from viz.render import assets
from viz.site import folder as site_folder
from viz.site import packages, runtime
from viz.site.contents import Contents
from viz.site.preparing import prepare

# No name in a site starts with "_" or ".", which GitHub Pages would leave out.
_OURS = "tokentrace"
_RUNTIME = f"{_OURS}/pyodide-{runtime.VERSION}"
_ENTRY = "site/main.js"
# By their names in `web/site/types.d.ts`.
_RUNTIME_PARTS = {
    "loader": "pyodide.mjs",
    "glue": "pyodide.asm.js",
    "wasm": "pyodide.asm.wasm",
    "stdlib": "python_stdlib.zip",
    "regex": runtime.REGEX_WHEEL,
}


def build(
    folder: Path, tokenizers: Mapping[str, Loaded], lessons: Path | None, pyodide: Path | None
) -> None:
    """Write the site. Nothing is written unless all of it can be made."""
    prepared = prepare(tokenizers, lessons)
    pyodide_files = runtime.copy(pyodide) if pyodide else runtime.download(folder / _RUNTIME)
    files = {f"{_RUNTIME}/{name}": data for name, data in pyodide_files.items()}
    files |= {f"{_OURS}/licences/{name}": data for name, data in packages.licences().items()}

    def add(stem: str, data: bytes, suffix: str) -> str:
        """A file's name changes with its content, so that no browser uses an old copy."""
        path = f"{_OURS}/{stem}-{_short_hash(data)}{suffix}"
        files[path] = data
        return path

    contents = Contents(
        first_name=prepared.first_name,
        prepared={  # not ".gz", which some hosts would have the browser unpack
            name: add("tokenizers/tokenizer", zlib.compress(pickled), ".bin")
            for name, pickled in prepared.pickles.items()
        },
        openai_names=sorted({*MODEL_TO_ENCODING, *MODEL_TO_ENCODING.values()} - {"gpt2"}),
        hub=hub_endpoint(),
        lessons=lessons.read_text("utf-8-sig") if lessons else None,
    )
    paths = {part: f"{_RUNTIME}/{name}" for part, name in _RUNTIME_PARTS.items()}
    paths["code"] = add("python", packages.archive(), ".zip")
    site = {  # `web/site/types.d.ts` describes it
        "runtime": {part: {"path": path, "size": len(files[path])} for part, path in paths.items()},
        "contents": json.dumps(contents._asdict()),
        "firstName": prepared.first_name,
        "catalogue": prepared.catalogue,
        "openingViews": prepared.opening_views,
    }

    web_files = {name: assets.served_file(name).encode() for name in assets.served_names()}
    web = f"{_OURS}/web-{_short_hash(b''.join(web_files.values()))}"
    files |= {f"{web}/{name}": data for name, data in web_files.items()}
    # The pages come last, so that none ever names a file that is not there yet.
    for page in PAGES:
        files[f"{page}/index.html"] = _html(page, "../", web, site)
    files["index.html"] = _html("explore", "./", web, site)
    site_folder.write(folder, files)


def hub_endpoint() -> str:
    """The Hub, or the mirror that HF_ENDPOINT names, without any password: a site is public."""
    return re.sub(r"//[^/]*@", "//", constants.ENDPOINT)


def _short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _html(page: str, home: str, web: str, site: Mapping[str, object]) -> bytes:
    # All at once: the browser would otherwise find them one level of imports at a time.
    modules = assets.imports_of(_ENTRY, f"pages/{page}/page.js")
    preloads = [f'<link rel="modulepreload" href="{home}{web}/{name}">' for name in modules]
    text = Template(assets.web_file("site/index.html")).substitute(
        title=html.escape(PAGES[page].title),
        web=home + web,
        css=assets.web_file("site/main.css"),
        preloads="\n".join(preloads),
        # With no `<` left, nothing in the data can end its script element.
        site=json.dumps({**site, "home": home}, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return text.encode()
