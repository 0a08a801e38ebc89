import numpy as np
import pytest

from lexrubric.precedents.postings import look_up, open_segment, write_segment

LAST_TERM = 2**32 - 1


def segment_of(path, terms):
    postings = np.array(terms, np.uint64) << np.uint64(32) | np.uint64(0x102)
    return open_segment(path, write_segment(path, [postings]))


@pytest.mark.parametrize("size", [1, 2, 31, 32, 33, 1024, 5000])
def test_each_term_is_found_with_all_its_postings(tmp_path, size):
    terms = [0, 1, 7, 2**31 - 1, 2**31, LAST_TERM]
    stored = np.sort(np.random.default_rng(size).choice(terms, size))
    wanted = np.array([*terms, 5, 2**31 + 1], np.uint32)

    ranges = look_up(segment_of(tmp_path / "postings", stored), wanted, to_read=True)

    assert ranges.tolist() == [[(stored < term).sum(), (stored <= term).sum()] for term in wanted]


def test_damage_among_a_terms_postings_stops_only_a_reader_of_them(tmp_path):
    segment = segment_of(tmp_path / "postings", [7] * 200)
    damaged = segment._replace(postings=segment.postings + (np.arange(200) == 90).astype(np.uint64))
    wanted = np.array([7], np.uint32)

    assert look_up(damaged, wanted, to_read=False).tolist() == [[0, 200]]
    with pytest.raises(ValueError, match="has changed"):
        look_up(damaged, wanted, to_read=True)
