"""Where the files that come with the package are."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """The `data` or `notebooks` folder: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
