"""Bytes to text. Python's codecs write the bytes."""

import codecs

import pytest

import graphgames as gg
from graphgames.inputs.files import decode

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


pytestmark = pytest.mark.filterwarnings("ignore:.*is not Unicode")


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    ["A,B", "A,é", "Zoë,é", "“São Paulo” – Köln €5\n", "A,é\n\x1a", "1 2\n" * 300_000 + "2 Zoë"],
    ids=lambda text: ascii(text[-9:]),
)
def test_text_comes_back_from_each_encoding(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("ISO-8859-2", "iso-8859-2", "Łódź"),
        ("ISO-8859-15", "iso-8859-15", "Sœur"),
        ("windows-1251", "cp1251", "Москва"),
        ("Shift_JIS", "shift_jis", "東京"),
        ("UTF-16", "utf-16", "Łódź"),
        ("ISO-8859-1", "utf-8", "Łódź"),
        ("UTF-8", "cp1252", "Zoë"),
    ],
)
def test_xml_is_in_the_encoding_that_it_declares_unless_it_was_saved_again(
    tmp_path, declared, saved, name
):
    text = f'<?xml version="1.0" encoding="{declared}"?><graphml><graph><node id="{name}"/>'
    (file := tmp_path / "a.graphml").write_bytes(f"{text}</graph></graphml>".encode(saved))
    assert list(gg.read_graph(file)) == [name]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "from,to\nŁódź,Kraków\nPlzeň,Łódź\n"),
        ("cp1251", "Москва,Тверь\nТверь,Казань\n"),
        ("cp1252", "Köln,München\nMünchen,Gießen\n"),
        ("cp1253", "Αθήνα,Πάτρα\nΠάτρα,Βόλος\n"),
        ("cp1254", "İzmir,Muğla\nMuğla,Eskişehir\n"),
        ("gb18030", "北京,上海\n上海,广州\n"),
        ("cp932", "東京,大阪\n大阪,京都\n"),
        ("cp949", "서울,부산\n부산,대구\n"),
    ],
)
def test_a_windows_code_page_is_read_and_named(encoding, text):
    with pytest.warns(UserWarning, match="a.csv is not Unicode, and was read as") as said:
        assert decode(text.encode(encoding), "a.csv") == text
    named = str(said[0].message).split("read as ")[1].split(".")[0]
    assert codecs.lookup(named).name == encoding


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
def test_unicode_needs_no_warning(encoding):
    assert decode("Łódź,東京".encode(encoding), "a.csv") == "Łódź,東京"


@pytest.mark.parametrize("first", ["OTTO", "ID3", "MZ", "PAR1"])
def test_a_first_name_that_is_some_formats_signature_is_a_name(first, tmp_path):
    (tmp_path / "pairs.txt").write_text(f"{first} B\nB {first}\n")
    assert set(gg.read_graph(tmp_path / "pairs.txt")) == {first, "B"}
