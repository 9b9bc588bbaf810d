"""Every row is checked against the table's width, whatever else the file holds."""

import numpy as np
import pandas as pd
import pytest


@pytest.mark.parametrize("sep", [",", " "])
def test_a_cell_of_several_lines_counts_each_line(read_text, get_refusal, sep):
    expected = pd.DataFrame({"size": range(120), "note": ["a", "b", f"c\n1{sep}2\n\nd"] * 40})
    text = expected.to_csv(sep=sep, index=False)
    pd.testing.assert_frame_equal(read_text(text, sep=sep), expected)
    assert get_refusal(text + "7\n", sep=sep).listed_lines == [242]


@pytest.mark.parametrize("note", ['5" pipe', '"' + "word " * 30_000 + 'end"'], ids=["inch", "long"])
def test_an_unusual_cell_is_read_whole(read_text, note):
    table = read_text(f"x,note\n1,ok\n2,{note}\n4,{note}\n")
    assert list(table["note"]) == ["ok", *[note.removeprefix('"').removesuffix('"')] * 2]


@pytest.mark.parametrize(
    ("sep", "row"),
    [
        *((" ", row) for row in ["1600  2", " 1600 2", "1600 2 "]),
        *((",", row) for row in ["1600,2", "1,600,2,3", 'c."1,600",2,3', '"1600,2,3', '"1,2",3']),
    ],
)
def test_a_malformed_row_is_listed(get_refusal, sep, row):
    text = "a,b,c\n2104,3,400.15\n{}\n985,1,12.5\n".replace(",", sep).format(row)
    assert get_refusal(text) == ([3], [{"skip_lines": [3]}])


def test_every_line_that_the_call_skips_is_listed(get_refusal):
    rows = "".join(f"{k} {k}.5 7{' estimate' * (k % 4 == 0)}\n" for k in range(1, 300))
    refusal = get_refusal("day depth flow\ncm lps\n" + rows)
    assert refusal.listed_lines[:3] == [2, 6, 10]
    assert refusal.calls == [{"skip_lines": refusal.listed_lines}]


@pytest.mark.parametrize("seed", range(12))
def test_a_short_or_long_row_is_found_among_blank_lines(read_text, get_refusal, seed):
    random = np.random.default_rng(seed)
    m = random.integers(5, 400)
    expected = pd.DataFrame(
        {
            "kind": random.choice(["None", "big, old", 'a "b"'], m).tolist(),
            "count": random.integers(-5000, 5000, m),
            "length": random.normal(0, 300, m).round(random.integers(1, 16)),
        }
    ).iloc[:, random.permutation(3)]
    sep, decimal = [(",", "."), (";", ","), ("\t", "."), ("|", ",")][seed % 4]
    lines = expected.to_csv(sep=sep, decimal=decimal, index=False).splitlines()
    for blank in ["", " ", sep * 2][: seed % 3 + 1]:
        lines.insert(random.integers(1, len(lines) + 1), blank)
    index = random.integers(1, len(lines) + 1)
    lines.insert(index, sep.join("7" * random.choice([1, 2, 4, 5])))
    refusal = get_refusal("\n".join(lines))
    assert refusal.listed_lines == [index + 1]
    actual = read_text("\n".join(lines), **refusal.calls[0])
    pd.testing.assert_frame_equal(actual, expected, check_exact=True)


@pytest.mark.parametrize("sep", [",", "\t", " "])
def test_irregular_lines_stay_in_order_among_regular_ones(read_text, sep):
    rows = ["1,a", '2,5"', "", "3,b", ",", '4,"c\n7,d\n\ne"', "5,f", '6,"g"', ",", ","]
    table = read_text("\n".join(["x,note", *rows]).replace(",", sep), sep=sep)
    assert table.to_dict("list") == {
        "x": [1, 2, 3, 4, 5, 6],
        "note": ["a", '5"', "b", f"c\n7{sep}d\n\ne", "f", "g"],
    }


@pytest.mark.parametrize("row", [" 7, NA", '7, ""', "7, "])
def test_a_padded_row_below_the_sample_is_read(read_text, row):
    table = read_text("x,y\n" + "1,2.5\n" * 300 + row + "\n3,4\n")
    assert table.tail(2).fillna(0).to_numpy().tolist() == [[7, 0], [3, 4]]
