import pytest
from concepts import toy_law
from support import write_corpus

import lexrubric


@pytest.fixture(scope="session")
def toy_thesaurus(tmp_path_factory):
    return toy_law.write_thesaurus(tmp_path_factory.mktemp("thesaurus"))


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus") / "acts.jsonl", toy_law.acts(150))


@pytest.fixture(scope="session")
def toy_model(tmp_path_factory, toy_corpus, toy_thesaurus):
    folder = tmp_path_factory.mktemp("model")
    lexrubric.train_concepts(toy_corpus, folder, thesaurus=toy_thesaurus)
    return folder
