"""JSON: the records of JSON Lines as one array, for programs that read a file whole."""

from typing import BinaryIO

from lexrubric.document import Result
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.jsonl import write_jsonl


def write_json(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    stream.write(b"[\n")
    for at, result in enumerate(outcome for outcome in outcomes if isinstance(outcome, Result)):
        stream.write(b"," if at else b" ")
        write_jsonl([result], stream)
    stream.write(b"]\n")
