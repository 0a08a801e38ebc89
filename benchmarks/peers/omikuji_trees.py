"""The fastest peer for concepts: scikit-learn's TF-IDF with Omikuji's default trees, on all cores.

omikuji_trees.py train CORPUS FOLDER | suggest CORPUS FOLDER OUTPUT
"""

import json
import lzma
import pickle
import sys
from pathlib import Path

import omikuji
from sklearn.datasets import dump_svmlight_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import MultiLabelBinarizer


def read(path):
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    return records, [f"{record['title']} {record['text']}" for record in records]


def train(corpus, folder):
    records, texts = read(corpus)
    vectorizer, labels = TfidfVectorizer(min_df=3, sublinear_tf=True), MultiLabelBinarizer(sparse_output=True)
    features, targets = vectorizer.fit_transform(texts), labels.fit_transform(record["labels"] for record in records)
    folder.mkdir(exist_ok=True)
    with (folder / "train.txt").open("wb") as data:
        data.write(f"{features.shape[0]} {features.shape[1]} {targets.shape[1]}\n".encode())
        dump_svmlight_file(features, targets, data, multilabel=True)
    omikuji.Model.train_on_data(str(folder / "train.txt"), omikuji.Model.default_hyper_param()).save(
        str(folder / "trees")
    )
    (folder / "vectorizer").write_bytes(pickle.dumps((vectorizer, list(labels.classes_))))


def suggest(corpus, folder, output):
    from concurrent.futures import ThreadPoolExecutor
    from os import cpu_count

    records, texts = read(corpus)
    vectorizer, labels = pickle.loads((folder / "vectorizer").read_bytes())
    model = omikuji.Model.load(str(folder / "trees"))
    model.densify_weights(0.05)
    features = vectorizer.transform(texts)

    def line(row):
        own = slice(*features.indptr[row : row + 2])
        best = model.predict(
            list(zip(features.indices[own].tolist(), features.data[own].tolist(), strict=True)), top_k=10
        )
        return (
            json.dumps({"id": records[row]["id"], "concepts": [{"id": labels[n], "score": p} for n, p in best]}) + "\n"
        )

    with ThreadPoolExecutor(cpu_count()) as pool:
        output.write_text("".join(pool.map(line, range(len(records)))))


{"train": train, "suggest": suggest}[sys.argv[1]](*map(Path, sys.argv[2:]))
