"""Units and footnotes are refused, and rows with missing values are not."""

import pandas as pd
import pytest

HEADER, ROWS = "town,x,y\n", "Ash,1,10\nElm,2,25\nOak,3,30\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (HEADER + ",cm,kg\n" + ROWS, 2),
        (HEADER + "unit,cm,kg\n" + ROWS, 2),
        (HEADER + "----,---,---\n" + ROWS, 2),
        (HEADER + ROWS.replace("Elm", HEADER + "Elm"), 3),
        (HEADER + ROWS + "Source: an estate agent\n", 5),
        (HEADER + ROWS + "Source: an estate agent,,\n", 5),
        (HEADER + ROWS + "Source:,ONS,\n", 5),
        (HEADER + ROWS + "* provisional,,\n", 5),
        (HEADER + ROWS + ",see the appendix,\n", 5),
        (HEADER + ROWS + "Bron,2024,\n", 5),
        (HEADER + ROWS + "Allikas,2024,\n", 5),
        (HEADER + ROWS + "Allikas,ESA,2024\n", 5),
        (HEADER + ROWS + "Bron,2023,2024\n", 5),
        (HEADER + ROWS + "Page:,1,\n", 5),
        (HEADER + ROWS + "\nVersie,2,\n", 6),
        (HEADER + ROWS + ",,\nPeriode,2019,2024\n", 6),
        (HEADER + "-,-,-\n" + ROWS, 2),
        (HEADER + ",–,–\n" + ROWS, 2),
        (HEADER + "Einheit,-,/\n" + ROWS, 2),
    ],
)
def test_the_first_call_leaves_out_only_the_note(read_text, get_refusal, text, line):
    refusal = get_refusal(text)
    assert refusal.listed_lines == [line]
    pd.testing.assert_frame_equal(read_text(text, **refusal.calls[0]), read_text(HEADER + ROWS))


@pytest.mark.parametrize(
    "row",
    [
        "Yew,,",
        "Yew,NA,NA",
        "Yew,:,:",
        "Yew,<1,ND",
        "Yew,4,",
        "\nYew,4,<1",
        "\nYew,4,9",
        "Yew,2024,9",
    ],
)
def test_a_row_with_at_most_one_trait_of_a_note_can_be_data(read_text, row):
    assert list(read_text(f"{HEADER}{ROWS}{row}\n")["town"]) == ["Ash", "Elm", "Oak", "Yew"]


def test_a_complete_row_with_an_unusual_label_is_data(read_text):
    assert len(read_text(HEADER + ROWS + "\nLong Acre,4,9\n")) == 4


def test_a_first_row_of_dashes_can_be_units_or_missing_values(read_text, get_refusal):
    text = "x,y\n-,-\n1,10\n2,25\n"
    assert [len(read_text(text, **call)) for call in get_refusal(text).calls] == [2, 3]


def test_a_labelled_first_row_of_dashes_is_missing_values(read_text):
    assert list(read_text(HEADER + "Yew,-,-\n" + ROWS)["x"].isna()) == [True, False, False, False]


def test_unknown_words_in_a_labelled_row_are_offered_as_markers(get_refusal):
    refusal = get_refusal(HEADER + ROWS + "Yew,absent,absent\n")
    assert refusal.calls == [{"na_values": ["absent"]}, {"skip_lines": [5]}]
