import pytest


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_space(tmp_path, monkeypatch):
    (folder := tmp_path / "my games").mkdir()
    monkeypatch.chdir(folder)
