"""The separator is the one that agrees with the header."""

import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rent\n1 200,5\n2 410,1\n", {"rent": [1200.5, 2410.1]}),
        ("1 200,5\n2 410,1\n", {"column1": [1200.5, 2410.1]}),
        ("monthly rent\n1,5\n2\n", {"monthly rent": [1.5, 2]}),
        ("name\nAnn\nBob Ray\nCy\n", {"name": ["Ann", "Bob Ray", "Cy"]}),
        ("a,b\n1 200,5\n2 410,1\n", {"a": [1200, 2410], "b": [5, 1]}),
        ("a b\n1,5 2\n3 4,5\n", {"a": [1.5, 3], "b": [2, 4.5]}),
        ("1,5\n2,7\n", {"column1": [1, 2], "column2": [5, 7]}),
        ("1,5;2,5\n4,5;3,5\n", {"column1": [1.5, 4.5], "column2": [2.5, 3.5]}),
        ("a, m;b, kg\n1,5;2,5\n4,5;3,5\n", {"a, m": [1.5, 4.5], "b, kg": [2.5, 3.5]}),
        ("x,codes\n1,44;55\n2,66;77\n", {"x": [1, 2], "codes": ["44;55", "66;77"]}),
        ("x,codes\n1,4|5\n2,6|7\n", {"x": [1, 2], "codes": ["4|5", "6|7"]}),
        ("x codes\n1 4;5\n2 6;7\n", {"x": [1, 2], "codes": ["4;5", "6;7"]}),
        ("room no\tm\nRoom 1\t5\nRoom 2\t7\n", {"room no": ["Room 1", "Room 2"], "m": [5, 7]}),
        (
            "My flat data\nfloor area,rent paid\n30 m2,600 EUR\n45 m2,800 EUR\n",
            {"floor area": ["30 m2", "45 m2"], "rent paid": ["600 EUR", "800 EUR"]},
        ),
        (
            "Rents, 2024\nsite|rent, net\nA|4,733.5\nB|5,226.5\n",
            {"site": ["A", "B"], "rent, net": [4733.5, 5226.5]},
        ),
        (
            'a b c\n1.5   2\t"x y"\n2.5   3\t"z"\n',
            {"a": [1.5, 2.5], "b": [2, 3], "c": ["x y", "z"]},
        ),
        (
            '名，数\n"甲，乙"，1\n5"盘，2\n丙，3\n',
            {"名": ["甲，乙", '5"盘', "丙"], "数": [1, 2, 3]},
        ),
        ('a b\n1  "x\ty"\n2  "z"\n', {"a": [1, 2], "b": ["x\ty", "z"]}),
        (" 2.10e+03 3.00e+00\n 1.60e+03 2.00e+00\n", {"column1": [2100, 1600], "column2": [3, 2]}),
    ],
)
def test_the_separator_is_detected(read_text, text, expected):
    assert read_text(text).to_dict("list") == expected


def test_any_other_separator_can_be_given(read_text):
    assert read_text("a:b\n1:2\n4:3\n", sep=":").to_dict("list") == {"a": [1, 4], "b": [2, 3]}


@pytest.mark.parametrize(
    "text",
    [
        '"depth,cost"\n"1,5.5"\n"2,6.5"\n',
        'depth,cost\n"1,""2,5"""\n"2,""4,5"""\n"3,""6,5"""\n',
        'depth;cost\n"1;2"\n"2;4"\n"3;7"\n',
    ],
)
def test_rows_quoted_as_one_cell_are_refused(get_refusal, text):
    assert get_refusal(text).calls == []


def test_a_short_row_does_not_turn_commas_into_decimal_marks(get_refusal):
    assert get_refusal("a,b\n1,5\n2,7\n3\n4,5\n").listed_lines == [4]
