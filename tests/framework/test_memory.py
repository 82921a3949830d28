import pytest

from viz.cli import main
from viz.core.errors import TokenizerError
from viz.framework import memory
from viz.framework.memory import plan_memory

MB = 2**20


def test_a_containers_limit_is_found_and_a_setting_overrides_it(monkeypatch, tmp_path):
    unlimited, limited = tmp_path / "max", tmp_path / "limit"
    unlimited.write_text("max\n")
    limited.write_text(f"{700 * MB}\n")
    monkeypatch.setattr(memory, "_LIMIT_FILES", (unlimited, tmp_path / "absent", limited))
    monkeypatch.delenv(memory.VARIABLE, raising=False)
    assert plan_memory()[:2] == (275 * MB, 1)
    monkeypatch.setenv(memory.VARIABLE, "2150")
    assert plan_memory()[:2] == (1000 * MB, 3)
    assert plan_memory(1350)[:2] == (600 * MB, 2)
    monkeypatch.setenv(memory.VARIABLE, "2GB")
    with pytest.raises(TokenizerError, match="TOKENTRACE_MEMORY must be a number of megabytes"):
        plan_memory()


def test_too_little_memory_is_refused(capsys):
    assert main(["--memory", "2"]) == 2
    assert "--memory must be a number of megabytes from 400 up" in capsys.readouterr().err
