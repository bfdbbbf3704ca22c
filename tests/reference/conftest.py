import os

import pytest


@pytest.fixture(scope="session")
def reference(pytestconfig):
    if not (folder := os.environ.get("REFERENCE_DATA")):
        pytest.skip("Set REFERENCE_DATA to the folder of reference data to run this test.")
    return pytestconfig.invocation_params.dir / folder
