"""An index that a batch can describe and send to a cluster."""

from lexrubric.precedents.catalogue import CATALOGUE, catalogue, listed_segments
from lexrubric.precedents.index import Index


class PortableIndex(Index):
    def version(self) -> list[str]:
        """Every change to an index renames a segment."""
        with catalogue(self.folder) as database:
            return [ascii(self.folder.name), *(segment.name for segment in listed_segments(database))]

    def files(self) -> dict[str, bytes]:
        """Read in one transaction, during which no writer can commit."""
        with catalogue(self.folder) as database:
            segments = {name: (self.folder / name).read_bytes() for name, *_ in listed_segments(database)}
            return {CATALOGUE: database.serialize(), **segments}
