"""The vectorised count agrees with the csv module, or leaves the line to it."""

import csv
from random import Random

import pytest

from course_utils.tables import cell_counts

CELLS = ["", "7", "-1.25", "é", "w" * 70, '""', '"a{sep}b"', '"a ""b"""']
MALFORMED_CELLS = ['5"', '"open', '"a"b', 'a"{sep}"b']


@pytest.mark.parametrize("block_bytes", [1, 100, 1 << 20])
@pytest.mark.parametrize("sep", [",", "\t", " "])
def test_counts_match_the_csv_module(monkeypatch, sep, block_bytes):
    monkeypatch.setattr(cell_counts, "BLOCK_BYTES", block_bytes)
    random, lines, expected = Random(0), [], []
    for _ in range(400):
        cells = random.choices(CELLS, k=random.choice([0, 1, 2, 3, 5, 300]))
        if is_malformed := random.random() < 0.2:
            cells.insert(random.randint(0, len(cells)), random.choice(MALFORMED_CELLS))
        lines.append(sep.join(cells).format(sep=sep))
        parsed = next(csv.reader([lines[-1].strip(" ")], delimiter=sep, skipinitialspace=True))
        expected.append(-1 if is_malformed else len(parsed) * any(parsed))
    text = ("\n".join(lines) + "\n").encode()
    counts = cell_counts.count_cells(text, cell_counts.find_line_bounds(text), sep)
    assert counts.tolist() == expected
