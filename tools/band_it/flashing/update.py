"""Puts a build on a board so that a cut at any moment leaves the old version or the new one.

Changed files are sent to a staging folder and verified there. One rename then commits the update:
it puts a script where the launcher looks for one. That script moves or unpacks the files into
place, run by us or, if the power fails first, by the launcher at the next start.
"""

import itertools
import posixpath
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from band_it import on_board
from band_it.build.layout import DATA_FOLDER, Layout, is_untouched
from band_it.errors import UserError
from band_it.flashing import bundles, room
from band_it.flashing.bundles import Bundle
from band_it.link import FlashFull, FolderLink, Link, SerialLink
from band_it.link.base import Progress, sha256
from band_it.on_board import finish_update
from device.storage import record

# Small, since the last still takes room when all the rest is back.
_LOG_BUNDLE = 2 * bundles.BLOCK
_SCRIPT_ENDING = """

finish("", {plan!r}, lambda: at_boot or print(end="."))
if at_boot:
    with open({launcher!r}) as file:
        launcher = file.read()
    exec(launcher, {{"__name__": "__main__"}})
"""


@dataclass
class Update:
    """What it takes to turn a board's files into a build's. Making one changes nothing."""

    layout: Layout
    writes: dict[str, bytes] = field(default_factory=dict)  # in the order of moving into place
    backups: dict[str, str] = field(default_factory=dict)  # the owner's file -> where it is kept
    shadows: list[str] = field(default_factory=list)  # would be imported instead of our bytecode
    leftovers: list[str] = field(default_factory=list)  # of an earlier version
    empty_folders: list[str] = field(default_factory=list)
    new_folders: int = 0
    present: dict[str, int | None] = field(default_factory=dict)  # the code folder, as walked
    bundles: list[Bundle] = field(default_factory=list)  # hold those writes that are not loose

    @property
    def needed(self) -> bool:
        return bool(self.writes or self.shadows or self.leftovers or self.empty_folders)

    @property
    def loose(self) -> list[str]:
        """The writes that are staged as they are, and put in place by one rename each."""
        return [path for path in self.writes if not any(path in b.files for b in self.bundles)]

    @property
    def parcels(self) -> dict[str, bytes]:
        """What is sent, by its path in the staging folder."""
        parcels = {self.staged(path): self.writes[path] for path in self.loose}
        return parcels | {self.staged_bundle(bundle): bundle.content for bundle in self.bundles}

    @property
    def size(self) -> int:
        return sum(map(len, self.parcels.values()))

    def staged(self, path: str) -> str:
        """Named for its content, so that a second try can keep what the first one sent."""
        return f"{self.layout.staging}/{sha256(path.encode() + self.writes[path])[:12]}"

    def staged_bundle(self, bundle: Bundle) -> str:
        return f"{self.layout.staging}/{sha256(bundle.content)[:12]}"


def finish_earlier_update(link: Link, layout: Layout) -> None:
    """Completes an update that was committed and then cut off, if there is one."""
    if link.exists(layout.update_script):
        if isinstance(link, SerialLink):
            with suppress(UserError):  # then the new update repairs whatever is amiss
                _run_script(link, layout)
        link.remove(layout.update_script)


def plan(link: Link, files: Mapping[str, bytes], layout: Layout) -> Update:
    update = Update(layout)
    present = update.present = link.walk(layout.code)
    changed = link.differing(dict(files))
    for launcher in (path for path in layout.launchers if path in changed):
        _keep_foreign_launcher(link, update, launcher)
        # Early, because from then on even a first installation is finished at the next start.
        update.writes[launcher] = files[launcher]
    update.writes.update({path: files[path] for path in changed})
    # A launcher is never bundled: it has to be whole at every moment, to finish the update.
    code = {path: files[path] for path in changed if path not in layout.launchers}
    if code and bundles.can_unpack(link):
        update.bundles = bundles.pack(code)

    folders = {parent for path in files for parent in _parents(path)}
    _refuse_obstacles(link, layout.launchers, files, folders, present)
    update.new_folders = len(folders - present.keys())

    earlier = set()
    if layout.manifest in present:
        earlier = layout.read_manifest(link.read(layout.manifest))
    update.leftovers = sorted(p for p in earlier - files.keys() if present.get(p) is not None)
    staying = {p for p, size in present.items() if size is not None} - set(update.leftovers)
    in_use = folders | {parent for path in staying for parent in _parents(path)}
    update.empty_folders = sorted(
        (path for path, size in present.items() if size is None and path not in in_use),
        reverse=True,
    )
    for module in (path.removesuffix(".mpy") for path in files if path.endswith(".mpy")):
        for rival in (module + ".py", module):
            if rival in staying or rival in in_use - folders:
                update.shadows.append(rival)
                update.backups[rival] = _backup_name(link, rival)
    return update


def install(link: Link, update: Update, progress: Progress | None = None) -> None:
    layout = update.layout
    if update.needed:
        try:
            _stage_making_room(link, update, progress)
        except FlashFull:
            finish_earlier_update(link, layout)  # unpacks the log, if that was packed
            link.remove(layout.staging)  # the old version needs that room for its saves
            raise
        link.rename(f"{layout.staging}/script", layout.update_script)
        if isinstance(link, FolderLink):
            finish_update.finish(f"{link.root}/", _steps(update), lambda: None)
        elif isinstance(link, SerialLink):
            _run_script(link, layout)
        if wrong := link.differing(update.writes):
            raise link.garbled(wrong[0])
    link.remove(layout.staging)


