"""The kernels against NumPy's dense arithmetic."""

import numpy as np
import pytest

from lexrubric.sparse.products import add_rows, best_products, products_at, table_of
from lexrubric.sparse.rows import from_entries
from lexrubric.sparse.storage import narrowed, restore_table, table_arrays, widened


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


def test_adding_rows_to_a_dense_matrix():
    right = sparse(np.random.default_rng(0), 5, 8)
    totals = add_rows(right, np.ones((2, 8), np.float32), *np.array([[0, 0, 1], [3, 4, -1], [2, 1, 9]]))
    assert np.allclose(totals, [1 + 2 * dense(right)[3] + dense(right)[4], np.ones(8)])


def test_stored_forms_come_back_and_damage_is_noticed():
    rows = sparse(np.random.default_rng(0), 9, 40)
    assert np.allclose(dense(widened(*narrowed(rows), 9, 40)), dense(rows), atol=1e-3)
    arrays = table_arrays(table_of(rows))
    assert (dense(restore_table(arrays).rows()) == dense(table_of(rows).rows())).all()

    with pytest.raises(ValueError, match="outside itself"):
        widened(*narrowed(rows), 9, 20)
    with pytest.raises(ValueError, match="do not fit"):
        widened(*narrowed(rows), 10, 40)
    with pytest.raises(ValueError, match="outside itself"):
        restore_table(arrays | {"columns": arrays["columns"][1:]})
