"""The record of training loses nothing, whoever else writes to it."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from saves.training import TrainingFile


def test_two_that_train_at_once_keep_both_results():
    def train(name):
        file = TrainingFile(pytest.fail)
        for number in range(3):
            file.change(
                lambda kept, key=f"{name}{number}": (time.sleep(0.01), kept.solved.add(key))
            )

    with ThreadPoolExecutor() as both:
        list(both.map(train, "ab"))
    assert TrainingFile(pytest.fail).training.solved == {"a0", "a1", "a2", "b0", "b1", "b2"}


@pytest.mark.parametrize(("size", "cause"), [(2**40, "over the limit"), (100_000, "nested")])
def test_a_huge_or_deeply_nested_record_is_named_and_left_alone(home, size, cause):
    home.mkdir()
    path, notices = home / "training.json", []
    path.write_bytes(b"[" * 100_000)
    os.truncate(path, size)
    file = TrainingFile(notices.append)
    file.change(lambda kept: kept.solved.add("a"))
    (notice,) = notices
    assert (str(path) in notice, cause in notice) == (True, True)
    assert (path.stat().st_size, file.training.solved) == (size, {"a"})
