"""Word's old binary format, which LibreOffice converts to DOCX."""

import subprocess
import tempfile
from pathlib import Path

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.formats.office.docx import parse_docx
from lexrubric.readers.formats.programs import find_program
from lexrubric.readers.worker import end_programs, scratch_folder

_SECTOR = 64  # every stream in the file starts at a multiple of this
_WORD_97 = b"\xec\xa5"  # opens the header of the text
_ENCRYPTED_BYTE, _ENCRYPTED_BIT = 11, 1
# A document may link to pictures and files, and may hold macros. None of them is to be followed or run.
_SECURITY = """<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item>
<item oor:path="/org.openoffice.Office.Writer/Content/Update"><prop oor:name="Link"><value>2</value></prop></item>"""
# LibreOffice fetches a .doc's linked pictures whatever those settings say. So its "content providers" for HTTP, WebDAV,
# FTP, CMIS and the desktop's network folders are each told to serve no address.
_PROVIDER = (
    '<item oor:path="/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys/Office/ProviderData/'
    'Provider{0}"><prop oor:name="URLTemplate"><value>unused-{0}</value></prop></item>'
)
_REMOTE = "".join(map(_PROVIDER.format, ["3", "4", "4a", "6", "12", "12a", "12b", "43", "999"]))
_SETTINGS = f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{_SECURITY}{_REMOTE}</oor:items>'


def parse_doc(data: bytes) -> Document:
    if _is_encrypted(data):
        raise InputError("a Word file with a password. Open it and save a copy without one.", code="encrypted")
    if not (program := find_program("soffice", "LibreOffice/program", "LibreOffice.app/Contents/MacOS")):
        raise InputError(
            "an old binary Word file (.doc), which is read through LibreOffice. Install that, or save it as DOCX.",
            code="missing-program",
        )
    with tempfile.TemporaryDirectory(dir=scratch_folder()) as folder:
        (given := Path(folder, "given.doc")).write_bytes(data)
        command = [program, f"-env:UserInstallation={_profile().as_uri()}", "--headless", "--norestore"]
        command += ["--convert-to", "docx:MS Word 2007 XML", "--outdir", folder, str(given)]
        try:
            subprocess.run(command, input=b"", capture_output=True, timeout=limits.PROGRAM_SECONDS)
        except subprocess.TimeoutExpired as error:
            end_programs()
            raise limits.too_slow(limits.PROGRAM_SECONDS) from error
        if not (converted := given.with_suffix(".docx")).exists():
            raise InputError("a Word file that LibreOffice cannot open. Open it and save it as DOCX.", code="damaged")
        return parse_docx(converted.read_bytes())


def _is_encrypted(data: bytes) -> bool:
    for at in range(0, len(data) - _SECTOR, _SECTOR):
        if data.startswith(_WORD_97, at) and data[at + 3] in (0, 1):  # its version follows, which is below 512
            return bool(data[at + _ENCRYPTED_BYTE] & _ENCRYPTED_BIT)
    return False


def _profile() -> Path:
    """With a profile of its own, LibreOffice neither waits for an open window nor changes the user's settings."""
    profile = Path(scratch_folder(), "libreoffice")
    if not profile.exists():
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS, "utf-8")
    return profile
