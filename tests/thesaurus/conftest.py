import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """These tests install thesauri, which no other test may see."""
    monkeypatch.setenv("LEXRUBRIC_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def turtle(tmp_path):
    prefixes = """
        @prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
        @prefix dct: <http://purl.org/dc/terms/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix ev: <http://eurovoc.europa.eu/> . @prefix : <http://example.org/v/> .
    """

    def write(statements, name="vocabulary.ttl"):
        (tmp_path / name).write_text(prefixes + statements, encoding="utf-8")
        return tmp_path / name

    return write
