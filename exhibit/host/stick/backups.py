"""A backup is one zip file. Unpacked, it is a data folder that `theseus report --data` can read."""

import zlib
from collections.abc import Mapping
from io import BufferedReader, FileIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from exhibit.core.stick import Setback
from exhibit.host.curator.places import MOST_FILES, SAVED_MAZES, files_in, folder_in_force, is_hidden
from exhibit.host.stick import contents
from exhibit.host.stick.copying import DEEPEST, OURS, TOO_MANY, copy_in, drafted, entries, need_room, new_file
from exhibit.host.stick.drive import JobFailed
from exhibit.services import assignment, choices, reading

PREFIX = "backup"
FOLDERS = (contents.NAME, SAVED_MAZES)
LONGEST_READ = 4_000_000  # bytes, and so the longest list of files that a zip may have
LARGEST_CHOICES = 1_000_000
LONGEST_NAME = 200  # bytes
UNREADABLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError)


def files_of(folder: Path | None) -> dict[str, Path]:
    if not folder:
        return {}
    return {path.relative_to(folder).as_posix(): path for path in files_in(folder) if path.is_file()}


def belongings(data: Path, named_content: str) -> dict[str, Path]:
    """What goes into a backup beside the records. The settings do not, since they hold the PIN."""
    folders = {contents.NAME: folder_in_force(named_content, data), SAVED_MAZES: data / SAVED_MAZES}
    files = {
        f"{top}/{name}": path for top, folder in folders.items() for name, path in files_of(folder).items()
    }
    return files | {name: data / name for name in (choices.NAME, assignment.NAME) if (data / name).is_file()}


def write_backup(path: Path, store: bytes, files: Mapping[str, Path]) -> None:
    with (
        drafted(path) as draft,
        new_file(draft) as file,
        ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as backup,
    ):
        backup.writestr(reading.NAME, store)
        for name, source in files.items():
            backup.write(source, name.encode(errors="replace").decode())


def find_backups(stick: Path) -> list[str]:
    """In our folder or at the top, the latest first."""
    folders = [
        it for it in entries(stick) if it.name.lower() == OURS.lower() and it.is_dir(follow_symlinks=False)
    ]
    found = [
        Path(entry)
        for folder in (stick, *map(Path, folders))
        for entry in entries(folder)
        if entry.is_file(follow_symlinks=False) and Path(entry.name.lower()).match(f"*{PREFIX}*.zip")
    ]
    return [
        path.relative_to(stick).as_posix() for path in sorted(found, key=lambda it: it.stem, reverse=True)
    ]


class _InPieces(BufferedReader):
    """`ZipFile` reads its list of files at one go, however long the file says that it is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LONGEST_READ:
            raise JobFailed(Setback.TOO_LARGE, TOO_MANY)
        return super().read(size)


def unpack(path: Path, target: Path) -> None:
    """Only what a backup holds is taken, as plain files. Each is checked against its checksum."""
    try:
        with _InPieces(FileIO(path)) as file, ZipFile(file) as backup:
            members = [member for member in backup.infolist() if _belongs(member)]
            if len(members) > 2 * MOST_FILES:
                raise JobFailed(Setback.TOO_LARGE, TOO_MANY)
            if not any(member.filename == reading.NAME for member in members):
                raise BadZipFile(f"there is no {reading.NAME} in it")
            need_room(target, sum(member.file_size for member in members))
            for member in members:
                with backup.open(member) as source:
                    copy_in(source, member.file_size, target / member.filename)
    except (*UNREADABLE, FileExistsError, NotADirectoryError) as error:
        raise JobFailed(Setback.BAD_BACKUP, str(error)) from error


def _belongs(member: ZipInfo) -> bool:
    name = member.filename
    parts = PurePosixPath(name).parts
    within = len(parts) > 1 and parts[0] in FOLDERS
    if ".." in parts or name.startswith("/"):
        raise BadZipFile(f"{name}: leads out of the backup")
    if member.is_dir() or any(map(is_hidden, parts)) or not (within or name in (reading.NAME, choices.NAME)):
        return False
    odd = "\\" in name or len(parts) > DEEPEST + 2 or any(len(it.encode()) > LONGEST_NAME for it in parts)
    swollen = name == choices.NAME and member.file_size > LARGEST_CHOICES
    if odd or swollen or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.header_offset < 0:
        raise BadZipFile(f"{name}: not as the exhibit writes it")
    return True
