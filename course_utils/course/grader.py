"""The `regression-grade` command: mark every submission of a class."""

import argparse
import os
import runpy
import sys
from functools import partial
from pathlib import Path
from zipfile import BadZipFile

from tqdm.contrib.concurrent import thread_map  # type: ignore[import-untyped]

from ..text.language import LANGUAGES, set_language, translate
from .grading import grade_submission
from .reports import iter_summary_lines, write_feedback, write_grades
from .submissions import read_submissions


def main(arguments: list[str] | None = None) -> None:
    options = parse_arguments(arguments)
    set_language(options.language)
    try:
        _grade_class(options)
    except UnicodeDecodeError:
        sys.exit(
            translate(
                "The file names in {path} are not {encoding}. "
                "For a zip file from Chinese Windows, add --zip-encoding gbk.",
                path=options.submissions,
                encoding=options.zip_encoding,
            )
        )
    except (OSError, ValueError, BadZipFile) as error:
        sys.exit(translate("Cannot mark {path}: {cause}", path=options.submissions, cause=error))


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="regression-grade",
        description="Mark the exercises in a class's notebooks. "
        "This runs the learners' code with your permissions.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "submissions", type=Path, metavar="SUBMISSIONS", help="a directory or a zip file"
    )
    parser.add_argument(
        "--output",
        type=Path,
        required=True,
        metavar="DIRECTORY",
        help="for grades.csv and feedback/",
    )
    parser.add_argument(
        "--exercises", type=Path, metavar="FILE.py", help="a file that calls register_exercise"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace earlier marks")
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="of the feedback")
    parser.add_argument(
        "--zip-encoding", default="utf-8", metavar="NAME", help="of file names (default: utf-8)"
    )
    return parser.parse_args(arguments)


def _grade_class(options: argparse.Namespace) -> None:
    grades_path, feedback_directory = options.output / "grades.csv", options.output / "feedback"
    if options.output.resolve().is_relative_to(options.submissions.resolve()):
        raise ValueError(translate("--output must be outside SUBMISSIONS."))
    if (grades_path.exists() or any(feedback_directory.glob("*"))) and not options.overwrite:
        raise ValueError(
            translate(
                "The directory {path} has the results of an earlier run. "
                "Choose another --output, or add --overwrite.",
                path=options.output,
            )
        )
    if options.exercises:
        runpy.run_path(str(options.exercises))
    submissions = read_submissions(options.submissions, options.zip_encoding)
    feedback_directory.mkdir(parents=True, exist_ok=True)
    grade = partial(grade_submission, exercises_path=options.exercises)
    grades = thread_map(grade, submissions, max_workers=os.process_cpu_count(), disable=None)
    write_grades(grades, grades_path)
    write_feedback(grades, feedback_directory)
    print(
        *iter_summary_lines(grades),
        translate(
            "Submissions marked: {count}. See {grades} and {feedback}.",
            count=len(grades),
            grades=grades_path,
            feedback=feedback_directory,
        ),
        sep="\n",
    )
