"""Holds runs at the point where their work is done and their files are not yet in place."""

import contextlib
import fcntl
import subprocess
import time

from support import TENON


@contextlib.contextmanager
def held_before_renaming(top, folder, commands, drafts):
    """Runs the commands in `top`. The body runs once `folder` has so many drafts, and they end after it."""
    folder.mkdir(exist_ok=True)
    with contextlib.ExitStack() as stack:
        with open(folder / ".tenon-lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            runs = [stack.enter_context(subprocess.Popen([TENON, *command], cwd=top, stdout=subprocess.DEVNULL))
                    for command in commands]
            while len(list(folder.glob(".tenon-[0-9]*"))) < drafts:
                assert all(run.poll() is None for run in runs), "a run did not wait for the lock"
                time.sleep(0.002)
            yield runs
