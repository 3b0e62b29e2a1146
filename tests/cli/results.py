"""What a command leaves behind."""


def sentence(result):
    assert result.exit_code == 1
    assert isinstance(result.exception, SystemExit)
    [line] = result.output.splitlines()
    return line


def contents(folder):
    """Every file but the locks and SQLite's index of its log, which hold no data."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file: file.read_bytes() for file in files if not file.name.endswith(("lock", "-shm"))}
