"""Only numbers with one reading decide the decimal mark."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        'a,b\n850,1\n"2,104",2\n',
        "a;b\n850;1\n2.104;2\n",
        "a\tb\n850\t1\n2.104\t2\n",
        'a,b\n850,"4,5"\n2.104,2\n',
        pytest.param("a\tb\n" + "850\t1\n" * 500 + "2.104\t2\n", id="below the sample"),
        pytest.param("a;b\n850;1.\n2.104;2.\n", id="ranks"),
        pytest.param("a;b\n850;1.\n2,104;2.\n", id="ranks and a comma"),
        pytest.param("a;b\n850;01.2024\n2.104;12.2024\n", id="months"),
        pytest.param("a;b\n850;2024.01\n2.104;2024.12\n", id="years and months"),
        pytest.param("a;b\n850;2024.1\n2.104;2024.2\n", id="quarters"),
        pytest.param('a,b\n850,"10,12"\n"2,104","3,14"\n', id="lists of two digits"),
        pytest.param("a;b\n850;10.30\n2.104;14.45\n", id="times"),
        pytest.param("a;b\n850;45.20\n2.104;62.01\n", id="codes of one width"),
        pytest.param("a\tb\n850\t01.61\n2.104\t62.01\n", id="codes with a leading zero"),
        pytest.param("a\tb\n850\t45.20\n2.104\t138.9\n", id="codes with a trailing zero"),
        pytest.param("a\tb\n850\t45.21\n1.200\t7.65\n2.104\t62.01\n", id="an unpadded integer"),
        pytest.param("a;b\n850;1.1\n2.104;1.2\n", id="sections"),
        pytest.param('a,b\n850,"1,2"\n"2,104","2,3"\n', id="lists"),
        pytest.param("a\tb\n850\t1,2\n2,104\t1,2,3\n", id="longer lists"),
    ],
)
def test_a_number_with_two_readings_is_never_guessed(read_text, get_refusal, text):
    readings = {read_text(text, **call)["a"].iloc[-1] for call in get_refusal(text).calls}
    assert readings == {2104, 2.104}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;b\n850;1,5\n2.104;2\n", 2104),
        ("a;b\n850;612,75\n2,104;2\n", 2.104),
        ("a\tb\n850\t0.25\n2.104\t2\n", 2.104),
        ("a\tb\n1.200\t45.20\n2.104\t62.01\n", 2.104),
        ("a;b\n1.200;7.25\n2.104;62.01\n", 2.104),
        ("a,b\n850,1\n2.104,2\n", 2.104),
        ("a;b\n1.234.567;0.25\n2.104;2\n", 2104),
    ],
)
def test_another_number_can_show_the_mark(read_text, text, expected):
    assert read_text(text)["a"].iloc[-1] == expected


@pytest.mark.parametrize("sep", ["\t", ","])
@pytest.mark.parametrize("cell", ["1,5", "12,34", "1234,567", "0,125", "1,2345", "1.5,000", "1,"])
def test_a_misplaced_thousands_mark_is_not_dropped(read_text, sep, cell):
    text = f"a{sep}b\n" + f'"1,234.5"{sep}1\n' * 300 + f'"{cell}"{sep}2\n'
    assert list(read_text(text)["a"].tail(2)) == [1234.5, cell]
