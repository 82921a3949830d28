"""What to tell people when a download fails."""

from typing import NamedTuple

import httpx2
from huggingface_hub import errors

from viz.core.errors import TokenizerError
from viz.loading.files import one_line
from viz.loading.hub.cache import NotSaved
from viz.loading.hub.download import KeepsBreaking, Stalled, WrongContent


class Failure(NamedTuple):
    problem: str
    copy_will_do: bool = True  # whether to open an earlier download instead


def explain(error: Exception, public: bool) -> Failure:
    if isinstance(error, TokenizerError):
        return Failure(str(error), copy_will_do=False)
    if isinstance(error, errors.HfHubHTTPError):
        return _explain_answer(error, public)
    if isinstance(error, WrongContent):
        return Failure(str(error))
    if isinstance(error, NotSaved):
        return Failure(f"the download could not be saved in the Hub cache: {error}")
    if isinstance(error, Stalled):
        return Failure(f"the download of {one_line(str(error))} stalled; try again")
    if isinstance(error, KeepsBreaking):
        return Failure(f"the download of {one_line(str(error))} keeps being cut off; try again")
    if isinstance(error, OSError) and error.filename:
        return Failure(f"the Hub cache cannot be read: {error.strerror}")
    if isinstance(error, ImportError) and "socks" in str(error).lower():
        return Failure("the proxy is a SOCKS one, which needs the Python package socksio")
    if isinstance(error, errors.OfflineModeIsEnabled):
        return Failure("it is not in the Hub cache, and HF_HUB_OFFLINE keeps tokentrace offline")
    if isinstance(error, httpx2.ProxyError):
        return Failure(f"the proxy did not let the request through: {one_line(str(error))}")
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return Failure("the Hub's certificate is not trusted; behind a proxy, set SSL_CERT_FILE")
    if isinstance(error, OSError | httpx2.TransportError):
        return Failure("cannot reach the Hugging Face Hub; you may be offline")
    return Failure(f"the request to the Hugging Face Hub failed: {one_line(str(error))}")


def _explain_answer(error: errors.HfHubHTTPError, public: bool) -> Failure:
    status = error.response.status_code
    if isinstance(error, errors.GatedRepoError):
        then = "download its files and add them here" if public else "log in with hf auth login"
        problem = f"this repository is gated; accept its terms on the Hub, then {then}"
        return Failure(problem, copy_will_do=not public)
    if isinstance(error, errors.RevisionNotFoundError):
        return Failure("this repository has no such branch, tag or commit", copy_will_do=False)
    if isinstance(error, errors.RepositoryNotFoundError) or status == 404:
        problem = "not found on the Hugging Face Hub; it may be misspelt, or private"
        return Failure(problem, copy_will_do=False)
    if status in (401, 403):
        problem = f"the Hugging Face Hub refused access (status {status})"
        return Failure(problem, copy_will_do=not public)
    if status == 429:
        return Failure("the Hugging Face Hub is limiting requests (status 429); try again later")
    return Failure(f"the Hugging Face Hub is busy or down (status {status})")
