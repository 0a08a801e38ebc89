"""The kernels against NumPy's dense arithmetic."""

import numpy as np
import pytest

from lexrubric.concepts.products import best_products, products_at, table_of
from lexrubric.concepts.rows import from_entries


def dense(rows):
    matrix = np.zeros((rows.height, rows.width))
    matrix[rows.owners, rows.columns] = rows.values
    return matrix


def sparse(random, height, width):
    matrix = random.random((height, width)) * (random.random((height, width)) < 0.3)
    return from_entries(*matrix.nonzero(), matrix[matrix > 0], height, width)


@pytest.mark.parametrize("seed", range(5))
def test_products(seed):
    random = np.random.default_rng(seed)
    left, right = sparse(random, 12, 20), sparse(random, 20, 30)
    table = table_of(right)
    assert np.allclose(dense(table.rows()), dense(right), atol=0.01)
    product = dense(left) @ dense(table.rows())

    columns, values = best_products(left, table, 4)
    assert np.allclose(np.sort(values), np.sort(product)[:, -4:], atol=1e-5)
    assert np.allclose(values, np.take_along_axis(product, columns, 1) * (columns >= 0), atol=1e-5)

    wanted = random.integers(-1, 30, (12, 7), np.int32)
    assert np.allclose(products_at(left, table, wanted)[0], np.take_along_axis(product, wanted, 1) * (wanted >= 0))


def test_reshaping():
    rows = sparse(np.random.default_rng(0), 9, 40)
    assert (dense(rows.transposed()) == dense(rows).T).all()
    assert (dense(rows.take(np.array([4, 0]))) == dense(rows)[[4, 0]]).all()
    assert (np.sort(dense(rows.strongest(3)))[:, -4:] == np.sort(dense(rows))[:, -4:] * [0, 1, 1, 1]).all()
