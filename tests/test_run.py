"""The launcher, with the commands that it would run noted instead."""

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    noted = []
    for name in ("constraints.txt", "pyproject.toml"):
        (tmp_path / name).write_text("one")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", str(tmp_path / "python"))
    monkeypatch.setattr(run.venv, "create", lambda *a, **k: (tmp_path / "python").touch())
    monkeypatch.setattr(run, "run", lambda *command: noted.append(" ".join(command[1:])) or 0)
    return noted


def installed(commands):
    return [command.split()[-1] for command in commands if command.startswith("-m pip install")]


def test_the_install_is_repeated_only_when_the_pins_change(commands, tmp_path):
    run.main([])
    run.main([])
    assert installed(commands) == ["."]
    (tmp_path / "constraints.txt").write_text("two")
    run.main([])
    assert installed(commands) == [".", "."]


def test_only_the_test_command_installs_the_test_tools(commands):
    for words in ([], ["refresh"], ["test"], [], ["test", "quick"]):
        run.main(words)
    assert installed(commands) == [".", ".[test]"]


def test_a_failed_install_is_tried_again(commands, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="install failed"):
        patch.setattr(run, "run", lambda *command: 1)
        run.main([])
    run.main([])
    assert installed(commands) == ["."]


def test_jupyterlab_opens_the_start_on_loopback_and_keeps_its_token(commands):
    run.main([])
    assert "--ip=127.0.0.1" in commands[-1] and "00_start.ipynb" in commands[-1]
    assert "token" not in commands[-1]


def test_any_failing_check_fails_the_test_command(commands, monkeypatch):
    assert run.main(["test"]) == 0
    monkeypatch.setattr(run, "run", lambda *command: "mypy" in command)
    assert run.main(["test"]) == 1


def test_only_the_quick_checks_leave_out_the_browser_and_the_slow_tests(commands):
    run.main(["test"])
    whole = commands[1:]
    commands.clear()
    run.main(["test", "quick", "-x"])
    assert commands[:-1] == whole[:-1] and commands[-1].endswith(" -x")
    for option in ("--ignore=tests/browser", "not slow"):
        assert option in commands[-1] and option not in whole[-1]
