from types import SimpleNamespace

from serpentina.storage.backup import pacing


def test_a_long_loop_pauses_after_each_batch_and_loses_no_item(monkeypatch):
    done, paused_after = [], []
    clock = SimpleNamespace(
        monotonic=lambda: len(done) * pacing.BATCH_SECONDS * 0.3,
        sleep=lambda _: paused_after.append(len(done)),
    )
    monkeypatch.setattr(pacing, "time", clock)
    for batch in pacing.batches(range(10)):
        done.extend(batch)
    assert (done, paused_after) == (list(range(10)), [4, 8])
