import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_data_folder(tmp_path_factory):
    """No test sees or changes a thesaurus that the developer has installed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXRUBRIC_DATA", str(tmp_path_factory.mktemp("data")))
        yield
