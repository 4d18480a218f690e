"""MicroPython's WebAssembly build, fetched once with npm and kept in the user's cache."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from band_it.errors import UserError
from band_it.output.file import output_file

PACKAGE = "@micropython/micropython-webassembly-pyscript"
VERSION = "1.27.0"
SHA512 = "DnXx4EqxgkeaFESrS3uKrL7mLMk4mRTd0mMzaOd3HUSiZUOAE7t11uLnjf3ftF87N2xm4knHnWEKcVK4IYIUDA=="
FETCH_SECONDS = 120


class Interpreter(NamedTuple):
    script: str
    wasm: bytes


def find_or_fetch() -> Interpreter:
    cached = platformdirs.user_cache_path("band-it") / f"micropython-webassembly-{VERSION}.tgz"
    archive = cached.read_bytes() if cached.is_file() else b""
    if not _is_genuine(archive):
        archive = _fetch()
        with suppress(UserError, OSError), output_file(cached) as file:  # the cache only saves time
            file.write(archive)
    with tarfile.open(fileobj=io.BytesIO(archive)) as package:
        files = {each.name: data.read() for each in package if (data := package.extractfile(each))}
    # It takes a browser inside an Android app, which says "Version/4.0 ... Safari/", for Safari 4.
    script = files["package/micropython.mjs"].decode()
    is_safari = 'includes("Safari/")'
    script = script.replace(is_safari, is_safari + "&&!/Chrome|Android/.test(navigator.userAgent)")
    return Interpreter(script, files["package/micropython.wasm"])


def _is_genuine(archive: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(archive).digest()).decode() == SHA512


def _fetch() -> bytes:
    npm = shutil.which("npm")
    if npm is None:
        raise UserError(
            "the page needs MicroPython's WebAssembly build from npm, which is not installed: "
            "install Node.js and try again"
        )
    advice = "check the network and try again"
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"{PACKAGE}@{VERSION}", "--ignore-scripts", "--fetch-retries=1"]
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=FETCH_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise UserError(f"npm took too long to fetch {PACKAGE}: {advice}") from error
        archives = [path.read_bytes() for path in Path(folder).glob("*.tgz")]
    if done.returncode or not archives:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UserError(f"npm could not fetch {PACKAGE} ({reason}): {advice}")
    if not _is_genuine(archives[0]):
        raise UserError(f"the {PACKAGE} that npm fetched has the wrong checksum: {advice}")
    return archives[0]
