import pytest

from band_it.link import discovery


@pytest.fixture(autouse=True)
def nothing_plugged_in(monkeypatch, tmp_path):
    """No test may find a real board. Those that run the command in a process name a --port."""
    monkeypatch.setattr(discovery.list_ports, "comports", list)
    monkeypatch.setattr(discovery, "_MOUNT_POINTS", (f"{tmp_path}/mounted/*",))
    monkeypatch.delenv("BAND_IT_PORT", raising=False)
