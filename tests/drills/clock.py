"""The time that the site is told. The machine's clock is never touched."""

import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.services import NotInstalled


def compiler():
    if found := shutil.which("cc"):
        return found
    raise NotInstalled("Install a C compiler to run this (Debian: apt-get install gcc libc6-dev).")


class Clock:
    """Each process reads, through a link of its own, a file that says how many seconds it is ahead."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.skipped = timedelta()
        self.set_wrong_by(timedelta())

    def true_time(self):
        return datetime.now(UTC) + self.skipped

    def shown_time(self):
        return self.true_time() + self.error

    def skip(self, span):
        """Time passes, for every process alike."""
        self.skipped += span
        self.set_wrong_by(self.error)

    def set_wrong_by(self, error):
        self.error = error
        self._write("shared", self.skipped + error)

    def set_apart(self, name, lead):
        self._write("apart", self.skipped + self.error + lead)
        self._link(name, "apart")

    def share_with(self, name):
        """Returns the path that this process is to read."""
        return self._link(name, "shared")

    def for_a_c_program(self, name):
        """Its environment."""
        library = self.folder / "clock.so"
        subprocess.run([compiler(), "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True)
        return {"LD_PRELOAD": str(library), "DRILL_CLOCK": self.share_with(name)}

    def _write(self, name, ahead):
        draft = self.folder / "draft"
        draft.write_text(f"{round(ahead.total_seconds()):+}")
        draft.replace(self.folder / name)

    def _link(self, name, to):
        draft = self.folder / "draft"
        draft.symlink_to(to)
        return str(draft.replace(self.folder / name))
