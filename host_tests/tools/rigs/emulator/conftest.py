import os
import textwrap
from pathlib import Path

import pytest

from band_it.rigs.emulator import EmulatedPico


@pytest.fixture(scope="session")
def stock_image():
    path = os.environ.get("BAND_IT_FIRMWARE")
    if not path:
        pytest.skip("needs a stock RPI_PICO image: name its .uf2 or .bin in BAND_IT_FIRMWARE")
    return Path(path).read_bytes()


@pytest.fixture
def power_on(stock_image):
    """Makes an emulated Pico with the given main.py."""
    made = []

    def make(main="", **options):
        files = {"main.py": textwrap.dedent(main).encode()}
        made.append(EmulatedPico(stock_image, files, **options))
        return made[-1]

    yield make
    for pico in made:
        pico.close()
