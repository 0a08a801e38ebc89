"""A tiny spaCy pipeline, a tiny encoder and a corpus that they can learn, all made here: nothing is downloaded."""

import random

import pytest
from papers.eurovoc.acts import FILLER, TOPICS, WORDS
from support import write_corpus


@pytest.fixture(scope="session")
def pipeline(tmp_path_factory):
    spacy = pytest.importorskip("spacy", reason="needs the papers extra")
    made = spacy.blank("en")
    made.add_pipe("sentencizer")
    rules = made.add_pipe("attribute_ruler")
    rules.add([[{"IS_ALPHA": True}]], {"POS": "NOUN"})
    rules.add([[{"LOWER": "eels"}]], {"LEMMA": "eel"})
    rules.add([[{"LOWER": {"IN": ["shall", "ouch"]}}]], {"POS": "AUX"})
    made.to_disk(folder := tmp_path_factory.mktemp("pipeline"))
    return str(folder)


@pytest.fixture(scope="session")
def make_encoder(tmp_path_factory):
    torch = pytest.importorskip("torch", reason="needs the papers extra")
    import transformers

    def make(kind="bert", positions=64, **settings):
        tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "##s", *WORDS]
        sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
        config = transformers.AutoConfig.for_model(
            kind, vocab_size=len(tokens), max_position_embeddings=positions, pad_token_id=0, **sizes, **settings
        )
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config).save_pretrained(folder := tmp_path_factory.mktemp(kind))
        transformers.BertTokenizer(vocab={token: id for id, token in enumerate(tokens)}).save_pretrained(folder)
        return str(folder)

    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # threads only slow so small a network
    yield make
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def encoder(make_encoder):
    return make_encoder()


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Each act has its topic in one sentence among the boilerplate, and a title that tells nothing."""
    chance, records = random.Random(0), []
    for number in range(90):
        label = list(TOPICS)[number % len(TOPICS)]
        sentences = [*chance.sample(FILLER, 3), TOPICS[label]]
        text = " ".join(chance.sample(sentences, 4)) + f" Done {number}."
        record = {"id": f"a{number}", "lang": "en", "year": 2015, "title": f"Regulation {number}"}
        records.append(record | {"text": text, "labels": [label]})
    return write_corpus(tmp_path_factory.mktemp("corpus") / "acts.jsonl", records)
