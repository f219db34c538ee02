import os
import sys

import pytest
from hypothesis import settings

from workbench.language import set_language

# On Windows the offscreen platform has no fonts.
os.environ.setdefault("QT_QPA_PLATFORM", "windows" if sys.platform == "win32" else "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def settings_apart(tmp_path_factory):
    """No test, and no program that one starts, meets the developer's own settings."""
    os.environ["BAYES_WORKBENCH_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def english():
    set_language("en")
