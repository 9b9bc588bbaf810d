"""The arguments of a `read_table` call, and the errors that suggest another call."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from json import dumps
from numbers import Integral
from types import SimpleNamespace
from typing import Any

from ..text.formatting import format_list
from ..text.language import translate

MAX_LISTED_LINES = 50  # a suggested call skips only lines that its error lists


class ReadOptions(SimpleNamespace):
    """The parameters of `read_table`, as attributes."""

    def validate_arguments(self) -> None:
        """Raise ValueError for an argument of the wrong form."""
        for name, is_valid, example in [
            ("names", self.names is None or _is_list(self.names), ["x", "y"]),
            ("skip_lines", _is_list(self.skip_lines, Integral), [2, 9]),
            ("na_values", _is_list(self.na_values), [":"]),
            ("sep", self.sep is None or (isinstance(self.sep, str) and len(self.sep) == 1), ";"),
            ("decimal", self.decimal in (None, ".", ","), ","),
        ]:
            if not is_valid:
                raise ValueError(
                    translate(
                        "{name} must have the form of {example!r}, not {value!r}.",
                        name=name,
                        example=example,
                        value=getattr(self, name),
                    )
                )

    def format_call(self, skip: Iterable[int] = (), **changes: Any) -> str:
        """Return this call as Python source, with `changes` applied and `skip` in `skip_lines`."""
        arguments = vars(self) | {"skip_lines": sorted({*self.skip_lines, *skip})} | changes
        defaults = {"path": self.path, "encoding": "utf-8", "keep_totals": False}
        keywords = (
            f", {name}={literal}"
            for name, value in arguments.items()
            if (literal := _format_literal(value))
            not in ("[]", _format_literal(defaults.get(name)))
        )
        return f"read_table({_format_literal(str(self.path))}{''.join(keywords)})"

    def suggest_names(self, header_line: int, names: list[str]) -> str:
        """Return the remedy that replaces the header by `names`, made non-empty and distinct."""
        names = [
            f"{name}_{j + 1}" if name and name in names[:j] else name or f"column{j + 1}"
            for j, name in enumerate(names)
        ]
        return translate(
            "If these names suit the columns, in order, use {call}.",
            call=self.format_call(skip=range(1, header_line + 1), names=names, header=False),
        )

    def suggest_header(self, line: int) -> str:
        """Return the remedy that takes `line` as the header."""
        return translate(
            "If line {line} is the header, and no line above it is data, use {call}.",
            line=line,
            call=self.format_call(skip=range(1, line), header=True),
        )

    def suggest_markers(self, markers: Iterable[str]) -> str:
        """Return the remedy that reads `markers` as missing values."""
        return translate(
            "If the words mark missing values, use {call}.",
            call=self.format_call(na_values=[*self.na_values, *markers]),
        )

    def suggest_skipping(self, lines: Iterable[int]) -> str:
        """Return the remedy that leaves out `lines`."""
        return translate(
            "If no line listed is data, use {call}.", call=self.format_call(skip=lines)
        )


def build_line_error(cause: str, rows: Mapping[int, Sequence[Any]], *remedies: str) -> ValueError:
    """Return an error that states `cause`, quotes `rows` by line number, then offers `remedies`."""
    listing = (
        "    " + translate("Line {line}: {cells}", line=line, cells=format_list(cells)[:100])
        for line, cells in rows.items()
    )
    return ValueError("\n".join([cause, *listing, *remedies]))


def _is_list(value: Any, item_type: type = object) -> bool:
    """Return whether `value` is a collection of `item_type`, other than a string or a mapping."""
    return (
        isinstance(value, Collection)
        and not isinstance(value, str | Mapping)
        and all(isinstance(item, item_type) for item in value)
    )


def _format_literal(value: Any) -> str:
    """Return `value` as Python source, with any collection as a list."""
    if _is_list(value):
        return f"[{', '.join(map(_format_literal, value))}]"
    return dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value)
