"""Formats from schemas, with bad input, a host's functions and threads."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SCHEMA, asking, keys

import declarant
from declarant import Format, InvalidArgument, InvalidManifest, InvalidSchema, diff

plugins = Format.from_schema(SCHEMA)
CHECKED = {"type": "string", "x-check": "short"}


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        ('{"hosts": ["a.org"]}', None),
        (b'\xef\xbb\xbf{"hosts": ["a.org"]}\r\n', "json"),
        (bytearray(b'hosts = ["a.org"]'), "toml"),
        (memoryview(b"hosts:\n- a.org"), "yaml"),
        ('{"hosts": ["a.org",]} // why', "jsonc"),
    ],
)
def test_syntaxes(text: str, syntax: str) -> None:
    manifest = plugins.parse(text, syntax=syntax)
    assert (manifest.value, keys(manifest)) == ({"hosts": ["a.org"]}, {"net:a.org"})


def test_a_host_ignores_what_an_author_is_told() -> None:
    manifest = plugins.parse('{"hots": 1}')
    assert (manifest.value, manifest.ignored) == ({}, ["/hots"])
    with pytest.raises(InvalidManifest, match="unknown-key") as raised:
        plugins.parse('{"hots": 1}', strict=True)
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics == plugins.check('{"hots": 1}')


def test_a_built_in_value_has_nothing_that_was_ignored() -> None:
    known = {"publisher": "acme", "name": "notes", "version": "1.0.0", "engines": {"intentic": "^2"}}
    manifest = Format.builtin("intentic").parse(json.dumps({**known, "a/b": 1}))
    assert (manifest.value, manifest.identity) == (known, "acme.notes")


@pytest.mark.parametrize("text", ["", "{", "\ud800", b"\xff", "[" * 100_000, '{"hosts": [], "hosts": []}'], ids=len)
def test_bad_text(text: str) -> None:
    with pytest.raises(InvalidManifest) as raised:
        plugins.parse(text)
    assert raised.value.diagnostics == plugins.check(text)


@pytest.mark.parametrize("schema", ["{", {"type": 3}, {"const": object()}, {"x-power": {"key": "a"}}, {"$ref": "a"}])
def test_bad_schemas(schema: str) -> None:
    with pytest.raises(InvalidSchema):
        Format.from_schema(schema)


def test_bad_arguments(tmp_path: Path) -> None:
    with pytest.raises(InvalidArgument, match="xml"):
        plugins.parse("{}", syntax="xml")
    with pytest.raises(InvalidArgument, match="intentic"):
        Format.builtin("intentik")
    with pytest.raises(InvalidManifest, match="unreadable-file"):
        plugins.load(tmp_path / "absent.json")
    with pytest.raises(TypeError):
        plugins.parse(5)
    with pytest.raises(TypeError):
        diff(None, "{}")
    with pytest.raises(TypeError):
        bool(diff(None, plugins.parse("{}")))


@settings(derandomize=True, deadline=None, database=None)
@given(st.text('{}[]":,=-#\n hosts1\\\ud800é'), st.sampled_from(["json", "jsonc", "toml", "yaml"]))
def test_check_and_parse_agree_on_any_text(text: str, syntax: str) -> None:
    errors = [one for one in plugins.check(text, syntax=syntax, strict=False) if one.severity == "error"]
    try:
        plugins.parse(text, syntax=syntax)
    except InvalidManifest:
        assert errors
    else:
        assert not errors


def test_a_rule_with_no_code_passes_nothing() -> None:
    unchecked = Format.from_schema(CHECKED)
    assert unchecked.unsupplied() == ["short"]
    with pytest.raises(InvalidManifest, match="unsupplied-rule"):
        unchecked.parse('"a"')


def test_what_a_rule_raises_is_passed_on_once() -> None:
    checked = Format.from_schema(CHECKED, rules={"short": lambda text: {"a": None, "b": False}[text]})
    with pytest.raises(KeyError):
        checked.parse('"c"')
    with pytest.raises(TypeError, match="message or None"):
        checked.parse('"b"')
    assert checked.parse('"a"').value == "a"


def test_threads_share_a_format() -> None:
    checked = Format.from_schema(CHECKED, rules={"short": lambda text: None if 1 / (int(text) % 2) else "never"})

    def outcome(number: int) -> tuple[object, set[str]]:
        try:
            value = checked.parse(f'"{number}"').value
        except ZeroDivisionError:
            value = None
        return value, keys(plugins.parse(asking(f"h{number}")))

    with ThreadPoolExecutor(8) as threads:
        outcomes = list(threads.map(outcome, range(400)))
    assert outcomes == [(str(number) if number % 2 else None, {f"net:h{number}"}) for number in range(400)]


def test_lint() -> None:
    schema = {**SCHEMA, "properties": {**SCHEMA["properties"], "role": {"type": "string"}}}
    assert declarant.lint(schema)["valid"]
    assert [one["code"] for one in declarant.lint(schema, deny_unwatched=True)["diagnostics"]] == ["unwatched-field"]
