import pytest


@pytest.fixture(autouse=True)
def never_a_logged_error(no_logged_errors):
    """For every test in this folder."""
