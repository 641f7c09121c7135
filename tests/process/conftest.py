import pytest


@pytest.fixture(autouse=True)
def always_a_bare_host(bare_host):
    """For every test in this folder."""
