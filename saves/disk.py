"""The calls that differ between operating systems: locking a file, and syncing it."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

# The lock is the system's own, on the save itself, so it dies with its process and leaves no file
# behind. Lock libraries use a second file, and take longer to import than a table takes to open.
if sys.platform == "win32":
    import msvcrt

    BINARY = os.O_BINARY
    # A Windows lock also bars reading, so it is put on a byte that no save reaches.
    _FAR_BYTE = 2**30

    def try_lock(descriptor: int) -> bool:
        os.lseek(descriptor, _FAR_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        finally:
            os.lseek(descriptor, 0, os.SEEK_SET)
        return True

    def sync(descriptor: int) -> None:
        os.fsync(descriptor)

    def sync_folder(folder: Path) -> None:
        """Do nothing: Windows cannot open a folder, and NTFS journals its entries itself."""

else:
    import fcntl

    BINARY = 0
    _UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)

    def try_lock(descriptor: int) -> bool:
        """Lock a file without waiting; False if it is held. With no locks to be had, True.

        Some network shares have none, and play goes on there without one.
        """
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError as error:
            if error.errno not in (errno.ENOLCK, *_UNSUPPORTED):
                raise
        return True

    def sync(descriptor: int) -> None:
        if sys.platform == "darwin":
            # There fsync stops at the drive's cache. Not every file system can do better.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)

    def sync_folder(folder: Path) -> None:
        """Sync a folder's entries to the disk, if it can be opened and the system allows that."""
        try:
            descriptor = os.open(folder, os.O_RDONLY)
        except PermissionError:
            return
        try:
            sync(descriptor)
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
        finally:
            os.close(descriptor)


def make_folder(folder: Path, *, private: bool = False) -> None:
    """Create a folder and its parents so that they outlast a power cut. No parent is private."""
    if not folder.is_dir():
        # A drive that is not there is its own parent.
        if folder.parent != folder:
            make_folder(folder.parent)
        with suppress(FileExistsError):
            folder.mkdir(0o700 if private else 0o777)
        sync_folder(folder.parent)
