"""Running only the code that an answer needs, and attributing its errors."""

import pytest

from course_utils.course.answers import check_answer, find_source_index, run_sources

COST = "def my_cost(x, y, w, b):\n    return HALF * np.mean((w * x + b - y) ** 2)"


@pytest.mark.parametrize(
    "definitions",
    [
        ["HALF = 0.5"],
        ["ONE, TWO = 1, 2", "def divide(a):\n    return a / TWO", "HALF = divide(ONE)"],
        ["from math import *\nHALF = round(sin(pi / 6), 9)"],
        ["import fractions as f", "HALF = float(f.Fraction(1, 2))"],
        ["from math import absent, e as HALF\nHALF = HALF / HALF / 2"],
        ["table = {}\ntable['half'] = 0.5", "HALF = table['half']"],
        ["values = []\nfor k in (1, 2):\n    values.append(1 / k)", "HALF = values[1]"],
        ["class Constants:\n    half = 1", "Constants.half /= 2", "HALF = Constants.half"],
        ["%%time\n!pip install numpy\n%matplotlib inline\nnp.mean?\nHALF = 0.5"],
        ["    ONE = 1\r\n    HALF = ONE / 2"],
        ["?np.mean\nfiles = !ls\ntimes = %timeit -o 1\nHALF = 0.5"],
        ["%time HALF = 0.5"],
        ["if True:\n    %config X.y = 1\n    HALF = 0.5"],
        ["text = 'abc'\nHALF = (7\n    %len(text)\n    != 0) / 2"],
        ["HALF = (", "HALF = 0.5"],
    ],
)
def test_helpers_and_constants_in_other_sources_count(definitions):
    assert check_answer("cost", "my_cost", [*definitions, COST]).passed


@pytest.mark.parametrize(
    "unrelated",
    ["def other(:", "other = 1 / 0", "x = y = w = b = 1 / 0", "return", "'\ud800'", "(" * 10_000],
    ids=range(6),
)
def test_an_unrelated_error_has_no_effect(unrelated):
    assert check_answer("cost", "my_cost", [unrelated, "HALF = 0.5", COST]).passed
    expected = check_answer("cost", "my_cost", ["HALF = 1", COST])
    assert check_answer("cost", "my_cost", [unrelated, "HALF = 1", COST]) == expected


def test_labs_plots_and_unrelated_statements_are_not_run(capsys):
    source = "print(1)\nunused = print(2)\nvalue = labs.f(print(3))\nvalue = print(4)"
    assert run_sources([source], ["value"])[1] == []
    assert capsys.readouterr().out == "4\n"


@pytest.mark.parametrize(
    "gradient",
    [
        "import math\ndef my_gradient(x, y, w, b)\n    return 0, 0",
        "def my_gradient(x, y, w, b):\n    return 1 / 0",
        "import sys\nmy_gradient = sys.exit()",
        "while True:\n    my_gradient = None; [0 for _ in iter(int, 1)]",
    ],
)
def test_an_error_in_a_needed_source_is_attributed_to_it(gradient, answers):
    sources = [answers["cost"], gradient, answers["step"]]
    result = check_answer("step", "my_step", sources)
    assert (result.status, find_source_index(result, sources), result.line_number) == (
        "failed",
        1,
        2,
    )
    assert check_answer("step", "my_step", sources, {"my_gradient": "gradient"}).passed


def test_a_reference_does_not_count_as_using_the_package(answers):
    references = {"my_cost": "cost", "my_step": "step"}
    result = check_answer("train", "my_train", [answers["train"]], references)
    assert (result.passed, result.uses_package) == (True, False)


def test_the_last_source_is_run_whole_on_request(capsys):
    sources = ["print('first')\nHALF = 0.5", f"{COST}\nprint('last')"]
    check_answer("cost", "my_cost", sources)
    assert capsys.readouterr().out == ""
    check_answer("cost", "my_cost", sources, run_last_source=True)
    assert capsys.readouterr().out == "last\n"


@pytest.mark.parametrize(
    ("before", "after", "line_number"),
    [
        ("", "print(absent)", 4),
        ("1 / 0", "", 1),
        ("", "value = 1 / 0\nvalue = 1", 4),
        ("", "raise SystemExit", 4),
        ("import absent_module", "", 1),
    ],
)
def test_an_error_beside_a_correct_answer_is_reported(before, after, line_number):
    sources = ["HALF = 0.5", f"{before}\n{COST}\n{after}"]
    result = check_answer("cost", "my_cost", sources, run_last_source=True)
    assert (result.passed, result.diagnosis) == (True, "correct")
    assert (find_source_index(result, sources), result.line_number) == (1, line_number)
    assert sources[1].splitlines()[line_number - 1] in result.notes[-1]


def test_a_missing_function_is_not_started():
    result = check_answer("cost", "my_cost", ["HALF = 0.5"])
    assert (result.status, find_source_index(result, ["HALF = 0.5"])) == ("not_started", None)
