"""Totals, subtotals and statistics are refused, and rows that only resemble them are not."""

import numpy as np
import pytest

HEADER = "region,x,y\n"
EAST, WEST = "East,1,10\nEast,2,25\n", "West,3,30\nWest,5,40\n"
DATA = HEADER + EAST + WEST


@pytest.mark.parametrize(
    "text",
    [
        DATA + "Total,11,105\n",
        DATA + "Total,,999\n",
        DATA + "合计,11,105\n",
        DATA + ",11,105\n",
        DATA + "Total,11,105\nSource: ONS,,\n",
        DATA + "Total,11,105\nMedian,2.5,27.5\n",
        DATA + "Mean,2.75,26.25\nSD,1.7,12.5\n",
        DATA + "Min,1,10\nMax,5,40\nn,4,4\n",
        DATA + "Total (all regions),2.75,105\n",
        DATA + "All regions,2.8,105\n",
        DATA + "Total of the country,90,800\n",
        DATA + "Kokku,11,105\nMediaan,2.5,27.5\n",
        DATA + "Kokku,2.75,105\n",
        HEADER + "Deutschland,11,105\n" + EAST + WEST,
        f"{HEADER}{EAST}East Total,3,35\n{WEST}West Total,8,70\nGrand Total,11,105\n",
        f"{HEADER}{EAST}East Total,3,35\n{WEST}West Total,8,70\n",
        f"{HEADER}{EAST}East 汇总,3,35\n{WEST}West 汇总,8,70\n总计,11,105\n",
        f"{HEADER}{EAST}East Average,1.5,17.5\n{WEST}West Average,4,35\n",
        f"{HEADER}{EAST}Subtotal,3,35\n{WEST}Subtotal,8,70\n",
        f"{HEADER}{EAST},3,35\n{WEST},8,70\n",
        f"{HEADER}{EAST},1.5,17.5\n{WEST},4,35\n",
        f"{HEADER}{EAST},3,35\n{WEST},8,70\n,11,105\n",
        f"{HEADER}{EAST}Total,3,35\n{WEST}Total,8,70\nTotal,11,105\n",
        f"{HEADER}Total,3,35\n{EAST}Total,8,70\n{WEST}",
    ],
)
def test_summaries_can_be_left_out_or_kept(read_text, get_refusal, text):
    without, kept = (read_text(text, **call) for call in get_refusal(text).calls)
    assert without.equals(read_text(DATA))
    assert len(kept) == text.count("\n") - 1


@pytest.mark.parametrize("row", ["Total,6,1964.55", "4689,,1964.6"])
def test_a_total_in_a_table_without_labels(read_text, get_refusal, houses, row):
    text = houses.to_csv(index=False) + row
    assert read_text(text, **get_refusal(text).calls[0]).equals(houses)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n",
        "a,b\n0,1\n1,0\n0,0\n1,1\n",
        "film,year,gross\nAlien,1979,105\nTotal Recall,1990,261\nHeat,1995,187\n",
        "film,year,gross\nAlien,1979,105\nHeat,1995,187\nMean Girls,2004,130\n",
        "name,age,height\nAnn,31,165\nBob,45,180\nCy,52,158\nMax,27,175\n",
        "kind,x,y\nA,1,0\nB,0,0\nC,0,7.25\nD,0,0\nE,0,0\nF,0,0\n",
        "kind,x\n" + "A,1\nB,3\nC,2\n" * 2,
        "x,grade\n1,good\n7,average\n4,poor\n9,average\n2,good\n12,average\n",
    ],
)
def test_rows_that_resemble_summaries_are_data(read_text, text):
    assert len(read_text(text)) == text.count("\n") - 1


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (DATA + "Keskmine,2.75,26.25\n", [6]),
        ("site,y\nA,110\nB,254\nC,309\nD,402\nOrtalama,268.75\n", [6]),
        ("site,y,rate\nA,110,1.5\nB,254,2.5\nC,309,1.1\nKokku,673,1.9\n", [5]),
        (DATA + "Source: the agent,2024,\n", [6]),
        (DATA + "Mediaan,2.5,27.5\n", [6]),
        (DATA + "West,8,55\nMediaan,3,30\n", [7]),
        (HEADER + "Mediaan,2.5,27.5\n" + EAST + WEST, [2]),
        (DATA + "Mediaan,2.5,27.5\nSuurim,5,40\n", [6, 7]),
        (f"{HEADER}{EAST}Keskmine,1.5,17.5\n{WEST}Keskmine,4,35\n", [4, 7]),
        (f"{HEADER}{EAST}Ida,1.5,17.5\n{WEST}Lääs,4,35\nKõik,2.75,26.25\n", [4, 7, 8]),
        (f"{HEADER}Ida,1.5,17.5\n{EAST}Lääs,4,35\n{WEST}", [2, 5]),
        (f"{HEADER}{EAST}East,9,90\nKesk,2,25\n{WEST}West,14,31\nKesk,5,31\n", [5, 9]),
        (f"{HEADER}{EAST}Delsumma,3,35\n{WEST}Delsumma,8,70\n", [4, 7]),
        (f"{HEADER}{EAST}Delsumma,3,35\n{WEST}Delsumma,8,70\nKokku,11,105\n", [4, 7, 8]),
        (f"{HEADER}Ida,3,35\n{EAST}Lääs,8,70\n{WEST}", [2, 5]),
    ],
)
def test_a_summary_with_an_unknown_label_is_found_by_its_values(get_refusal, text, lines):
    assert get_refusal(text).listed_lines == lines


@pytest.mark.parametrize("repeat_count", [1, 2, 3, 4])
@pytest.mark.parametrize("seed", range(5))
def test_replicated_measurements_are_not_medians(read_text, seed, repeat_count):
    values = np.random.default_rng(seed).normal(50, 10, 40).round(2).repeat(repeat_count)
    text = "sample,x\n" + "".join(f"S{k},{value}\n" for k, value in enumerate(values))
    assert list(read_text(text)["x"]) == list(values)


@pytest.mark.parametrize("label", ["Subtotal", "Delsumma"])
def test_one_call_skips_every_subtotal_of_a_long_table(read_text, get_refusal, label):
    groups = (
        f"A,{k},{7 * k}\nB,{k + 5},11\n{label},{2 * k + 5},{7 * k + 11}\n" for k in range(1, 151)
    )
    text = HEADER + "".join(groups)
    assert list(read_text(text, **get_refusal(text).calls[0])["region"]) == ["A", "B"] * 150
