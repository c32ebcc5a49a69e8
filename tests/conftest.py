import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--rewrite", action="store_true", help="record anew what the tests compare with"
    )


@pytest.fixture
def rewrite(request):
    return request.config.getoption("--rewrite")
