"""`read_table` as a whole: the forms of one table, its arguments and its result."""

import json
import traceback

import pandas as pd
import pytest

from course_utils import fit_linear, read_table
from course_utils.inputs import limits

CLEAN = "size,bedrooms,price\n2104,3,400.15\n1600,2,329.9\n985,1,1234.5\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
FORMS = {
    "clean": CLEAN,
    "byte order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line ending": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n \n"),
    "quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "padded cells": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "full-width commas": CLEAN.replace(",", "，"),
    "aligned": CLEAN.replace(",", "    ").replace("\n", "\n  "),
    "commented header": "# " + CLEAN.replace(",", " "),
    "prefixed header": "Data: " + CLEAN.replace(",", " "),
    "decimal commas": EUROPEAN,
    "separator ends each row": CLEAN.replace("\n", ",\n"),
    "separator ends all but the header": CLEAN.replace("\n", ",\n").replace("price,", "price"),
    "separator ends the header": CLEAN.replace("price", "price,"),
    "bare separators": CLEAN.replace("\n", "\n,,\n"),
    "thousands": CLEAN.replace("2104", '"2,104"'),
    "full-width digits": CLEAN.replace("400.15", "４００．１５"),
    "dollars": CLEAN.replace("400.15", "$400.15"),
    "points in thousands": EUROPEAN.replace("1234,5", "1.234,5"),
    "spaces in thousands": EUROPEAN.replace("1234,5", "1 234,5"),
    "no-break spaces in thousands": EUROPEAN.replace("1234,5", "1\u202f234,5"),
    "title": "House prices\n" + CLEAN,
    "export details": "House prices,,\nExported,2024-05-01,\nRows,3,\n\n" + CLEAN,
    "title with a comma": "Prices, 2024\n" + EUROPEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "note beside a row": CLEAN.replace("329.9", "329.9,,sold twice"),
    "note beside the header": CLEAN.replace("\n", ",,\n").replace("price,,", "price,,in dollars"),
    "note in the next column": CLEAN.replace("\n", ",\n").replace("329.9,", "329.9,sold twice"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_table(read_text, houses, form):
    pd.testing.assert_frame_equal(read_text(FORMS[form]), houses)


@pytest.mark.parametrize(
    ("name", "encoding", "index"), [("面积", "gbk", 0), ("größe", "cp1252", 1), ("a", "utf-16", 2)]
)
def test_another_encoding_is_requested(read_text, get_refusal, houses, name, encoding, index):
    content = CLEAN.replace("size", name).encode(encoding)
    actual = read_text(content, **get_refusal(content).calls[index])
    pd.testing.assert_frame_equal(actual, houses.rename(columns={"size": name}))


def test_any_number_of_lines_can_be_skipped(read_text, houses):
    actual = read_text(f"{'note ' * 20}\n" * 1000 + CLEAN, skip_lines=range(1, 1001))
    pd.testing.assert_frame_equal(actual, houses)


def test_attrs_hold_the_call(read_text, tmp_path):
    assert read_text(CLEAN, skip_lines=[3], header=None, na_values=[-9]).attrs == {
        "call": f"read_table({json.dumps(str(tmp_path / 'table.csv'))}, skip_lines=[3])",
        "na_values": ["-9"],
    }


def test_a_suggested_call_retains_the_given_arguments(get_refusal):
    refusal = get_refusal("old\n" + CLEAN + "End\n", skip_lines=[1], sep=",", na_values=[":", -9])
    assert refusal.calls == [{"skip_lines": [1, 6], "sep": ",", "na_values": [":", -9]}]


def test_a_refusal_has_one_frame_of_the_package_and_no_chain(read_text):
    with pytest.raises(ValueError) as error:
        read_text(CLEAN.replace("1600", '"1600'))
    frames = [frame for frame in traceback.extract_tb(error.tb) if "course_utils" in frame.filename]
    assert [frame.name for frame in frames] == ["read_table"]
    assert error.value.__suppress_context__


@pytest.mark.parametrize("marker", ["n/a", "", "?", "None"])
def test_a_fit_names_the_column_with_a_missing_value(read_text, marker):
    table = read_text(CLEAN.replace("329.9", marker))
    with pytest.raises(ValueError, match="'price'"):
        fit_linear(table["size"], table["price"])
    assert list(table["price"].dropna()) == [400.15, 1234.5]


@pytest.mark.parametrize("word", ["#DIV/0!", "about 400"])
def test_a_fit_quotes_a_word_among_numbers(read_text, word):
    table = read_text(CLEAN.replace("329.9", word)).dropna()
    with pytest.raises(ValueError, match=word):
        fit_linear(table["size"], table["price"])


@pytest.mark.parametrize("key", ["prize", ["size", "prize"]])
def test_a_mistyped_column_lists_the_columns(read_text, key):
    with pytest.raises(KeyError, match=r"'prize'.*'size', 'bedrooms', 'price'"):
        read_text(CLEAN)[key]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("skip_lines", 1),
        ("skip_lines", ["2"]),
        ("na_values", None),
        ("names", "size"),
        ("na_values", ":"),
        ("na_values", {"size": [0]}),
        ("sep", "::"),
        ("decimal", ";"),
    ],
)
def test_an_invalid_argument_is_named(read_text, name, value):
    with pytest.raises(ValueError, match=f"table.csv: {name}"):
        read_text(CLEAN, **{name: value})


@pytest.mark.parametrize("text", ["", "\n ,\n", "size,bedrooms,price\n"])
def test_a_file_without_rows_is_refused(get_refusal, text):
    assert get_refusal(text).calls == []


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        read_table(tmp_path / "nowhere.csv")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(ValueError, match=f"{limits.MAX_FILE_BYTES:,}"):
        read_table(tmp_path / "huge.csv")
