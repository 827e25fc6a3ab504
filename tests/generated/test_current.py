"""Generated files are checked in; these fail when one has gone stale."""

import pytest

from tests.generated import docs, samples, screenshots


def _files(folder):
    paths = (path for path in folder.rglob("*.json") if path.name != "campaign.previous.json")
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.mark.parametrize("system", samples.SAMPLES)
def test_samples_are_current(system, tmp_path):
    fresh = _files(samples.build(tmp_path / "fresh", system))
    assert _files(samples.SAVES / samples.SAMPLES[system]) == fresh, "run `make samples`"


def test_reference_is_current():
    for name, text in docs.pages().items():
        assert (docs.DOCS / name).read_text("utf-8") == text, "run `make docs`"


@pytest.mark.parametrize("name", screenshots.SHOTS)
async def test_screenshots_are_current(name, tmp_path, plain_environment):
    kept = (screenshots.IMAGES / f"{name}.svg").read_text("utf-8")
    assert kept == await screenshots.take(name, tmp_path), "run `make screenshots`"