def _stage_making_room(link: Link, update: Update, progress: Progress | None) -> None:
    try:
        _stage(link, update, progress)
    except FlashFull as full:
        link.remove(update.layout.staging)
        try:
            packed = bool(update.bundles) and _pack_the_log(link, update)
        except FlashFull:
            packed = False
        if not packed:
            raise full from None
        _stage(link, update, progress)


def _pack_the_log(link: Link, update: Update) -> bool:
    """Lends the update the log's blocks, which are mostly padding. It is unpacked last.

    Until the commit, a script that only unpacks it again stands where the launcher looks.
    """
    log = {path: _unpadded(link.read(path)) for path in link.list(f"{DATA_FOLDER}/log")}
    if not log:
        return False
    packed = bundles.pack(log, _LOG_BUNDLE)
    staged = [*update.parcels, f"{update.layout.staging}/script"]
    undo = _steps(Update(update.layout, leftovers=staged, bundles=packed))
    link.write(update.layout.update_script, _script(update.layout, undo))
    for bundle in packed:  # each makes room for the next
        link.write(update.staged_bundle(bundle), bundle.content)
        for path in bundle.files:
            link.remove(path)
    update.bundles.extend(packed)
    update.writes.update(log)
    return True


def _unpadded(content: bytes) -> bytes:
    """While there is room, each logged game is padded with zeros to take a block of its own."""
    try:
        bare = record.wrap(record.unwrap(content))
    except ValueError:
        return content
    return content if content.removeprefix(bare).strip(b"\0") else bare


def _script(layout: Layout, steps: dict[str, Any]) -> bytes:
    ending = _SCRIPT_ENDING.format(plan=steps, launcher=layout.launcher)
    return (on_board.source("finish_update") + ending).encode()


def _stage(link: Link, update: Update, progress: Progress | None) -> None:
    staging = update.layout.staging
    parcels = update.parcels
    wanted = parcels | {f"{staging}/script": _script(update.layout, _steps(update))}
    there = link.walk(staging)
    missing = link.differing(wanted) if there else list(wanted)
    for path in there.keys() - (wanted.keys() - set(missing)):
        link.remove(path)
    _require_room(link, update, [len(wanted[path]) for path in missing], staging_made=bool(there))
    names = {update.staged(path): path for path in update.loose}
    if progress:
        progress(sum(len(wanted[path]) for path in parcels if path not in missing))
    for path in missing:
        link.put(path, wanted[path], progress if path in parcels else None)
    if wrong := link.differing({path: wanted[path] for path in missing}):
        raise link.garbled(names.get(wrong[0], "The update"))
    _require_room(link, update, [], staging_made=True)  # after the commit there is no way back


def _require_room(link: Link, update: Update, sizes: list[int], staging_made: bool) -> None:
    data = link.walk(DATA_FOLDER)
    folders = [path for path, size in (update.present | data).items() if size is None]
    layout = update.layout
    tops = {layout.code: update.present, DATA_FOLDER: data, layout.staging: staging_made}
    block_size, free = room.space(link, folders + [top for top, there in tops.items() if there])
    needed = room.to_stage(sizes, update.new_folders + (not staging_made), block_size)
    needed += room.to_finish(
        len(update.loose), update.leftovers, update.bundles, update.present, block_size
    )
    if needed > free:
        short = -(-(needed - free) * block_size // 1024)
        raise FlashFull(
            f"The flash of {link.name} is too full, so nothing was changed: delete {short} KB "
            "of files, then try again."
        )


def _steps(update: Update) -> dict[str, Any]:
    moves = [(update.staged(path), path) for path in update.loose]
    moves += [(path, update.backups[path]) for path in update.shadows]
    return {
        "moves": moves,
        "leftovers": update.leftovers,
        "bundles": [update.staged_bundle(bundle) for bundle in update.bundles],
        "empty_folders": [*update.empty_folders, update.layout.staging],
        "script": update.layout.update_script,
    }


def _run_script(link: SerialLink, layout: Layout) -> None:
    code = f"with open({layout.update_script!r}) as _f: _t = _f.read()\n"
    link.exec(code + "exec(_t, {'at_boot': False})", "finish the update")


def _keep_foreign_launcher(link: Link, update: Update, launcher: str) -> None:
    if link.hashes([launcher]):
        content = link.read(launcher)
        if content and not is_untouched(content):
            # Copied and not moved, so that there is never a moment without a program to start.
            update.backups[launcher] = _backup_name(link, launcher, content)
            update.writes[update.backups[launcher]] = content


def _backup_name(link: Link, path: str, content: bytes | None = None) -> str:
    """The first of x.bak, x.bak2 ... that is free, or that holds this content already."""
    names = (f"{path}.bak{number if number > 1 else ''}" for number in itertools.count(1))
    return next(
        name
        for name in names
        if not link.exists(name) or (content is not None and not link.differing({name: content}))
    )


def _refuse_obstacles(
    link: Link,
    launchers: tuple[str, ...],
    files: Mapping[str, bytes],
    folders: set[str],
    present: dict[str, int | None],
) -> None:
    """A file where a folder must go, or the reverse, would stop the update after its commit."""
    obstacles = {*link.hashes(folders), *(p for p in files if present.get(p, 0) is None)}
    obstacles.update(path for path in launchers if link.exists(path) and not link.hashes([path]))
    if obstacles:
        raise UserError(f"{min(obstacles)} on {link.name} is in the way: rename or delete it.")


def _parents(path: str) -> list[str]:
    parent = posixpath.dirname(path)
    return [parent, *_parents(parent)] if parent else []
