"""Working through the files of each upload in the background. What comes of them is recorded by `review.uploads`."""

import os
import shutil
import tempfile
from collections import deque
from concurrent.futures import Executor
from contextlib import suppress
from threading import Event, Lock
from typing import BinaryIO

from lexrubric.api.uploads import read_upload
from lexrubric.document import Failure
from lexrubric.errors import LexrubricError
from lexrubric.review.desk import Review
from lexrubric.review.records import Added
from lexrubric.review.uploads import Upload
from lexrubric.service.guard import UPLOAD_BYTES
from lexrubric.service.replies import FAULT, log_fault
from lexrubric.service.workers import until


class _Waiting:
    """The files of one upload that have arrived. They lie in one file with no name, which no crash leaves behind."""

    def __init__(self) -> None:
        self.stop = Event()
        self.spool = tempfile.TemporaryFile()  # noqa: SIM115
        self.files: deque[tuple[int, str, int, int]] = deque()  # place, name, start, size

    def put(self, place: int, name: str, file: BinaryIO) -> None:
        start = self.spool.seek(0, os.SEEK_END)
        shutil.copyfileobj(file, self.spool)
        self.files.append((place, name, start, self.spool.tell() - start))

    def take(self) -> tuple[int, str, bytes]:
        place, name, start, size = self.files.popleft()
        self.spool.seek(start)
        return place, name, self.spool.read(size)


class UploadJobs:
    def __init__(self, review: Review, threads: Executor) -> None:
        self._review, self._uploads, self._threads = review, review.uploads, threads
        self._waiting: dict[int, _Waiting] = {}
        self._lock = Lock()
        for upload in self._uploads.all():
            if upload.state == "running":  # when the service last stopped
                self._uploads.stop(upload.number, "interrupted")

    def receive(self, number: int, place: int, file: BinaryIO | None) -> None:
        """Keep a file until its turn. An upload takes one thread, so it delays no other."""
        upload, name = self._uploads.arrived(number, place)
        if name is None:
            return
        if file is None:
            cause = f"is larger than the limit of {UPLOAD_BYTES // 1_000_000} MB. Split it into smaller parts."
            return self._uploads.finish_file(number, place, Failure(name, name, cause, "too-large"))
        try:
            with self._lock:
                if number not in self._waiting:
                    self._waiting[number] = _Waiting()
                    self._threads.submit(self._work_through, upload, self._waiting[number])
                self._waiting[number].put(place, name, file)
        except OSError as error:
            cause = f"the service cannot keep it: {error.strerror}. Free some space on its disk."
            self._uploads.finish_file(number, place, Failure(name, name, cause, "unwritable"))

    def add_file(self, upload: Upload, place: int, name: str, data: bytes, stop: Event) -> list[Added | Failure]:
        """Raises a LexrubricError if the upload has been cancelled, or its batch deleted."""
        items = read_upload(data, name, stop, lang=upload.lang)
        self._uploads.found(upload.number, len(items))
        chunks = until(stop, self._review.prepared(items, upload.lang))
        outcomes = [outcome for entries in chunks for outcome in self._uploads.add(upload.number, entries)]
        if not stop.is_set():
            self._uploads.finish_file(upload.number, place)
        return outcomes

    def stop_ended(self) -> None:
        """Stop the parsers of the uploads that have been cancelled or deleted."""
        with self._lock:
            running = {upload.number for upload in self._uploads.all() if upload.state == "running"}
            for number in self._waiting.keys() - running:
                self._waiting[number].stop.set()

    def _work_through(self, upload: Upload, waiting: _Waiting) -> None:
        while file := self._next(upload.number, waiting):
            place, name, data = file
            try:
                self.add_file(upload, place, name, data, waiting.stop)
            except LexrubricError as error:
                self._give_up(upload, place, Failure.of(error, name, name), waiting)
            except Exception as error:
                log_fault(error)
                self._give_up(upload, place, Failure(name, name, FAULT, "fault"), waiting)

    def _next(self, number: int, waiting: _Waiting) -> tuple[int, str, bytes] | None:
        with self._lock:
            if waiting.files and not waiting.stop.is_set():
                return waiting.take()
            del self._waiting[number]
            with suppress(OSError):
                waiting.spool.close()
            return None

    def _give_up(self, upload: Upload, place: int, failure: Failure, waiting: _Waiting) -> None:
        try:
            self._uploads.finish_file(upload.number, place, failure)
        except LexrubricError:  # the database is closed or full, so the other files would fare no better
            waiting.stop.set()
