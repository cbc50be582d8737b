"""The formulas as xlwings UDFs. The add-in's VBA calls them by name."""

import inspect
from typing import Any

from turnsheet.engine.formulas import Formula
from turnsheet.games import FORMULAS
from turnsheet.hosts.excel.safe_xlwings import xlwings


def _udf(formula: Formula) -> Any:
    # No annotations: xlwings would take them for converters.
    udf: Any = lambda *values: formula.answer(*values)  # noqa: E731
    udf.__name__, udf.__doc__ = formula.udf, formula.help
    udf.__signature__ = inspect.Signature(
        [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in formula.udf_params]
    )
    for name in formula.udf_params[len(formula.params) :]:
        udf = xlwings.arg(name, ndim=2)(udf)
    return xlwings.func(udf)


globals().update({formula.udf: _udf(formula) for formula in FORMULAS})
