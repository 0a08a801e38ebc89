"""The zip that a DOCX or ODT file is."""

import io
import zipfile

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

    def refuse_if_only_pictures(self, text: str) -> None:
        if not text and any(name.lower().endswith(_PICTURES) and "humbnail" not in name for name in self.names):
            raise InputError("holds only pictures. Save it as PDF, whose pictures are read by OCR.", code="scan")
