import re
import shutil
from pathlib import Path

from benchmarks.caching import CachingReader
from benchmarks.tuning import STEPS, descend, write_thresholds
from tests.pictures import EXAMPLE_PHOTO
from vision import read_table, thresholds
from vision.runtime import SHIPPED_NETWORKS


def test_the_script_chooses_every_threshold_and_they_are_few():
    names = [name for name in vars(thresholds) if name.isupper()]
    assert sorted(names) == sorted(STEPS)
    assert len(names) <= 25
    assert all(getattr(thresholds, name) in STEPS[name] for name in names)


def test_the_cheapest_value_is_found_and_written(monkeypatch, tmp_path):
    monkeypatch.setattr(thresholds, "MAX_TABLE_COST", 70)
    list(descend(lambda: abs(thresholds.MAX_TABLE_COST - 28), STEPS))
    write_thresholds(file := Path(shutil.copy(thresholds.__file__, tmp_path)))
    original = Path(thresholds.__file__).read_text("utf-8")
    assert file.read_text("utf-8") == re.sub(r"(MAX_TABLE_COST =) \d+", r"\1 30", original)


def test_the_cache_changes_no_reading():
    reader = CachingReader(SHIPPED_NETWORKS)
    assert [reader.table(EXAMPLE_PHOTO).rows for _ in range(2)] == [
        read_table(EXAMPLE_PHOTO).rows
    ] * 2
