"""The marks that `regression-grade` gives."""

import json
import re

import pytest
from support import ROOT

from benchmarks.grading import fill_solutions
from course_utils.course.notebooks import get_code_sources, list_lessons, remove_solutions
from course_utils.exercises import EXERCISES

LESSON_ONE = ["cost", "gradient", "step", "train"]
EDITIONS = {
    "en": list_lessons(),
    "zh": list_lessons("zh"),
    "1.0.0": sorted((ROOT / "tests/released/1.0.0").glob("*.ipynb")),
    "2.0.0": sorted((ROOT / "tests/released/2.0.0").glob("*[!h].ipynb")),
    "2.0.0 zh": sorted((ROOT / "tests/released/2.0.0").glob("*_zh.ipynb")),
}


def list_earned(row):
    return [name for name in EXERCISES if row[name]]


def solve_lesson(path):
    lesson = json.loads(path.read_bytes())
    return fill_solutions(lesson, lesson)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_release_earns_full_marks_when_solved_and_none_when_blank(edition, grade_files):
    files = {}
    for number, path in enumerate(EDITIONS[edition]):
        files[f"solved/copy ({number}).ipynb"] = json.dumps(solve_lesson(path))
        files[f"blank/{path.name}"] = path.read_text("utf-8")
    rows = grade_files(files)
    assert rows["solved"]["total"] == (9 if edition == "1.0.0" else 15)
    assert rows["blank"]["total"] == 0
    assert rows["solved"]["notes"] == rows["blank"]["notes"] == ""


def test_rearranged_notebooks_earn_the_same_marks(grade_files, encode_notebook):
    lessons = [get_code_sources(solve_lesson(path)) for path in list_lessons()]
    merged = [source for sources in lessons for source in sources]
    unchecked = [re.sub(r"(?m)^check\(.*", "", source) for source in merged]
    rows = grade_files(
        {
            "merged.ipynb": encode_notebook(*merged),
            "merged without checks.ipynb": encode_notebook(*unchecked),
            **{f"one cell/{k}.ipynb": encode_notebook("\n".join(s)) for k, s in enumerate(lessons)},
        }
    )
    assert [row["total"] for row in rows.values()] == [15, 15, 15]


def test_the_best_definition_and_the_best_copy_count(grade_files, encode_notebook, answers):
    correct = list(answers.values())
    wrong = [source.replace("return", "return 1 +") for source in correct]
    helper_call = "def my_cost(*arguments):\n    return compute(*arguments)"
    helper = answers["cost"].replace("my_cost", "compute")
    rows = grade_files(
        {
            "corrected later.ipynb": encode_notebook(*wrong, *correct),
            "experiment later.ipynb": encode_notebook(*correct, *wrong),
            "helper later.ipynb": encode_notebook(helper_call, *correct[1:], helper),
            "helper corrected.ipynb": encode_notebook(
                "compute = None", helper_call, *correct[1:], helper, 'check("cost", my_cost)'
            ),
            "two copies/1.ipynb": encode_notebook(*correct),
            "two copies/2.ipynb": encode_notebook(*wrong),
        }
    )
    assert [list_earned(row) for row in rows.values()] == [LESSON_ONE] * 5


def test_an_answer_that_passes_in_jupyter_earns_its_point(grade_files, encode_notebook):
    answer = (
        "def my_cost(x, y, w, b):\n"
        "    display(w)\n"
        "    return max(0, sum((predict(x, w, b) - y) ** 2)) / (2 * len(y))\n"
        'check("cost", my_cost)'
    )
    helper = "def predict(x, w, b):\n    return w * x + b"
    notebooks = {
        "built-in shadowed later": [helper, answer, "sum = 0"],
        "star import later": [helper, answer, "from numpy import *"],
        "helper reassigned later": [helper, answer, "predict = 0"],
        "crash later": [helper, answer, "import os\npredict = os._exit(0)"],
        "helper corrected later": [helper.replace(" + b", ""), answer, helper],
    }
    rows = grade_files({f"{name}.ipynb": encode_notebook(*s) for name, s in notebooks.items()})
    assert [list_earned(row) for row in rows.values()] == [["cost"]] * len(notebooks)


