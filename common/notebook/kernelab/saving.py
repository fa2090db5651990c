"""Saves a cell as one of the student's files. Whatever else was in that file is kept."""

import contextlib
import errno
import fcntl
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from IPython.core.error import UsageError

LARGEST_CELL = 1 << 20  # bytes, as for a stage's file


def differs(first: bytes, second: bytes) -> bool:
    """By more than spacing and a byte-order mark, which an editor may change on its own."""
    return b"".join(first.removeprefix(b"\xef\xbb\xbf").split()) != b"".join(second.split())


@contextlib.contextmanager
def students_files_locked(course_root: Path) -> Iterator[None]:
    """The workbench, `lab reset` and `lab update` hold the same lock while they replace a file."""
    (course_root / ".kernelab").mkdir(exist_ok=True)
    with (course_root / ".kernelab/reset.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
        except OSError as error:
            if error.errno not in (errno.ENOSYS, errno.ENOLCK):  # some clusters' file systems have no locks
                raise
        yield


def back_up(file: Path, content: bytes) -> Path:
    """Names it as `lab reset` does."""
    pattern = re.compile(re.escape(file.name) + r"\.backup-(\d+)")
    numbers = [int(match[1]) for name in os.listdir(file.parent) if (match := pattern.fullmatch(name))]
    backup = file.with_name(f"{file.name}.backup-{max(numbers, default=0) + 1}")
    replace(backup, content)
    return backup


def replace(file: Path, content: bytes) -> None:
    file = file.resolve()
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".") as aside:
        draft = Path(aside) / file.name
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)


class Saver:
    """It overwrites only a starter, or what it wrote itself since the kernel started."""

    def __init__(self) -> None:
        self.written: dict[Path, bytes] = {}

    def save(self, course_root: Path, file: Path, cell: str, starter: bytes) -> str:
        """Gives what to tell the student, if anything."""
        content = cell.encode(errors="replace")
        if len(content) > LARGEST_CELL:
            raise UsageError(f"the cell is over 1 MiB, so {file.name} is left as it was.")
        try:
            with students_files_locked(course_root):
                return self.save_bytes(file, content, starter)
        except OSError as error:
            raise UsageError(f"cannot save {file}: {error.strerror}. It is left as it was.") from None

    def save_bytes(self, file: Path, content: bytes, starter: bytes) -> str:
        present = file.read_bytes() if file.exists() else starter
        holds_work = differs(present, starter)
        if holds_work and not differs(content, starter):  # as when a fresh notebook is run from top to bottom
            return (
                f"This cell is untouched and {file.name} is not, so the file is left as it is, "
                "and it counts. Change the cell to replace it."
            )
        notice = ""
        if holds_work and present not in (content, self.written.get(file)):
            notice = f"{file.name} held other work, which is kept beside it as {back_up(file, present).name}."
        if present != content or not file.exists():
            replace(file, content)
        self.written[file] = content
        return notice
