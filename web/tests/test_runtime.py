"""The archive of Python packages that the browser loads."""

import io
from pathlib import PurePosixPath
from zipfile import ZipFile

import pytest


@pytest.fixture(scope="module")
def packed_paths(site_directory):
    zstd = pytest.importorskip("compression.zstd", exc_type=ImportError)
    content = next(site_directory.glob("live-*/packages.zip.zst")).read_bytes()
    return {
        PurePosixPath(name) for name in ZipFile(io.BytesIO(zstd.decompress(content))).namelist()
    }


def test_pyodide_compiled_every_packed_file_of_the_project(packed_paths):
    project_paths = {path for path in packed_paths if path.parts[0] in ("course_utils", "web")}
    sources = {path for path in project_paths if path.suffix == ".py"}
    expected = {path.parent / "__pycache__" / f"{path.stem}.cpython-314.pyc" for path in sources}
    assert PurePosixPath("web/browser/bridge.py") in sources
    assert expected <= project_paths


def test_the_commands_and_the_table_reader_are_not_packed(packed_paths):
    course_modules = {path.stem for path in packed_paths if path.match("course_utils/course/*.py")}
    assert course_modules == {"__init__", "answers", "attempts", "notebooks"}
    assert not any(path.is_relative_to("course_utils/tables") for path in packed_paths)
