"""From plain data to a model, whatever kind of file it came from."""

from typing import Any, TypeVar

from pydantic import ValidationError

from rules.packs.error_messages import Locate, by_fields, explain
from rules.packs.limits import MOST_PROBLEMS
from rules.packs.model import PackError, Part
from rules.packs.normalizing import Normalizer
from rules.packs.schema import schema_of

P = TypeVar("P", bound=Part)


def validated(data: dict[str, Any], part: type[P], locate: Locate = by_fields) -> P:
    schema = schema_of(part)
    data = Normalizer().normalize(data, schema)
    try:
        return part.model_validate(data)
    except ValidationError as error:
        raise PackError(at_most(explain(error, data, schema, locate))) from None


def at_most(problems: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(problems))
    if len(distinct) <= MOST_PROBLEMS:
        return distinct
    return [*distinct[:MOST_PROBLEMS], "There are more problems. Mend these first."]
