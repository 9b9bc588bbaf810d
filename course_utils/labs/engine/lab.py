"""The public interface of a lab: display, saving, and the Python equivalent of every gesture."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ...arrays import Array
from ...fitting.fit import Fit
from ...inputs.arguments import validate_integer
from ...inputs.dataset import validate_rows
from ...text.formatting import format_list
from ...text.language import translate
from ...text.progress import print_progress
from ...text.settings import format_settings
from .edits import edit_row
from .model import LabModel
from .protocol import PROGRESS_DELAY_SECONDS, LabSession

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Lab(LabModel):
    """Displays itself in a notebook. Each method that changes the lab returns it."""

    def set(self, **settings: Any) -> Self:
        """Change settings, as in `lab.set(alpha=0.0123, iterations=50)`."""
        return self.commit_state(self.state.update_settings(self.validate_settings(settings)))

    def apply_advice(self) -> Self:
        """Make the change that the verdict advises, if any."""
        return self.set(**self.frame.changes)

    def pin_run(self) -> Self:
        """Keep the current run in the picture. A lab holds up to four."""
        return self.commit_state(self.state.add_pin(self.create_pin(self.state)))

    def clear_pins(self) -> Self:
        return self.commit_state(replace(self.state, pins=()))

    def add_point(self, x: Any, y: Any) -> Self:
        """Append a training row. `x` has a value for each feature; `y` is a target or a label."""
        return self._edit_point(None, x, y)

    def move_point(self, index: int, x: Any, y: Any) -> Self:
        """Replace row `index` of `get_data()`."""
        return self._edit_point(self._get_row_id(index), x, y)

    def remove_point(self, index: int) -> Self:
        """Remove row `index` of `get_data()`."""
        return self.commit_state(
            edit_row(self.runs.dataset, self.state, self._get_row_id(index), None)
        )

    def get_data(self) -> tuple[Array, NDArray[Any]]:
        """Return copies of the edited X, with shape (m, n), and y. Validation rows are included."""
        rows = self.runs.apply_edits(self.state.edits)
        y = rows.classes[rows.y.astype(int)] if rows.has_classes else rows.y.copy()
        return rows.X.copy(), y

    def get_fit(self) -> Fit:
        """Return the fit that the lab shows. An error in a user's gradient is raised here."""
        return self.frame.scene.fit or self.runs.fit_scene(self.state).fit

    @property
    def figure(self) -> Figure:
        """The panels as a matplotlib figure."""
        return self.frame.picture.figure

    def save(self, path: str | Path) -> None:
        """Write the panels, settings and verdict to a .pdf, .png or .svg file."""
        picture = replace(self.frame.picture, footer=repr(self).splitlines())
        picture.figure.savefig(Path(path).expanduser(), dpi=200)

    def __repr__(self) -> str:
        settings = {
            name: value
            for name, value in self.create_pin(self.state).settings.items()
            if self.controls[name].options or value != self.controls[name].default
        }
        return f"{format_settings(settings)}\n{self.frame.format_caption()}"

    def _ipython_display_(self) -> None:
        from ...widgets.view import display_lab  # the browser has no ipywidgets

        with print_progress(PROGRESS_DELAY_SECONDS):
            picture = replace(self.frame.picture, description=repr(self))
        display_lab(partial(LabSession, self), picture)

    def _get_row_id(self, index: int) -> int:
        row_ids = self.runs.apply_edits(self.state.edits).row_ids
        return int(row_ids[validate_integer("index", -len(row_ids), len(row_ids) - 1, index)])

    def _edit_point(self, row_id: int | None, x: Any, y: Any) -> Self:
        dataset = self.runs.dataset
        if dataset.has_classes:
            labels = dataset.classes.tolist()
            if not (np.isscalar(y) and y in labels):
                raise ValueError(
                    translate(
                        "y must be one of {labels}, not {value!r}.",
                        labels=format_list(labels),
                        value=y,
                    )
                )
            y = labels.index(y)
        row = [*validate_rows(x, dataset).flat, y]
        return self.commit_state(edit_row(dataset, self.state, row_id, row))
