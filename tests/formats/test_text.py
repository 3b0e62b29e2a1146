import pytest

from app.formats.problems import Problem
from app.formats.script import read_script
from app.formats.text import decode
from tests.formats.skirmish import TEXT


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "gb18030"])
def test_a_file_reads_the_same_however_an_editor_saved_it(encoding, line_end, mark):
    script = read_script((mark + TEXT.replace("\n", line_end)).encode(encoding))
    unit = script.scenario.battle.units["a"]
    assert (unit.machine.name, unit.pilot.name) == ("扎古２", "Renée Müller")
    assert script == read_script(TEXT.encode())


@pytest.mark.parametrize("text", ["Renée", "Zoë", "機動戰士"])
def test_gb18030_is_read_without_any_simplified_chinese_in_it(text):
    assert decode(text.encode("gb18030")) == text


@pytest.mark.parametrize("data", ["Renée Müller".encode("cp1252"), b"\x89PNG\r\n\x1a\n\xff"])
def test_other_bytes_are_refused_rather_than_read_as_the_wrong_characters(data):
    with pytest.raises(Problem, match="save it as UTF-8"):
        decode(data)
