"""A table of cases with its columns identified."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from behave.core.errors import FileError, brief
from behave.core.expectations.draws import NEEDS
from behave.core.fields import DOCUMENTS, MESSAGES
from behave.core.origins import COLUMN, SOURCE
from behave.files.atomic import PathLike
from behave.files.case_table import settings
from behave.files.case_table.nested_columns import INPUT_NAMES, QUESTION, nested_columns
from behave.files.tables import Row, UserFile
from behave.files.tables.columns import (
    CARRY,
    COMMON_NAMES,
    LABEL_NAMES,
    PAIR_NAMES,
    TEXT_NAMES,
    UNNAMED_PAIR,
    Roles,
    chosen,
    flat,
    other_positions,
    pair_names,
    split_carry,
)
from behave.files.tables.table import Value, column_key
from behave.files.tables.token_rows import refuse_token_rows
from behave.kinds.undeclared import reader_of

_NAMES = {"label": LABEL_NAMES, **COMMON_NAMES["cases"]}
# In a person's sheet, columns with these names could mean anything.
_EXPORT_ONLY = ("id", "input_id", SOURCE, "fills", "edits", "meta", "format")
ROLE_KEYS = frozenset(map(column_key, (*_NAMES, *_EXPORT_ONLY, "variant", "draws")))
# The roles that change a verdict or the gate, with names that people give them in error.
_EASILY_MISSPELT = {
    "max_fail_rate": "max_error_rate max_failures max_fail fail_rate_max fail_threshold failure_threshold",
    "known_failure": "known_fail known_issue known_bug expected_failure xfail",
    "test_known_failure": "",
    "expect": "expectation",
    "aggregation": "aggregate agg_fn",
    "capability": "capabilities",
    "type": "test_type",
    "variant": "",
}
# For a model that writes, these hold the label too.
_REFERENCE_NAMES = [["reference", "references", "reference_answer", "expected_answer", "summary"]]
_OWNERS = {"suite": "suite", "output": "suite", "classes": "suite", "up_to": "known failure"}

_VARIANT_WORDS = "variants?|perturbed|modified|changed|edited|counterfactual"
_VARIANT_ROLE = re.compile(r"variant\d*")
# Those that name their texts are tried first, and by those names alone.
_NAMED_PAIRS = [pair for pair in PAIR_NAMES if pair != UNNAMED_PAIR]


class Sheet:
    def __init__(self, path: PathLike, columns: Mapping[str, str], encoding: str | None) -> None:
        columns, self._carry = split_carry(columns)
        known = [*flat(TEXT_NAMES, *_NAMES.values()), *pair_names(), "variant", DOCUMENTS, MESSAGES]
        self.table = UserFile(path, encoding).table(known, columns)
        refuse_token_rows(self.table)
        self._variant_roles = [role for role in columns if _VARIANT_ROLE.fullmatch(column_key(role))]
        fields = [name for pair in PAIR_NAMES for name in pair]
        roles = [
            "text",
            *_NAMES,
            "variant",
            *self._variant_roles,
            *fields,
            *INPUT_NAMES,
            "output",
            "draws",
            CARRY,
        ]
        self._roles = Roles(self.table, columns, roles)
        self.is_export = any(map(self._holds_json, ("suite", "format")))
        # An export's inputs may have any other name, so there each role goes by its own alone.
        wanted = {role: [[role]] for role in (*_NAMES, *_EXPORT_ONLY)} if self.is_export else _NAMES
        found = {"output": self._output_column()}  # before the label takes it
        found |= {role: self._roles.find(role, tiers) for role, tiers in wanted.items()}
        self.positions = {role: position for role, position in found.items() if position is not None}
        self._place_up_to()
        self.facts: dict[str, Any] = self.setting(self.table.rows, "suite", settings.read_facts) or {}
        if classes := self.setting(self.table.rows, "classes", settings.read_classes):
            self.facts["classes"] = classes
        if output := self.setting(self.table.rows, "output", settings.read_output):
            self.facts["output"] = output
        if not self.is_export and "output" not in self.facts and self._lists_several_labels():
            self.facts["output"] = "multilabel"
        self.is_written = reader_of(self.facts.get("output")).is_written
        self._place_written_roles()

    def cell(self, row: Row, role: str) -> str:
        return row.cells[self.positions[role]] if role in self.positions else ""

    def setting(self, rows: Sequence[Row], role: str, convert: Callable[[str], Value]) -> Value | None:
        """The one value that these rows give. Blank cells go along with it."""
        if role not in self.positions:
            return None
        position = self.positions[role]
        first_rows: dict[str, Row] = {}
        for row in rows:
            first_rows.setdefault(row.cells[position], row)
        stated = [(row, self.table.parse(row, position, convert)) for cell, row in first_rows.items() if cell]
        for row, value in stated[1:]:
            first, settled = stated[0]
            if value != settled:
                owner = _OWNERS.get(role, "test")
                raise self.table.error(
                    row,
                    f"{self.table.header[position]!r} is {brief(row.cells[position])} here, but "
                    f"{brief(first.cells[position])} on line {first.line}. The rows of a {owner} must "
                    "agree, or leave the cell blank.",
                )
        return stated[0][1] if stated else None

    @cached_property
    def nested(self) -> dict[int, str]:
        """The key of each column of an input of several parts. An export says that in `format`."""
        if self.facts.get("fields") or self.positions.keys() & {"format", "input_id"}:
            return {}
        if "original" in self.positions:  # it may be the question
            self._roles.taken.discard(self.positions["original"])
        columns = nested_columns(self._roles, is_written=self.is_written)
        self._roles.taken.update(self.positions.values())
        return columns

    @cached_property
    def inputs(self) -> tuple[tuple[str, ...], list[int]]:
        """The names of an input's texts, and their columns. A single text has no name."""
        roles, fields = self._roles, self.facts.get("fields")
        if self.nested:
            return tuple(self.nested.values()), list(self.nested)
        if fields:
            if found := roles.fields(fields):
                return fields, found
            raise roles.missing(fields)
        if self.is_export and not roles.is_given("text") and (found := roles.free(["text"])):
            return (), found
        if not roles.is_given("text") and (pair := self._pair()):
            return pair
        if "original" in self.positions and not roles.is_given("text") and not roles.free(TEXT_NAMES[0]):
            return (), [self.positions["original"]]
        roles.taken.update(variant[0] for variant in self._variant_columns((), []))
        return (), [roles.text()]

    @cached_property
    def variants(self) -> list[dict[int, int]]:
        """For each variant that a row can hold, the columns that replace items of its input."""
        return self._variant_columns(*self.inputs)

    def other_columns(self, inputs: Collection[int]) -> dict[str, int]:
        """The columns to carry beside these inputs. An export writes them as `column:NAME`."""
        others = {
            name.removeprefix(COLUMN): position
            for name, position in other_positions(self.table, {*self.positions.values(), *inputs}).items()
        }
        return chosen(others, self._carry, self.table.path)

    def refuse_misspelt_settings(self) -> None:
        """Carried along as data, a threshold under the wrong name would gate nothing."""
        # An export's inputs may have any name, and differ from test to test.
        variants = [] if self.is_export else [at for variant in self.variants for at in variant.values()]
        inputs = [] if self.is_export else [*self.inputs[1], *variants]
        exempt = {*map(column_key, (*flat(TEXT_NAMES, *_NAMES.values()), *(self._carry or ())))}
        free = [
            position
            for name, position in other_positions(self.table, {*self.positions.values(), *inputs}).items()
            if column_key(name) not in exempt and not name.startswith(COLUMN)
        ]
        for role, spellings in _EASILY_MISSPELT.items():
            is_settled = role in self.positions or self._roles.is_given(role)
            if not is_settled and (
                name := self.table.look_alike([role, *spellings.split()], free, cutoff=0.85)
            ):
                raise FileError(
                    f"{self.table.path}: the column {name!r} has no role. Did you mean {role!r}? Rename "
                    f'it, or pass --columns "{role}={name}". If it is only data, pass --columns {role}='
                )

    def _lists_several_labels(self) -> bool:
        cells = {self.cell(row, "label") for row in self.table.rows}
        return any("|" in cell.strip("|") for cell in cells - set(self.facts.get("classes") or ()))

    def _output_column(self) -> int | None:
        """A column `output` holds labels, unless it names a kind of answer beside other expectations."""
        roles = self._roles
        found = roles.free(["output"])
        if roles.is_given("output") or not found or roles.free(["input_id"]):
            return roles.find("output", [])
        cells = {row.cells[found[0]] for row in self.table.rows} - {""}
        others = set(
            roles.free(flat(LABEL_NAMES, _REFERENCE_NAMES, _NAMES["expect"], _NAMES["type"], _NAMES["part"]))
        )
        keys = map(column_key, self.table.header)
        has_others = (
            others != set(found) or roles.taken or any(re.search(_VARIANT_WORDS, key) for key in keys)
        )
        is_a_kind = len(set(map(column_key, cells))) == 1 and all(map(settings.could_be_an_output, cells))
        return roles.find("output", [["output"]]) if is_a_kind and has_others else None

    def _place_written_roles(self) -> None:
        """For another model these columns are data, unless `draws` holds its own words."""
        roles = self._roles
        cells = {row.cells[at].lower() for at in roles.free(["draws"]) for row in self.table.rows}
        is_draws = (self.is_written and "input_id" not in self.positions) or not cells.isdisjoint(NEEDS)
        found = {"draws": roles.find("draws", [["draws"]] if is_draws else [])}
        if self.is_written and not self.positions.keys() & {"label", "input_id"}:
            found["label"] = roles.find("label", [*LABEL_NAMES, *_REFERENCE_NAMES])
        self.positions |= {role: position for role, position in found.items() if position is not None}

    def _place_up_to(self) -> None:
        """Without 'known_failure', 'up_to' is the whole test's limit; without either reason, it is data."""
        if "up_to" in self.positions and not self.positions.keys() & {"known_failure", "test_up_to"}:
            position = self.positions.pop("up_to")
            if "test_known_failure" in self.positions:
                self.positions["test_up_to"] = position

    def _pair(self) -> tuple[tuple[str, ...], list[int]] | None:
        roles = self._roles
        for pair in (*_NAMED_PAIRS, UNNAMED_PAIR):
            is_given = any(map(roles.is_given, pair))
            own = {name for spelling in PAIR_NAMES[pair] for name in spelling[1:]}
            if pair != UNNAMED_PAIR:
                own -= {name for _, name in PAIR_NAMES[UNNAMED_PAIR]}
            found = roles.fields(pair) if is_given or roles.free(own) else None
            if is_given and not found:
                raise roles.missing(pair)
            if found and not is_given and (rivals := set(roles.free(TEXT_NAMES[0])) - set(found)):
                header = self.table.header
                raise FileError(
                    f"{self.table.path}: the input could be {header[min(rivals)]!r}, or the pair of "
                    f"{header[found[0]]!r} and {header[found[1]]!r}. Choose with --columns text=NAME, "
                    f"or --columns {pair[0]}=NAME,{pair[1]}=NAME."
                )
            if found:
                return pair, found
        return None

    def _variant_columns(self, fields: tuple[str, ...], inputs: Sequence[int]) -> list[dict[int, int]]:
        if self._variant_roles:
            given = [self._roles.find(role, []) for role in self._variant_roles]
            if fields and not self._has_question and any(position is not None for position in given):
                raise self._unplaced_variant()
            return [{0: position} for position in given if position is not None]
        keys = list(map(column_key, self.table.header))
        items = [re.escape(keys[position]) for position in inputs] if fields else ["(?:text|sentence|input)?"]
        variants: dict[str, dict[int, int]] = {}
        for position, key in enumerate(keys):
            if position in inputs:
                continue
            # The longest first: "variant document 12" is not a second variant of "document 1".
            for item, name in sorted(enumerate(items), key=lambda entry: -len(entry[1])):
                words = f"(?:{_VARIANT_WORDS})"
                if match := re.fullmatch(rf"{words}(\d*){name}(\d*)|{name}{words}(\d*)", key):
                    number = "".join(filter(None, match.groups())) if fields else str(position)
                    variants.setdefault(number, {})[item] = position
                    break
            if fields and _VARIANT_ROLE.fullmatch(key):
                if not self._has_question:
                    raise self._unplaced_variant()
                variants.setdefault(key.removeprefix("variant"), {})[0] = position
        return list(variants.values())

    @property
    def _has_question(self) -> bool:
        return QUESTION in self.nested.values()

    def _unplaced_variant(self) -> FileError:
        names = " or ".join(f"'variant {self.table.header[position]}'" for position in self.inputs[1][:2])
        whole = "input" if self.nested else "pair"
        return FileError(
            f"{self.table.path}: cannot tell which text of the {whole} a variant replaces. "
            f"Call its column {names}."
        )

    def _holds_json(self, name: str) -> bool:
        position = self.table.find(name)
        return position is not None and any(row.cells[position].startswith('{"') for row in self.table.rows)
