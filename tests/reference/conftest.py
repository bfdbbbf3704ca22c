import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    if not (folder := os.environ.get("REFERENCE_DATA")):
        pytest.skip("Set REFERENCE_DATA to the folder of reference data to run this test.")
    return Path(folder)
