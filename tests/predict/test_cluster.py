import json
import os
import signal
import zlib
from pathlib import Path

import pytest
import ray

from behave import MFT, BehaveError, TestSuite
from behave.predict.cluster.connection import replica_resources, start_local_cluster
from tests.tiny import gibberish

TEXTS = gibberish(400)


@pytest.fixture
def suite():
    suite = TestSuite()
    suite.add(MFT(TEXTS, labels="positive"), "words", "Vocabulary")
    return suite


@pytest.fixture(scope="module")
def cluster():
    start_local_cluster(ray, num_cpus=2, object_store_memory=100 * 2**20)
    yield
    ray.shutdown()


def verdicts(suite, model, **options):
    return suite.run(model, verbose=False, **options).verdicts("words")


def test_a_bare_flag_starts_a_cluster_and_stops_it(suite, tiny_classifier, tmp_path, command):
    suite.save(tmp_path / "suite.pkl")
    arguments = [tmp_path / "suite.pkl", "-m", tiny_classifier, "--format", "json", "--precision", "fast"]
    alone, spread = (
        json.loads(command("run", *flags, *arguments).out) for flags in ([], ["--workers", 1, "--ray"])
    )
    assert 0 < spread["failed"] == alone["failed"]
    assert spread["provenance"]["fingerprint"] == alone["provenance"]["fingerprint"]
    assert not ray.is_initialized()


def test_the_cluster_stays_on_this_machine(cluster):
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    assert "dashboard" not in ray._private.worker._global_node.all_processes


def test_killing_a_worker_changes_no_verdict(cluster, suite, tmp_path):
    def model(texts):
        return ["positive" if zlib.crc32(text.encode()) % 2 else "negative" for text in texts]

    def dying(texts, fatal=TEXTS[200]):
        if fatal in texts and not (tmp_path / "died").exists():
            (tmp_path / "died").write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return model(texts)

    assert verdicts(suite, dying, ray=True) == verdicts(suite, model)
    assert int(Path(tmp_path, "died").read_text()) != os.getpid()


def test_inputs_that_always_kill_end_the_run_with_an_error(cluster, suite):
    with pytest.raises(BehaveError, match="failed 3 times on the same inputs"):
        verdicts(suite, lambda texts: os._exit(1), ray=True, workers=1, max_examples=1)


def test_the_models_own_error_arrives_as_it_is(cluster, suite):
    with pytest.raises(BehaveError, match="raised ZeroDivisionError"):
        verdicts(suite, lambda texts: 1 / 0, ray=True, workers=1)


@pytest.mark.parametrize(
    ("nodes", "on_gpus", "workers", "expected"),
    [
        ([{"CPU": 8, "GPU": 2}, {"CPU": 8, "GPU": 1}], True, None, [{"num_gpus": 1, "num_cpus": 1}] * 3),
        ([{"CPU": 16, "GPU": 2}], False, None, [{"num_cpus": 4}] * 4),
        ([{"CPU": 2}, {"CPU": 2}, {}], True, None, [{"num_cpus": 1}] * 4),
        ([{"CPU": 16}], True, 2, [{"num_cpus": 8}] * 2),
    ],
)
def test_a_replica_for_each_gpu_or_share_of_cores(nodes, on_gpus, workers, expected, monkeypatch):
    monkeypatch.setattr(ray, "nodes", lambda: [{"Alive": True, "Resources": node} for node in nodes])
    assert replica_resources(ray, on_gpus=on_gpus, workers=workers) == expected
