"""The `Table`: rows of results, as aligned text, CSV or JSON."""

import csv
import io
import json
from typing import Any

from segref.files.writing import spreadsheet_safe, terminal_safe

FORMATS = ("table", "csv", "json")
PERCENTAGES = ("pk", "windowdiff", "f1", "similarity", "precision", "recall", "pk_pooled")


class Table(list[dict[str, Any]]):
    """A list of rows, each a dictionary. It prints with its metrics in %.

    >>> Table([{"method": "none", "pk": 0.4631, "pk_low": 0.46, "pk_high": 0.47, "found": 1.0}])
    method                pk  found
    none    46.3 (46.0–47.0)   1.00
    """

    @property
    def columns(self) -> list[str]:
        """The names of the columns, in order of first appearance."""
        return list({name: None for row in self for name in row})

    def select(self, *columns: str) -> Table:
        """Return only these columns."""
        return Table({name: row.get(name) for name in columns} for row in self)

    def render(self, format: str = "table") -> str:
        """Return the rows in one of `FORMATS`, with a final line end."""
        if format == "json":
            return json.dumps(self, indent=2) + "\n"
        if format == "csv":
            file, columns = io.StringIO(), self.columns
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(map(_csv_cell, columns))
            writer.writerows([_csv_cell(row.get(name)) for name in columns] for row in self)
            return file.getvalue()
        if format != "table":
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
        return f"{self!r}\n"

    def __repr__(self) -> str:
        shown = [name for name in self.columns if not name.endswith(("_low", "_high"))]
        columns = []
        for name in shown:
            cells = [_one_line(name), *(_text_cell(row, name) for row in self)]
            align = str.ljust if any(isinstance(row.get(name), str) for row in self) else str.rjust
            width = max(map(len, cells))
            columns.append([align(cell, width) for cell in cells])
        return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _one_line(text: str) -> str:
    return terminal_safe(text).replace("\n", "\\n")


def _csv_cell(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, 6)
    return spreadsheet_safe(_one_line(value)) if isinstance(value, str) else value


def _text_cell(row: dict[str, Any], name: str) -> str:
    value = row.get(name)
    if not isinstance(value, float):
        return "" if value is None else _one_line(str(value))
    if name.startswith("p_") or name in ("pi", "kappa"):
        return f"{value:.4f}"
    if not name.endswith(PERCENTAGES):
        return f"{value:.2f}"
    low, high = row.get(f"{name}_low"), row.get(f"{name}_high")
    interval = "" if low is None or high is None else f" ({100 * low:.1f}–{100 * high:.1f})"
    return f"{100 * value:.1f}{interval}"
