import re
import sys
from pathlib import Path

import pytest


def resident():
    return int(re.search(r"RssAnon:\s+(\d+)", Path("/proc/self/status").read_text())[1]) >> 10


@pytest.mark.skipif(sys.platform != "linux", reason="only glibc keeps what is freed")
def test_freed_memory_between_live_blocks_goes_back_to_the_system(user, qtbot):
    blocks = [b"x" * 50_000 for _ in range(2000)]
    full, kept = resident(), blocks[::10]
    del blocks
    user.example("coin-one-toss")
    qtbot.waitUntil(lambda: resident() < full - 40, timeout=20_000)
    assert len(kept) == 200
