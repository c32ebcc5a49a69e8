import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--rewrite", action="store_true", help="record anew what the tests compare with"
    )
    parser.addoption("--cluster", action="store_true", help="run the tests that start Ray")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.parent.name == "cluster" and not config.getoption("--cluster"):
            item.add_marker(pytest.mark.skip("it starts Ray: run .ci/ray"))


@pytest.fixture
def rewrite(request):
    return request.config.getoption("--rewrite")
