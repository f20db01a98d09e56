"""The book is built once, as its page in the manual says, with warnings as errors."""

import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parent.parent
sys.path.insert(0, str(DOCS / "tools"))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("book") / "site"
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", DOCS, site], check=True)
    assert [*site.parent.iterdir()] == [site]
    return site


@pytest.fixture
def page():
    """A page that records what went wrong in its scripts and requests."""
    from browser import new_page

    errors = []
    with new_page() as page:
        page.on("pageerror", errors.append)
        page.on("requestfailed", lambda request: errors.append(request.url))
        yield page
    assert errors == []