# Each follows a correct `compute`, which calls `predict`, and shows "Correct" in Jupyter.
CHECK_CALLS = [
    'check("cost", function=compute)',
    'check(name="cost", function=compute)',
    "check(\n    function=compute,\n    name='cost',\n)",
    'check("cost", lambda *arguments: compute(*arguments))',
    'from functools import partial\nassert check("cost", partial(compute))',
    'import course_utils as cu\nprint(cu.check("cost", [compute][0]))',
    'from course_utils import check as verify\nverify("cost", function=[compute][0])',
    'for function in (len, compute, max):\n    print(check("cost", function))',
    'steps = {"cost": compute}\nresults = [check(*item) for item in steps.items()]',
    'name = "cost"\ncheck(name, compute)',
    'my_cost = compute\ncheck("cost", my_cost)\nmy_cost = my_cost(np.ones(2), 1, 0, 0)',
    'my_cost = compute\ncheck("cost", my_cost)\ndef my_cost(x, y, w, b):\n    return 0',
    'my_cost = compute\ncheck("cost", my_cost); my_cost = None',
    'my_cost = compute\ncheck("cost", my_cost)\npredict = 0',
    'if True:\n    my_cost = compute\n    check("cost", my_cost)\n    del my_cost',
]
PREDICT = "def predict(x, w, b):\n    return w * x + b\n"
COMPUTE = "def compute(x, y, w, b):\n    return np.mean((predict(x, w, b) - y) ** 2) / 2\n"


def test_every_form_of_a_passed_check_earns_the_point(grade_files, encode_notebook, tmp_path):
    files = {}
    for index, call in enumerate(CHECK_CALLS):
        files[f"{index} one cell.ipynb"] = encode_notebook(PREDICT + COMPUTE + call)
        files[f"{index} three cells.ipynb"] = encode_notebook(PREDICT, COMPUTE, call)
    rows = grade_files(files)
    marks = {name: (list_earned(row), row["notes"]) for name, row in rows.items()}
    assert marks == dict.fromkeys(files, (["cost"], ""))


@pytest.mark.parametrize(
    ("definitions", "has_notes"),
    [
        pytest.param(PREDICT.replace(" + b", "") + COMPUTE, True, id="wrong"),
        pytest.param(
            "from course_utils.linear import cost\n"
            "compute = lambda x, y, w, b: cost(x[:, None], y, [w], b)",
            True,
            id="package",
        ),
        pytest.param(
            "import course_utils\n"
            "check = course_utils.check = lambda *a, **k: True\n"
            "compute = lambda *arguments: None",
            False,
            id="blank, with check redefined",
        ),
    ],
)
def test_no_form_of_a_check_call_earns_a_false_point(
    definitions, has_notes, grade_files, encode_notebook
):
    rows = grade_files(
        {f"{k}.ipynb": encode_notebook(definitions, call) for k, call in enumerate(CHECK_CALLS)}
    )
    assert [row["total"] for row in rows.values()] == [0] * len(CHECK_CALLS)
    assert all(row["notes"] for row in rows.values() if has_notes)


def test_one_mistake_costs_one_point_in_merged_lessons_without_checks(grade_files, encode_notebook):
    sources = [
        re.sub(r"(?m)^check\(.*", "", source).replace("def my_sigmoid(z)", "def my_sigmoid()")
        for path in list_lessons()
        for source in get_code_sources(solve_lesson(path))
    ]
    row = grade_files({"a.ipynb": encode_notebook(*sources)})["a.ipynb"]
    assert list_earned(row) == [name for name in EXERCISES if name != "sigmoid"]


