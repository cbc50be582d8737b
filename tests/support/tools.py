import os

import pytest


def require(tests, lacking):
    """Skips on a machine that lacks a program, but never in CI."""
    if lacking:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tests} need {', '.join(lacking)}")
