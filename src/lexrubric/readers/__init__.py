"""From files, folders and corpora to documents.

`inputs` finds the files, `unpacking` opens each and streams any corpus, and `parsing` hands the bytes of a single
document to the module of its format, which is imported only then. To add a format, give it a test in `sniffing`,
a module, and a line in `parsing`.
"""

from lexrubric.readers.origin import Columns
from lexrubric.readers.sources.inputs import Input, read_all_bytes, read_bytes, read_inputs

__all__ = ["Columns", "Input", "read_all_bytes", "read_bytes", "read_inputs"]
