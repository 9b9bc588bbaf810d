"""Checking answers in the browser, and the marks that they earn."""

import pytest
from playwright.sync_api import expect

from web.tests.support import (
    LESSON_URLS,
    assert_passed,
    fill_editor,
    get_editor,
    get_solutions,
    read_editor,
    submit_answer,
    to_storage,
)

LESSON_1 = LESSON_URLS["en"][0]


def test_marks_follow_the_code_across_edits_reloads_tabs_and_languages(open_page, site_url):
    solutions = get_solutions(0)
    page = open_page(LESSON_1, storage=to_storage(solutions))
    assert_passed(page, [])
    for name in ("cost", "gradient", "step"):
        submit_answer(page, name)
    assert_passed(page, ["cost", "gradient", "step"])

    other_tab = page.context.new_page()
    other_tab.add_init_script("window.Worker = class { postMessage() {} }")
    other_tab.goto(site_url + LESSON_URLS["zh"][0])
    assert_passed(other_tab, ["cost", "gradient", "step"])
    broken_gradient = solutions["gradient"].replace("np.mean", "np.sum")
    fill_editor(other_tab, "gradient", broken_gradient)
    assert_passed(page, ["cost"])
    assert read_editor(page, "gradient") == broken_gradient
    expect(page.locator("#exercise-step .result")).to_be_empty()
    other_tab.reload()
    assert_passed(other_tab, ["cost"])

    submit_answer(page, "step")
    assert_passed(page, ["cost"])

    # An equivalent answer regains its own mark, and that of the answer that calls it.
    submit_answer(page, "gradient", solutions["gradient"] + "  # edited")
    assert_passed(page, ["cost", "gradient", "step"])
    other_tab.goto(site_url + "index.html")
    expect(other_tab.locator(".lesson-card .passed-count")).to_have_text(["3", "0", "0"])


def test_a_fault_in_an_earlier_answer_is_attributed_to_it(open_page):
    solutions = get_solutions(0)
    page = open_page(LESSON_1, storage=to_storage(solutions))
    header = "def my_gradient(x, y, w, b):\n"
    for faulty_line in ("    return (1, 2", "    return 1 / 0", "    while True: pass"):
        fill_editor(page, "gradient", header + faulty_line)
        expect(submit_answer(page, "step").locator(".result")).to_contain_text("my_gradient")
        expect(page.locator("#exercise-gradient .error-line")).to_have_text(faulty_line)
        expect(page.locator("#exercise-step .error-line")).to_have_count(0)
        assert_passed(page, [])
    fill_editor(page, "cost", "def my_cost(")  # my_step does not call it
    fill_editor(page, "gradient", solutions["gradient"])
    submit_answer(page, "step")
    assert_passed(page, ["step"])


def test_an_error_below_a_correct_answer_is_shown_and_marked(open_page):
    page = open_page(LESSON_1)
    exercise = submit_answer(page, "cost", get_solutions(0)["cost"] + "\nprint(absent)")
    assert_passed(page, ["cost"])
    expect(exercise.locator(".result")).to_contain_text("NameError")
    expect(exercise.locator(".error-line")).to_have_text("print(absent)")


def test_python_restarts_offline_after_a_timeout_or_a_crash(open_page):
    page = open_page(LESSON_1)
    page.clock.install()
    markup = "<img src=x onerror=alert(1)>"
    exercise = submit_answer(page, "cost", f"def my_cost(x, y, w, b):\n    print({markup!r})")
    expect(exercise.locator(".result")).to_contain_text(markup)
    page.context.set_offline(True)

    fill_editor(page, "cost", "import itertools\nmy_cost = lambda *_: sum(itertools.count())")
    get_editor(page, "cost").press("Shift+Enter")
    expect(exercise).to_have_attribute("aria-busy", "true")
    page.clock.fast_forward(60_000)
    expect(exercise.locator(".if-timeout")).to_be_visible()
    submit_answer(page, "cost", "import os\nos.abort()")
    expect(exercise.locator(".if-crashed")).to_be_visible()
    submit_answer(page, "cost", get_solutions(0)["cost"])
    assert_passed(page, ["cost"])
    expect(exercise.locator(".status p:visible")).to_have_count(0)


@pytest.mark.parametrize(
    "init_script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})",
        """for (let size = 2 ** 23; size >= 1; size /= 2)
            try { localStorage.setItem(size, "x".repeat(size)) } catch {}""",
    ],
    ids=["blocked", "full"],
)
def test_unsaved_answers_are_reported_and_stay_on_the_page(open_page, init_script):
    page = open_page(LESSON_1, python=False, init_script=init_script)
    fill_editor(page, "cost", get_solutions(0)["cost"])
    fill_editor(page, "gradient", "pass")
    expect(page.locator("#exercise-cost .if-unsaved")).to_be_visible()
    assert read_editor(page, "cost") == get_solutions(0)["cost"]
