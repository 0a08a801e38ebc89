"""Fetching a release of EuroVoc."""

from pathlib import Path, PurePosixPath
from urllib.parse import parse_qs, urlsplit

import urllib3

from lexrubric.errors import LexrubricError
from lexrubric.messages import track
from lexrubric.network import PROXY_LOGIN, connections, local_fault, proxy_refusal

_MEGABYTE = 1 << 20
_LARGEST = 2_000 * _MEGABYTE  # the richest export unpacks to a quarter of this
_REDIRECTS_ONLY = urllib3.Retry(total=None, connect=False, read=False, other=0, status=0, redirect=10)


def download(url: str, folder: Path) -> Path:
    """Save what is at `url` in `folder`, under a name whose suffix tells its form."""
    if not url.lower().startswith(("http://", "https://")):
        raise LexrubricError("it is not an http or https address", code="bad-option")
    try:
        folder.mkdir(exist_ok=True)
        path = folder / _file_name(url)
        with (
            connections(url) as pool,
            pool.request("GET", url, retries=_REDIRECTS_ONLY, preload_content=False) as response,
            path.open("wb") as stream,
        ):
            if response.status == PROXY_LOGIN:
                raise proxy_refusal()
            if response.status != 200:
                raise LexrubricError(f"the server answered {response.status} {response.reason}", code="service-fault")
            if "html" in response.headers.get("content-type", ""):
                raise LexrubricError("it is a web page, not a release file", code="bad-vocabulary")
            for chunk in track(response.stream(_MEGABYTE), "Megabytes"):
                stream.write(chunk)
                if stream.tell() > _LARGEST:
                    raise LexrubricError(f"it is larger than {_LARGEST // _MEGABYTE:,} MB", code="too-large")
    except urllib3.exceptions.ProtocolError as error:
        raise LexrubricError("the connection broke", code="service-fault") from error
    except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
        raise local_fault(error) or LexrubricError(
            str(error.__cause__ or error).rstrip("."), code="unreachable"
        ) from error
    return path


def _file_name(url: str) -> str:
    address = urlsplit(url)
    name = PurePosixPath(parse_qs(address.query).get("fileName", [address.path])[0])
    return "".join(["release", *(suffix for suffix in name.suffixes[-2:] if suffix[1:].isalnum())])
