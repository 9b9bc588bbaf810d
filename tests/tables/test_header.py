"""The header is found, or asked about. No row of data takes its position."""

import pandas as pd
import pytest

NAMES = ["size", "bedrooms", "price"]
ROWS = "2104,3,400.15\n1600,2,329.9\n985,1,1234.5\n"


@pytest.mark.parametrize("header", ["", "size,bedrooms,price\n"])
def test_names_replace_no_row(read_text, houses, header):
    pd.testing.assert_frame_equal(read_text(header + ROWS, names=NAMES), houses)


@pytest.mark.parametrize(
    ("text", "names", "row_count"),
    [
        (ROWS, ["column1", "column2", "column3"], 3),
        ("7.2045,12.318\n4.9312,2.8406\n9.0771,0.954\n", ["column1", "column2"], 3),
        ("A,0.612,21\nA,0.27,4\nB,0.48,12\nC,0.19,5\n", ["column1", "column2", "column3"], 4),
        ("Patients,\nage,kind\n30,x\n40,y\n", ["age", "kind"], 2),
        ("Exported,2024-05-01\nAuthor:,Ann\nname,value\nA,1\nB,4\n", ["name", "value"], 2),
        ('"size\n(m2)",rent\n30,600\n45,800\n', ["size\n(m2)", "rent"], 2),
        (",a\n0,1.5\n1,2.5\n", ["column1", "a"], 2),
        ("Title,\na,b\nx,y\n", ["a", "b"], 1),
        ("sample,conc\n\nA,<0.5\nB,2.1\nC,3.4\n", ["sample", "conc"], 3),
        ("sample,conc\nA,ND\n\nB,ND\nC,3.4\nD,4.5\n", ["sample", "conc"], 4),
        ("Probe;Wert\n\nA;k.A.\nB;2,1\nC;3,4\n", ["Probe", "Wert"], 3),
        ("样品,浓度\n\n甲,未检出\n乙,2.1\n丙,3.4\n", ["样品", "浓度"], 3),
    ],
)
def test_the_header_is_detected(read_text, text, names, row_count):
    table = read_text(text)
    assert (list(table), len(table)) == (names, row_count)


@pytest.mark.parametrize(
    "text",
    [
        "town,2019,2020\nA,5.5,6.1\nB,5.5,6.1\n",
        "town,2019\nA,55\nB,55\n",
        "0,1\n5.5,6.1\n5.5,6.1\n",
        "a,7\n1,2\n1,2\n",
        "name,10,20,50\na,5,7,9\nb,6,8,12\n",
        "dose,0.1,0.5,1.0\nctrl,5.2,7.7,1.9\nmut,4.1,8.3,2.6\n",
        "Name,1,2,3\nAnn,5,7,9\nBob,4,8,12\n",
        "Name,12,7,30\nAnn,5,7,9\nBob,14,8,32\n",
        "Liik,12,7,30\nAsh,5.5,7.1,29.3\nElm,14.2,8.4,32.6\n",
        "Liik,3,6,9\nAsh,5,8,9\nElm,4,8,13\n",
        "Liik,1,2,4\nAsh,5,8,9\nElm,4,8,13\n",
        "Liik,412,307\nAsh,5,7\nElm,4,8\nOak,9,3\nYew,7,2\n",
        "liik,5,7\nAsh,5,7\nLong Acre,4,8\nOak,9,3\nHigh Wood,7,2\n",
        "town,<18,>65\nA,5,7\nB,4,8\n",
        "date,205,101,377\n2024-01-01,5,7,9\n2024-01-02,4,8,2\n2024-01-03,9,3,3\n",
    ],
)
def test_a_header_with_numbers_is_asked_about(read_text, get_refusal, text):
    as_names, as_data = (read_text(text, **call) for call in get_refusal(text).calls)
    header, *rows = text.splitlines()
    assert list(as_names) == header.split(",")
    assert (len(as_names), len(as_data)) == (len(rows), len(rows) + 1)


@pytest.mark.parametrize(
    ("above", "arguments", "index"),
    [
        ("Made by,the agent,today\nsize,bedrooms,price\n", {}, 2),
        ("Made by,the agent,today\n\nsize,bedrooms,price\n", {}, 0),
        ('"House prices\nsize,bedrooms,price\n', {}, 0),
        ("House prices\n", {"names": NAMES}, 0),
        ("a,b,c\n", {"names": NAMES}, 1),
    ],
)
def test_a_doubtful_line_above_the_rows(read_text, get_refusal, houses, above, arguments, index):
    call = get_refusal(above + ROWS, **arguments).calls[index]
    pd.testing.assert_frame_equal(read_text(above + ROWS, **call), houses)


def test_a_table_of_words_with_an_uneven_first_line_is_refused(get_refusal):
    assert get_refusal("\ta\nb\nc\n").listed_lines == [1]


def test_a_row_of_unknown_words_does_not_replace_the_header(read_text, get_refusal):
    text = "sample,conc\n\nA,trace\nB,2.1\nC,3.4\n"
    call = get_refusal(text, **get_refusal(text).calls[0]).calls[0]
    assert list(read_text(text, **call)["sample"]) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("x,y\n1,5.5,7\n2,6.5,9\n", [["x", "y", "column3"], ["column1", "x", "y"]]),
        ('"x" "y"\n"1" 5.5 7\n"2" 6.5 9\n', [["column1", "x", "y"], ["x", "y", "column3"]]),
    ],
    ids=["last unnamed", "R row names"],
)
def test_a_short_header_is_offered_in_both_alignments(read_text, get_refusal, text, orders):
    tables = [read_text(text, **call) for call in get_refusal(text).calls[:2]]
    assert [list(table) for table in tables] == orders
    assert tables[0].to_numpy().tolist() == [[1, 5.5, 7], [2, 6.5, 9]]
