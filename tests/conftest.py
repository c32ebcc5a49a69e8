import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--rewrite", action="store_true", help="rewrite the playthroughs and fingerprints"
    )


@pytest.fixture
def rewrite(request):
    return request.config.getoption("--rewrite")
