"""Files that hold generated text."""

import os


def assert_up_to_date(file, fresh):
    """With HOOKLINT_UPDATE=1, the file is rewritten first."""
    if os.environ.get("HOOKLINT_UPDATE") and file.read_text() != fresh:
        file.write_text(fresh)
    assert file.read_text() == fresh, f"{file.name} is out of date; HOOKLINT_UPDATE=1 rewrites it"
