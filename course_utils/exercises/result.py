"""The result of a check."""

from dataclasses import dataclass
from typing import Literal, Self

from ..text.caption import Caption, Severity
from ..text.language import translate
from ..text.user_code import find_remedy, find_user_frame, format_exception, format_user_frame
from .execution import ExecutionLimitError


@dataclass(frozen=True, repr=False)
class CheckResult:
    """The outcome of `check`, which is true only if the function's results are correct.

    Attributes
    ----------
    status : {"passed", "failed", "not_started"}
    message : str
        The diagnosis in the current language. It is the same for all who make that mistake.
    notes : tuple of str
        The inputs, the expected and actual results, the failing line and the printed output.
    line_number, filename : int or None, str or None
        Where the learner's code raised an exception or was stopped.
    uses_package : bool
        Whether the function called the maths of `course_utils`. Such an answer earns no point.
    diagnosis : str
        An identifier of `message` that is the same in every language, such as "missing_mean".
    """

    status: Literal["passed", "failed", "not_started"]
    message: str
    notes: tuple[str, ...] = ()
    line_number: int | None = None
    filename: str | None = None
    uses_package: bool = False
    diagnosis: str = ""

    @classmethod
    def from_exception(cls, error: BaseException) -> Self:
        """Return a failure with the remedy for `error`, Python's own text and the failing line."""
        code, message = find_remedy(error) or (
            "exception",
            translate("Your function raised {error}.", error=type(error).__name__),
        )
        quotation = translate("Python says: {text}", text=format_exception(error))
        frame = find_user_frame(error)
        return cls(
            "failed",
            message,
            notes=(() if isinstance(error, ExecutionLimitError) else (quotation,))
            + format_user_frame(error),
            line_number=frame.lineno if frame else None,
            filename=frame.filename if frame else None,
            diagnosis=code,
        )

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def to_caption(self) -> Caption:
        styles: dict[str, tuple[Severity, str]] = {
            "passed": ("success", translate("Correct")),
            "failed": ("error", translate("Not yet")),
            "not_started": ("info", translate("Not started")),
            "no_point": ("warning", translate("No point")),
        }
        style = styles["no_point" if self.passed and self.uses_package else self.status]
        return Caption(*style, self.message, self.notes)

    def __repr__(self) -> str:
        return repr(self.to_caption())

    def _repr_html_(self) -> str:
        return self.to_caption()._repr_html_()
