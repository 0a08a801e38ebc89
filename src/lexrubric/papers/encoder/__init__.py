"""A fine-tuned Hugging Face encoder as a concept model."""

from typing import TYPE_CHECKING

from lexrubric.errors import needs_extra

if TYPE_CHECKING:
    from lexrubric.concepts.scoring import ConceptScorer
    from lexrubric.models import StoredModel


def restore(stored: "StoredModel") -> "ConceptScorer":
    with needs_extra("papers"):
        from lexrubric.papers.encoder.scorer import EncoderScorer

    return EncoderScorer(stored)
