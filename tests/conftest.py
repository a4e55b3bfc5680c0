"""Markers and fixtures for every suite."""

import pytest

from support.repository import Listener, Repository


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: builds hooklint from its sources")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or fills the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOOKLINT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def repository(tmp_path):
    """An empty repository, with no renderer on PATH."""
    return Repository(tmp_path)


@pytest.fixture
def renderers(repository):
    """An empty repository, with helm and kustomize."""
    return repository.provide("helm").provide("kustomize")


@pytest.fixture
def chart(repository):
    return repository.copy("chart-repository").provide("helm")


@pytest.fixture
def operator(repository):
    return repository.copy("operator-repository").provide("kustomize")


@pytest.fixture
def plain(repository):
    return repository.copy("plain-repository")


@pytest.fixture
def listener():
    with Listener() as remote:
        yield remote
