"""The options that a client may give in the query string. Their names and defaults are those of the Python API."""

from dataclasses import fields
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from lexrubric.service.requests import Language, Name, Names, Strict

# An option that is not here, such as a model's folder, is the service's own to choose.
_OFFERED: dict[str, Any] = {
    "lang": Annotated[Language | None, Field(description="Of the texts. Detected if left out.")],
    "label_lang": Annotated[Language | None, Field(description="Of the concepts' names.")],
    "limit": Annotated[int | None, Field(ge=1, le=1000)],
    "threshold": Annotated[float | None, Field(ge=0, le=1, description="The lowest score that is given.")],
    "level": Literal["concept", "microthesaurus", "domain"],
    "include": Names,
    "exclude": Names,
    "raw": Annotated[bool, Field(description="The ranking before it is edited.")],
    "stop_phrases": Names,
    "catchphrases": Names,
    "concepts": Names,
    "areas": Annotated[Names, Field(description="Ids or names of areas of law. A match is in all of them.")],
    "courts": Annotated[Names, Field(description="Words of a court's name. A match is of any of them.")],
    "years": Annotated[Name | None, Field(examples=["1990-1999"])],
}
MATCH_LIMIT = Annotated[int | None, Field(ge=1, le=100, description="If left out, only those that stand out.")]


def offered(options: Any, **narrower: Any) -> type[Strict]:
    """What a request may set of a task's options value."""
    types = _OFFERED | narrower
    chosen: dict[str, Any] = {one.name: (types[one.name], one.default) for one in fields(options) if one.name in types}
    return create_model(options.__name__, __base__=Strict, **chosen)
