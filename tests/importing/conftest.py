import pytest

from tests.support.printed import Importer


@pytest.fixture
def player(tmp_path):
    return Importer(tmp_path)
