"""The `regression-grade` command line."""

import re
from zipfile import ZipFile

import pytest
from support import ROOT

from course_utils.course import grader


def test_earlier_marks_are_replaced_only_on_request(
    grade_files, encode_notebook, answers, tmp_path
):
    files = {"b.ipynb": encode_notebook(*answers.values())}
    grade_files(files)
    (tmp_path / "marks/grades.csv").write_text("edited")
    with pytest.raises(SystemExit, match="--overwrite"):
        grade_files({"a.ipynb": "{}"})
    assert (tmp_path / "marks/grades.csv").read_text() == "edited"
    assert len(grade_files({}, "--overwrite")) == len([*tmp_path.glob("marks/feedback/*")]) == 2
    assert (tmp_path / "class/b.ipynb").read_text() == files["b.ipynb"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("absent --output marks", "absent"),
        ("text.zip --output marks", "text.zip"),
        ("gbk.zip --output marks", "--zip-encoding gbk"),
        ("class --output class/marks", "--output"),
        ("class --output text.zip", "text.zip"),
        ("class --output marks --exercises absent.py", "absent.py"),
        ("class --output marks --exercises invalid.py", "cases"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(line, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    (tmp_path / "text.zip").write_text("text")
    (tmp_path / "invalid.py").write_text(
        "import course_utils\ncourse_utils.register_exercise('a', lambda x: x, [])"
    )
    with ZipFile("gbk.zip", "w") as archive:
        archive.writestr("QQQQ.ipynb", "{}")
    path = tmp_path / "gbk.zip"
    path.write_bytes(path.read_bytes().replace(b"QQQQ", "张三".encode("gbk")))
    paths = sorted(tmp_path.rglob("*"))
    with pytest.raises(SystemExit, match=cause):
        grader.main(line.split())
    assert sorted(tmp_path.rglob("*")) == paths


def test_the_exercise_in_the_manual_is_marked(grade_files, encode_notebook, tmp_path):
    manual = (ROOT / "docs/homework.md").read_text("utf-8")
    definition, outline = re.findall(r"(?s)```python\n(.*?)```", manual)
    (tmp_path / "exercises.py").write_text(definition, "utf-8")
    bodies = {
        "correct": "return np.abs(predicted - actual).mean()",
        "mistaken": "return (predicted - actual).mean()",
        "blank": "...",
    }
    files = {
        f"{name}/1.ipynb": encode_notebook(outline.replace("...", body))
        for name, body in bodies.items()
    }
    # The learner's own definition of the exercise must not replace the instructor's.
    own_definition = definition.replace("np.abs(predicted - actual)", "predicted")
    files["redefined/1.ipynb"] = encode_notebook(f'{own_definition}print(check("mae", my_mae))')
    rows = grade_files(files, "--exercises", str(tmp_path / "exercises.py"))
    assert [(rows[name]["mae"], rows[name]["total"]) for name in bodies] == [(1, 1), (0, 0), (0, 0)]
    assert rows["redefined"]["total"] == 0
    assert rows["mistaken"]["notes"].removeprefix("[mae] ") in definition
    assert rows["mistaken"]["notes"]