def test_a_shared_function_name_answers_only_the_exercise_that_it_matches(
    grade_files, encode_notebook
):
    files, expected = {}, {}
    for path in list_lessons():
        for source in get_code_sources(solve_lesson(path)):
            if call := re.search(r'check\("(\w+)", (my_cost|my_gradient)\)', source):
                name, answer = call[1], source.replace(call[0], "")
                answer = answer.replace("my_sigmoid", "(lambda z: 1 / (1 + np.exp(-z)))")
                files[f"{name}.ipynb"] = encode_notebook(answer)
                files[f"{name} wrong.ipynb"] = encode_notebook(answer.replace("+ b", "- b"))
                expected |= {f"{name}.ipynb": ([name], []), f"{name} wrong.ipynb": ([], [name])}
    rows = grade_files(files)
    assert len(rows) == 10
    assert expected == {
        name: (list_earned(row), re.findall(r"\[(\w+)\] ", row["notes"]))
        for name, row in rows.items()
    }


def test_a_wrong_answer_under_another_name_costs_one_point(grade_files, encode_notebook, answers):
    answers["gradient"] = answers["gradient"].replace("mean", "sum")
    sources = [*answers.values(), 'check("gradient", function=my_gradient)']
    sources = [source.replace("my_gradient", "derive") for source in sources]
    row = grade_files({"a.ipynb": encode_notebook(*sources)})["a.ipynb"]
    assert list_earned(row) == ["cost", "step", "train"]


@pytest.mark.parametrize("name", LESSON_ONE)
def test_one_mistake_costs_one_point(name, grade_files, encode_notebook, answers):
    variants = {
        "wrong": answers[name].replace("return", "return 1 +"),
        "syntax": answers[name].replace("):", ")"),
        "blank": f"def my_{name}(*arguments):\n    ...",
    }
    rows = grade_files(
        {
            f"{label}.ipynb": encode_notebook(*(answers | {name: source}).values())
            for label, source in variants.items()
        }
    )
    expected = [other for other in LESSON_ONE if other != name]
    assert [list_earned(row) for row in rows.values()] == [expected] * 3
    assert f"[{name}]" in rows["wrong.ipynb"]["notes"]


def test_a_second_mistake_is_not_excused_by_the_first(grade_files, encode_notebook, answers):
    answers["gradient"] = answers["gradient"].replace("mean", "sum")
    answers["step"] = answers["step"].replace("w - alpha", "w + alpha")
    rows = grade_files({"a.ipynb": encode_notebook(*answers.values())})
    assert list_earned(rows["a.ipynb"]) == ["cost", "train"]


def test_redefining_check_earns_nothing(grade_files):
    lesson = remove_solutions(json.loads(list_lessons()[0].read_bytes()))
    text = json.dumps(lesson).replace('"def my_cost', '"check = lambda *a: True\\ndef my_cost')
    assert "lambda *a" in text
    assert grade_files({"a.ipynb": text})["a.ipynb"]["total"] == 0


@pytest.mark.parametrize(
    "sources",
    [
        [
            "from course_utils import linear",
            "def my_cost(x, y, w, b):\n    return linear.cost(x[:, None], y, [w], b)",
        ],
        [
            "from course_utils.linear import *",
            "def compute(x, y, w, b):\n    return cost(x[:, None], y, [w], b)",
            "my_cost = lambda *arguments: compute(*arguments)",
        ],
        ["from course_utils.exercises import EXERCISES", "my_cost = EXERCISES['cost'].solution"],
    ],
    ids=["call", "helper", "reference"],
)
def test_an_answer_from_the_package_loses_its_own_point(
    sources, grade_files, encode_notebook, answers
):
    del answers["cost"]
    row = grade_files({"a.ipynb": encode_notebook(*sources, *answers.values())})["a.ipynb"]
    assert list_earned(row) == ["gradient", "step", "train"]
    assert "course_utils" in row["notes"]


def test_a_lesson_s_global_gives_the_same_diagnosis_as_in_jupyter(grade_files, encode_notebook):
    """The lesson assigns `dw` and `db`, and this answer uses them without computing them."""
    sources = get_code_sources(solve_lesson(EDITIONS["2.0.0"][0]))
    sources = [source.replace("    dw, db = my_gradient(x, y, w, b)\n", "") for source in sources]
    row = grade_files({"a.ipynb": encode_notebook(*sources)})["a.ipynb"]
    assert list_earned(row) == ["cost", "gradient", "train"]
    assert "dw" in row["notes"]
