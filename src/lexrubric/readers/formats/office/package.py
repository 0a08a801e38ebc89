"""The zip that a DOCX, ODT or EPUB file is."""

import io
import re
import zipfile
from collections.abc import Iterator

from lexrubric.errors import InputError
from lexrubric.files import READ_ERRORS
from lexrubric.readers import limits

_PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".bmp", ".emf", ".wmf")


class Package:
    def __init__(self, data: bytes, allowance: limits.Allowance | None = None) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.names = self._archive.namelist()
        self.allowance = allowance or limits.Allowance(0)

    def read(self, name: str) -> bytes:
        """A part, or nothing if there is none of that name."""
        if name not in self.names:
            return b""
        self.allowance.spend(self._archive.getinfo(name).file_size)
        try:
            return self._archive.read(name)
        except (zipfile.BadZipFile, *READ_ERRORS) as error:
            raise InputError(f"damaged or cut short ({error}). Download or copy it again.", code="damaged") from error

    def pictures(self, order: bytes = b"") -> Iterator[bytes]:
        """In the order in which a part names them, or else by their numbers."""
        named = {name.decode(): at for at, name in enumerate(re.findall(rb'href="([^"]+)"', order))}
        names = [name for name in self.names if name.lower().endswith(_PICTURES) and "humbnail" not in name]
        names.sort(key=lambda name: (named.get(name, 0), len(name.rpartition(".")[0]), name))
        yield from map(self.read, names)
