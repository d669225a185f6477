"""The base of every type that is also JSON."""

from typing import Any

from msgspec import Struct, json, structs


class Record(Struct):
    """Built and encoded by msgspec, for speed; described and validated by pydantic."""

    def to_dict(self) -> dict[str, Any]:
        """Every field, as JSON data."""
        data: dict[str, Any] = json.decode(json.encode(self))
        return data

    def to_json(self) -> str:
        """Every field, as JSON text."""
        return json.encode(self).decode()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any) -> Any:
        from pydantic_core import core_schema  # a plain roll does without pydantic

        members = {
            field.name: core_schema.typed_dict_field(handler.generate_schema(field.type))
            for field in structs.fields(cls)
        }
        shape = core_schema.typed_dict_schema(members)
        return core_schema.no_info_wrap_validator_function(
            lambda given, check: given if isinstance(given, cls) else cls(**check(given)),
            shape,
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda record: {name: getattr(record, name) for name in members},
                return_schema=shape,
            ),
            ref=f"{cls.__module__}.{cls.__name__}",
        )
