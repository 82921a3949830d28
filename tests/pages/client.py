"""A visitor's browser in a few lines, to test pages with no server and no Streamlit."""

import gzip
import hashlib
import json
from concurrent.futures import wait
from dataclasses import replace
from functools import cache
from uuid import uuid4

from viz.framework.host import Host
from viz.framework.request import FileKey, Recipe, Request
from viz.framework.uploads import Uploads
from viz.pages.answers import answer


@cache
def shared_host():
    """One for all tests that need no other, so that they share its workers."""
    return Host()


def state_of(fields):
    lists = {k: v if isinstance(v, list | tuple) else [v] for k, v in fields.items()}
    return {k: [str(int(x) if isinstance(x, bool) else x) for x in v] for k, v in lists.items()}


class Client:
    def __init__(self, host=None):
        self.host = host or shared_host()
        self.visitor = uuid4().hex
        self.files, self.own = {}, {}
        self.sent = []  # the keys of the files that the server has asked for
        self.fields = {}  # of the last answer: link, blocked, options, problems, wait

    def keep(self, data):
        """Store a file, and return its key."""
        data = data.encode() if isinstance(data, str) else data
        key = hashlib.sha1(data).hexdigest()
        self.files[key] = data
        return key

    def adopt(self, name, files, **assume):
        """Store a tokenizer from its files by name."""
        keys = tuple(FileKey(file, self.keep(data)) for file, data in files.items())
        self.own[name] = Recipe(keys, None, tuple(sorted(assume.items())))
        return name

    def request(self, page, state, **more):
        names = {"visitor": self.visitor, "waiter": self.visitor, "retry": True} | more
        return Request(page, state_of(state), own=self.own, **names)

    def ask_once(self, request):
        """An answer that may still be waiting for a job."""
        while need := (result := answer(self.host, request)).fields.get("need"):
            self.sent += need
            request = replace(request, lost=tuple(key for key in need if key not in self.files))
            uploads = Uploads(self.host.cache, self.host.disk, self.visitor)
            for key in set(need) - set(request.lost):
                uploads.receive(key, self.files[key])
        self.fields = result.fields
        return result

    def ask(self, request):
        while (result := self.ask_once(request)).waiting:
            wait([job.finished for job in result.waiting], timeout=1)
            request = replace(request, retry=False)
        return result

    @property
    def problems(self):
        return [problem["message"] for problem in self.fields["problems"]]

    def view(self, page, /, **state):
        """The view as the browser gets it, or None if the page was refused."""
        request = self.request(page, state)
        parts = json.loads(self.ask(request).to_json(request))["parts"]
        view = {k.removeprefix("view."): v[1] for k, v in parts.items() if k.startswith("view.")}
        return view if self.fields.get("drawn") else None

    def act(self, page, action, arguments=None, /, **state):
        """The action's result, or the bytes of its file."""
        request = self.request(page, state, action=action, arguments=state_of(arguments or {}))
        result = self.ask(request)
        if result.download:
            return gzip.decompress(result.download.gzipped)
        return result.fields.get("result")
