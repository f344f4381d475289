"""Each job from start to end. They are slow, and run on a worker, one at a time."""

import filecmp
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from exhibit.core.content import Content
from exhibit.core.preferences import Choices
from exhibit.core.stick import Setback, StickJob, Undoing, UseStick
from exhibit.host.curator.places import SAVED_MAZES, folder_in_force, kept_content
from exhibit.host.stick import backups, contents
from exhibit.host.stick.copying import drafted, emptied, free_name, need_room, new_file, sync_tree
from exhibit.host.stick.drive import Drive, JobFailed
from exhibit.host.stick.reports import reports
from exhibit.services import choices, restoring
from exhibit.services.figures import Period, read_archive
from exhibit.services.files import Newer, locked, sync_folder
from exhibit.services.reading import NAME, Damaged

INCOMING = "incoming"  # in the data folder, while a job lasts
REPLACED = "before-restore"  # backups of what each restore replaced


class Jobs:
    """`check` loads a content folder. Whatever the stick is to blame for is raised as `JobFailed`."""

    def __init__(self, data: Path, named_content: str, drive: Drive, check: Callable[[str], Content]) -> None:
        self._data, self._named, self._drive, self._load = data, named_content, drive, check
        self._incoming = data / INCOMING

    def do(self, asked: UseStick, content: Content, moment: datetime | None) -> Sequence[str] | Choices:
        """Gives the names that it found or wrote; or, after a restore, the backup's choices."""
        stamp = f"{moment:%Y-%m-%d-%H%M}" if moment else "undated"
        try:
            match asked.job:
                case StickJob.COPY_REPORT:
                    return [self._copy_report(content, moment, stamp)]
                case StickJob.COPY_BACKUP:
                    return [self._copy_backup(stamp)]
                case StickJob.FIND_BACKUPS:
                    return self._find(backups.find_backups, Setback.NO_BACKUP)
                case StickJob.FIND_CONTENT:
                    return self._find(contents.find_content, Setback.NO_CONTENT)
                case StickJob.RESTORE:
                    emptied(self._incoming)
                    with self._drive(False) as stick:
                        _expect(asked.name, backups.find_backups(stick), Setback.NO_BACKUP)
                        backups.unpack(stick / asked.name, self._incoming)
                    return self._restore(stamp)
                case StickJob.UNDO_RESTORE:
                    backups.unpack(self._data / REPLACED / asked.name, emptied(self._incoming))
                    return self._restore(stamp)
                case StickJob.TAKE_CONTENT:
                    return self._take_content(asked.name)
                case StickJob.TAKE_THE_REST:
                    self._put_in_use(contents.CHECKED)
                case StickJob.UNDO_CONTENT:
                    self._put_in_use(contents.EARLIER)
                case StickJob.REMOVE_CONTENT:
                    contents.put_in_use(self._data, emptied(self._incoming))
            return ()
        finally:
            shutil.rmtree(self._incoming, ignore_errors=True)

    def undoing(self) -> Undoing:
        kept = [path.name for path in self._data.glob(f"{REPLACED}/[0-9]*.zip")]
        earlier = (self._data / contents.EARLIER).is_dir()
        return Undoing(tuple(sorted(kept, reverse=True)), earlier, kept_content(self._data).is_dir())

    def _find(self, find: Callable[[Path], list[str]], otherwise: Setback) -> list[str]:
        with self._drive(False) as stick:
            if not (found := find(stick)):
                raise JobFailed(otherwise)
            return found

    def _copy_report(self, content: Content, moment: datetime | None, stamp: str) -> str:
        """They are all made first, so that the stick is written to for as short a time as can be."""
        with self._drive(False):
            pass  # a missing stick is told of at once
        files = dict(reports(read_archive(self._data, Period(), moment.date() if moment else None), content))
        with self._drive(True) as stick, drafted(path := free_name(stick, f"report-{stamp}")) as draft:
            for name, text in files.items():
                with new_file(draft / name) as file:
                    file.write(text)
        return path.relative_to(stick).as_posix()

    def _copy_backup(self, stamp: str) -> str:
        store, files = self._store(), backups.belongings(self._data, self._named)
        with self._drive(True) as stick:
            backups.write_backup(path := free_name(stick, f"{backups.PREFIX}-{stamp}", ".zip"), store, files)
        return path.relative_to(stick).as_posix()

    def _store(self) -> bytes:
        if not (store := restoring.copy_of_store(self._data)):
            raise JobFailed(Setback.OWN_DISK, f"There is no {NAME}")
        return store

    def _restore(self, stamp: str) -> Choices:
        """From what has been unpacked. All of it is checked, and what it replaces is kept, before anything changes."""
        data, incoming = self._data, self._incoming
        need_room(data, 2 * (incoming / NAME).stat().st_size)  # the checked copy, and the store's own log
        try:
            chosen = choices.read_stored(incoming / choices.NAME).choices
            records = restoring.checked_copy(incoming)
        except Newer as error:
            raise JobFailed(Setback.NEWER_BACKUP) from error
        except (Damaged, *choices.DAMAGE) as error:
            raise JobFailed(Setback.BAD_BACKUP, str(error).replace(f"{incoming}/", "")) from error
        for folder in backups.FOLDERS:
            (incoming / folder).mkdir(exist_ok=True)
        self._check(incoming / contents.NAME)
        number = max((int(re.split(r"\D", name)[0]) for name in self.undoing().restores), default=0) + 1
        kept = data / REPLACED / f"{number:04}-{stamp}.zip"
        backups.write_backup(kept, self._store(), backups.belongings(data, self._named))
        sync_folder(data)
        restoring.replace_records(data, records)
        sync_tree(incoming / SAVED_MAZES)
        with locked(data):
            if (data / SAVED_MAZES).exists():
                (data / SAVED_MAZES).rename(incoming / "replaced")
            (incoming / SAVED_MAZES).rename(data / SAVED_MAZES)
            sync_folder(data)
        new = incoming / contents.NAME
        if not _alike(new, folder_in_force(self._named, data)):
            contents.put_in_use(
                data, emptied(new) if _alike(new, folder_in_force(self._named, None)) else new
            )
        return chosen

    def _take_content(self, name: str) -> Sequence[str]:
        new, checked = emptied(self._incoming) / contents.NAME, self._data / contents.CHECKED
        shutil.rmtree(checked, ignore_errors=True)
        with self._drive(False) as stick:
            _expect(name, contents.find_content(stick), Setback.NO_CONTENT)
            contents.copy_content(stick / name, new)
        content = self._check(new)
        if content.refused:
            new.rename(checked)
            raise JobFailed(Setback.REFUSED_IN_PART, *(fault.subject for fault in content.refused))
        contents.put_in_use(self._data, new)
        return content.unused

    def _check(self, folder: Path) -> Content:
        try:
            return self._load(str(folder))
        except subprocess.SubprocessError as error:
            raise JobFailed(Setback.BAD_CONTENT, "The check of it did not come to an end") from error

    def _put_in_use(self, name: str) -> None:
        contents.put_in_use(self._data, (self._data / name).rename(emptied(self._incoming) / contents.NAME))


def _expect(name: str, among: list[str], otherwise: Setback) -> None:
    """It may be another stick by now."""
    if name not in among:
        raise JobFailed(otherwise, name)


def _alike(one: Path, other: Path | None) -> bool:
    ours, theirs = backups.files_of(one), backups.files_of(other)
    return ours.keys() == theirs.keys() and all(
        filecmp.cmp(ours[it], theirs[it], shallow=False) for it in ours
    )
