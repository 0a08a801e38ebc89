"""Fetching a release of EuroVoc."""

from pathlib import Path, PurePosixPath

import httpx

from lexrubric.errors import LexrubricError
from lexrubric.messages import track

_MEGABYTE = 1 << 20
_LARGEST = 2_000 * _MEGABYTE  # the richest export unpacks to a quarter of this


def download(url: str, folder: Path) -> Path:
    """Save what is at `url` in `folder`, under a name whose suffix tells its form."""
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=60) as response:
            if not response.is_success:
                raise LexrubricError(f"the server answered {response.status_code} {response.reason_phrase}")
            if "html" in response.headers.get("content-type", ""):
                raise LexrubricError("it is a web page, not a release file")
            name = PurePosixPath(response.url.params.get("fileName") or response.url.path)
            path = folder / "".join(["release", *(suffix for suffix in name.suffixes[-2:] if suffix[1:].isalnum())])
            with path.open("wb") as stream:
                for chunk in track(response.iter_bytes(_MEGABYTE), "Megabytes"):
                    stream.write(chunk)
                    if stream.tell() > _LARGEST:
                        raise LexrubricError("it is larger than 2,000 MB")
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        raise LexrubricError(str(error).rstrip(".") or type(error).__name__) from error
    return path
