"""Prints `hissho.operations` from the library's schema: a function for each operation, and a
dataclass for each answer.

Usage: python.py SCHEMA
"""

import json
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

# Only the explorer asks these. Python has classes for the same.
EXPLORERS_OWN = {"own/probe", "cgt/position", "shogi/position", "mastermind/words"}
NOTICE = "# Generated from the library's types by scripts/generate-types.\n"
PRIMITIVES = {
    "string": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "null": "None",
    "object": "dict[str, Any]",
}
EXTRAS = {
    "picture": ('Literal["svg", "tikz"] | None', None, "Give the picture too, if there is one."),
    "with_file": ("bool", False, "Give the text of the proof or strategy too, if there is one."),
}


class Types:
    """Python's names for the types of a schema."""

    def __init__(self, definitions: dict[str, Schema]) -> None:
        """`definitions` has the types that others refer to by name."""
        self.definitions = definitions
        self.classes: list[str] = []
        """The dataclasses that have been named so far."""

    def annotation(self, schema: Schema, *, is_request: bool = False) -> str:
        """A request takes any sequence and any path; an answer has tuples."""
        names = dict.fromkeys(self._alternatives(schema, is_request))
        literals = [name for name in names if name.startswith('"')]
        others = sorted((name for name in names if name not in literals), key="None".__eq__)
        return " | ".join(([f"Literal[{', '.join(literals)}]"] if literals else []) + others)

    def _alternatives(self, schema: Schema, is_request: bool) -> Iterator[str]:
        options = [*schema.get("anyOf", []), *schema.get("oneOf", []), *schema.get("allOf", [])]
        if schema.get("format") == "time":
            yield "Time"
        elif "$ref" in schema:
            yield from self._named(schema["$ref"].rpartition("/")[2], is_request)
        elif options:
            for option in options:
                yield from self._alternatives(option, is_request)
        elif "const" in schema or "enum" in schema:
            yield from map(json.dumps, schema.get("enum") or [schema["const"]])
        else:
            kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
            for kind in kinds:
                if kind == "array":
                    item = self.annotation(schema["items"], is_request=is_request)
                    yield f"Sequence[{item}]" if is_request else f"tuple[{item}, ...]"
                else:
                    yield PRIMITIVES[kind]

    def _named(self, name: str, is_request: bool) -> Iterator[str]:
        if name == "FileName":
            yield "StrPath"
        elif "properties" in self.definitions[name]:
            if name not in self.classes:
                self.classes.append(name)
            yield name
        else:
            yield from self._alternatives(self.definitions[name], is_request)


def docstring(summary: str, heading: str, entries: dict[str, str]) -> str:
    """An indented docstring, with a section that has these entries."""
    lines = [*textwrap.wrap(summary, 92), "", f"{heading}:"]
    for name, text in entries.items():
        lines += textwrap.wrap(
            f"{name}: {text}", 92, initial_indent=" " * 4, subsequent_indent=" " * 8
        )
    return textwrap.indent('"""' + "\n".join(lines) + '\n"""\n', "    ")


def function(operation: Schema, types: Types) -> str:
    """The required fields come first, and the others are keywords with the library's defaults."""
    properties = operation["request"]["properties"]
    required = [
        f"{name}: {types.annotation(properties[name], is_request=True)}"
        for name in operation["required"]
    ]
    optional = []
    for name, default in operation["defaults"].items():
        if name not in operation["required"]:
            annotation = types.annotation(properties[name], is_request=True)
            value = tuple(default) if isinstance(default, list) else default
            optional.append(f"{name}: {annotation} = {value!r}")
    optional += [f"{name}: {kind} = {value!r}" for name, (kind, value, _) in EXTRAS.items()]
    entries = {name: properties[name]["description"] for name in operation["defaults"]}
    entries |= {name: text for name, (_, _, text) in EXTRAS.items()}
    answer = types.annotation(operation["answer"])
    return (
        f"def {function_name(operation)}({', '.join([*required, '*', *optional])}) -> {answer}:\n"
        + docstring(operation["request"]["description"], "Args", entries)
        + f"    return call({answer}, {operation['name']!r}, locals())\n"
    )


def function_name(operation: Schema) -> str:
    """`cgt/census-share` is `cgt_census_share`."""
    return str(operation["name"]).replace("/", "_").replace("-", "_")


def dataclass(name: str, is_answer: bool, types: Types) -> str:
    """A field that JSON may leave out has a default, and so comes last."""
    schema = types.definitions[name]
    required = []
    optional = []
    for field, kind in schema["properties"].items():
        annotation = types.annotation(kind)
        if field in schema.get("required", []):
            required.append(f"    {field}: {annotation}\n")
        elif kind.get("type") == "array":
            optional.append(f"    {field}: {annotation} = ()\n")
        else:
            optional.append(f"    {field}: {annotation.removesuffix(' | None')} | None = None\n")
    entries = {
        field: kind["description"]
        for field, kind in schema["properties"].items()
        if "description" in kind
    }
    return (
        f"@dataclass(frozen=True)\nclass {name}{'(Answer)' if is_answer else ''}:\n"
        + docstring(schema["description"].partition("\n\n")[0], "Attributes", entries)
        + "\n"
        + "".join(required + optional)
    )


def main(schema_file: str) -> None:
    """Ruff then sorts the imports and lays the code out."""
    schema = json.loads(Path(schema_file).read_text(encoding="utf-8"))
    types = Types(schema["definitions"])
    operations = [one for one in schema["operations"] if one["name"] not in EXPLORERS_OWN]
    functions = [function(operation, types) for operation in operations]
    answers = list(types.classes)
    # Writing a class may name further ones, which this loop then reaches too.
    classes = [dataclass(name, name in answers, types) for name in types.classes]
    public = sorted([*types.classes, *map(function_name, operations)])
    head = f'''{NOTICE}"""A function for each command, with its options, defaults and answer.

>>> shogi_perft(4, variant="minishogi").nodes
35401
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ._records import Answer, StrPath, Time, call

__all__ = {public!r}
'''
    print("\n\n".join([head, *classes, *functions]))


if __name__ == "__main__":
    main(sys.argv[1])
