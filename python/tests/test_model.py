"""The powers of a model are those of the value that its host gets."""

import dataclasses
import enum
import itertools
import json
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, create_model
from pydantic.json_schema import SkipJsonSchema
from support import NET, Host, Shell, command, keys
from typing_extensions import NotRequired, TypeAliasType, TypedDict

import declarant
from declarant import Format, InvalidManifest, InvalidSchema, Lock, cosmetic, diff, identity, power

T = TypeVar("T")
JOB = power(key="job:{id}", sentence="runs {id}")
Hosts = TypeAliasType("Hosts", list[Host])
Many = TypeAliasType("Many", list[T], type_params=(T,))
Nested = TypeAliasType("Nested", "Host | list[Nested]")


class Mode(enum.Enum):
    READ = "r"
    WRITE = "w"


class Inner(BaseModel):
    hosts: list[Host] = Field(default_factory=lambda: ["d.org"], alias="net-hosts")


class Tree(BaseModel):
    host: Host
    children: list["Tree"] = []


class Box(BaseModel, Generic[T]):
    item: T


class Open(BaseModel, extra="allow"):
    __pydantic_extra__: dict[str, Host]


@dataclasses.dataclass
class Record:
    host: Host = "d.org"


class Entry(TypedDict):
    host: NotRequired[Host]


class Pair(NamedTuple):
    port: int
    host: Host


class Local(BaseModel):
    kind: Literal["local"]
    shell: Shell = True


class Remote(BaseModel):
    kind: Literal["remote"]
    host: Host


def holding(hint: Any, default: Any = ..., **config: Any) -> Format[Any]:
    return Format.from_model(create_model("Plugin", field=(hint, default), __config__=ConfigDict(**config)))


@pytest.mark.parametrize(
    ("hint", "written", "expected"),
    [
        (Shell, "yes", {"shell"}),
        (Shell, "no", set()),
        (Annotated[int, power(key="port:{$value}", sentence="listens")], "080", {"port:80"}),
        (Annotated[Mode, power(key="mode:{$value}", sentence="opens")], "w", {"mode:w"}),
        (Annotated[Path, power(key="read:{$value}", sentence="reads")], "a//b", {"read:a/b"}),
        (
            Annotated[pydantic.HttpUrl, power(key="get:{$value}", sentence="gets")],
            "HTTP://A.org",
            {"get:http://a.org/"},
        ),
        (Annotated[Host, Field(max_length=5), AfterValidator(lambda host: f"*.{host}")], "a.org", {"net:*.a.org"}),
        (Annotated[list[Host], BeforeValidator(str.split)], "a.org b.org", {"net:a.org", "net:b.org"}),
        (Annotated[Host, pydantic.PlainSerializer(lambda _: "x"), Field(exclude=True)], "a.org", {"net:a.org"}),
        (Annotated[Host, power(key="also", sentence="also")], "a.org", {"net:a.org", "also"}),
        (Host | None, None, set()),
        (Host | SkipJsonSchema[None], "a.org", {"net:a.org"}),
        (set[Host], ["a.org", "a.org"], {"net:a.org"}),
        (tuple[int, Host], [1, "a.org"], {"net:a.org"}),
        (dict[int, Host], {"1": "a.org"}, {"net:a.org"}),
        (dict[Annotated[str, Field(pattern=r"^\w+$")], Host], {"é": "a.org"}, {"net:a.org"}),
        (Annotated[Host, Field(pattern="org$")] | Annotated[str, Field(pattern="^/")], "/a", set()),
        (Inner | Record, {"host": "a.org"}, {"net:a.org"}),
        (Inner | Record, {"host": "a.org", "other": 1}, {"net:a.org"}),
        (Hosts, ["a.org"], {"net:a.org"}),
        (Many[Host], ["a.org"], {"net:a.org"}),
        (Nested, [["a.org"]], {"net:a.org"}),
        (Inner, {}, {"net:d.org"}),
        (Inner, {"hosts": ["a.org"]}, {"net:d.org"}),
        (Inner, {"net-hosts": ["a.org"]}, {"net:a.org"}),
        (Tree, {"host": "a.org", "children": [{"host": "b.org"}]}, {"net:a.org", "net:b.org"}),
        (Box[Host], {"item": "a.org"}, {"net:a.org"}),
        (pydantic.RootModel[list[Host]], ["a.org"], {"net:a.org"}),
        (Open, {"any": "a.org"}, {"net:a.org"}),
        (Record, {}, {"net:d.org"}),
        (Entry, {"host": "a.org", "other": 1}, {"net:a.org"}),
        (Pair, [1, "a.org"], {"net:a.org"}),
        (Annotated[Local | Remote, Field(discriminator="kind")], {"kind": "local", "host": "a.org"}, {"shell"}),
        (Annotated[Inner | dict[str, Any], Field(union_mode="left_to_right")], {"other": 1}, {"net:d.org"}),
        (Annotated[Record | Tree, Field(union_mode="left_to_right")], {"children": []}, {"net:d.org"}),
    ],
)
def test_powers_follow_the_value(hint: Any, written: Any, expected: set[str]) -> None:
    assert keys(holding(hint).parse(json.dumps({"field": written}))) == expected


def test_defaults_count() -> None:
    counter = itertools.count()
    assert keys(holding(Shell, True).parse("{}")) == {"shell"}
    assert keys(holding(Inner, Inner()).parse("{}")) == {"net:d.org"}
    assert keys(holding(Host, Field(default_factory=lambda data: f"n{len(data)}")).parse("{}")) == {"net:n0"}
    varying = holding(Host, Field(default_factory=lambda: f"h{next(counter)}")).parse("{}")
    assert keys(varying) == {f"net:{varying.value.field}"}
    assert keys(holding(Shell | None, None).parse('{"field": false}')) == set()
    assert keys(holding(Annotated[bool | None, power(key="a", sentence="a")], None).parse('{"field": false}')) == set()
    assert keys(holding(Host, None).parse("{}")) == set()
    assert keys(holding(Host | None, "d.org").parse('{"field": null}')) == set()


@pytest.mark.parametrize("key", ["one", "two", "field"])
def test_every_name_of_a_field_counts(key: str) -> None:
    plugins = holding(Host, Field("d.org", validation_alias=AliasChoices("one", "two")), populate_by_name=True)
    text = json.dumps({key: "a.org"})
    assert keys(plugins.parse(text)) == keys(Format.from_schema(plugins.schema()).parse(text)) == {"net:a.org"}


def test_a_marker_stays_on_its_own_use_of_a_type() -> None:
    class Plugin(BaseModel):
        first: Mode
        mode: Annotated[Mode, power(key="mode:{$value}", sentence="opens")]
        job: Annotated[Box[int], power(key="job:{item}", sentence="runs")]
        other: Box[int]
        last: Mode

    text = '{"first": "r", "mode": "w", "job": {"item": 1}, "other": {"item": 2}, "last": "r"}'
    assert keys(Format.from_model(Plugin).parse(text)) == {"mode:w", "job:1"}


def test_a_marker_on_the_root_leaves_the_model_alone() -> None:
    class Flat(BaseModel):
        host: Host

    for model in (Flat, Tree):
        assert Format.from_model(Annotated[model, identity("{host}")]).parse('{"host": "a"}').identity == "a"
        assert Format.from_model(model).parse('{"host": "a"}').identity is None


def test_a_default_is_published_as_the_host_gets_it() -> None:
    class Renamed(BaseModel, serialize_by_alias=True):
        host: Host = Field("d.org", serialization_alias="other")

    formats = [
        holding(Renamed, Renamed(host="a.org")),
        holding(Annotated[list[Host], BeforeValidator(str.split)], "a.org", validate_default=True),
        holding(Inner, Field({"net-hosts": ["a.org"]}, validate_default=True)),
    ]
    for plugins in formats:
        assert keys(plugins.parse("{}")) == keys(Format.from_schema(plugins.schema()).parse("{}")) == {"net:a.org"}
    assert "hush" not in json.dumps(holding(pydantic.SecretStr, pydantic.SecretStr("hush")).schema())


def test_a_hidden_field_is_still_a_detail() -> None:
    class Job(BaseModel):
        id: str
        title: Annotated[str, cosmetic()] = ""
        user: SkipJsonSchema[str] = "nobody"

    plugins = Format.from_model(Annotated[Job, JOB])
    old = plugins.parse('{"id": "a"}')
    assert not diff(old, plugins.parse('{"id": "a", "title": "A", "user": "nobody"}')).needs_approval
    assert diff(old, plugins.parse('{"id": "a", "user": "root"}')).needs_approval


class Login(BaseModel):
    token: pydantic.SecretStr


@pytest.mark.parametrize(
    ("hint", "written"),
    [
        (pydantic.SecretStr, "hush"),
        (pydantic.SecretBytes | None, "hush"),
        (pydantic.Secret[list[str]], ["hush"]),
        (dict[str, pydantic.SecretStr], {"TOKEN": "hush"}),
        (dict[pydantic.SecretStr, int], {"hush": 1}),
        (tuple[int, pydantic.SecretStr], [1, "hush"]),
        (list[Login], [{"token": "hush"}]),
        (Annotated[list[pydantic.SecretStr], pydantic.WithJsonSchema({"type": "array"})], ["hush"]),
    ],
)
def test_no_secret_reaches_a_lock(hint: Any, written: Any) -> None:
    def job(field: Any) -> Any:
        return Annotated[create_model("Job", id=(str, ...), key=(field, ...)), JOB]

    with pytest.raises(InvalidSchema, match="the secret at /field/key"):
        holding(job(hint))

    beside = create_model("Plugin", field=(job(int), ...), key=(hint, ...))
    for plugins, manifest in [
        (holding(job(Annotated[hint, cosmetic()])), {"field": {"id": "a", "key": written}}),
        (Format.from_model(beside), {"field": {"id": "a", "key": 1}, "key": written}),
    ]:
        lock = Lock()
        lock.approve("it", plugins.parse(json.dumps(manifest)))
        assert "job:a" in lock.to_json()
        assert "hush" not in lock.to_json()


def test_no_template_shows_a_secret() -> None:
    class Shown(BaseModel):
        token: Annotated[pydantic.SecretStr, cosmetic()]

    class Beside(BaseModel):
        token: pydantic.SecretStr
        shell: Annotated[bool, power(key="shell", sentence="runs", watch="token")]

    for model in [
        Annotated[pydantic.SecretStr, power(**NET)],
        Annotated[Shown, power(key="login", sentence="signs in with {token}")],
        Annotated[Login, identity("{token}")],
        Annotated[Shown, power(key="login", sentence="signs in with {$value!json}")],
        Beside,
    ]:
        with pytest.raises(InvalidSchema, match="in clear"):
            Format.from_model(model)


def test_a_hidden_secret_is_refused_too() -> None:
    class Job(BaseModel):
        id: str
        tokens: SkipJsonSchema[list[pydantic.SecretStr]] = []

    with pytest.raises(InvalidSchema, match="the secret at /tokens"):
        Format.from_model(Annotated[Job, JOB])


def test_a_private_secret_is_no_detail() -> None:
    class Job(BaseModel):
        id: str
        _token: pydantic.SecretStr

    assert keys(Format.from_model(Annotated[Job, JOB]).parse('{"id": "a"}')) == {"job:a"}


class Computed(BaseModel):
    @pydantic.computed_field
    def host(self) -> Host:
        return "a.org"


class Private(BaseModel):
    _host: Host = "a.org"


class LostOnce(BaseModel):
    kept: Host
    lost: SkipJsonSchema[Host]


class AsDefault(BaseModel):
    host: str = power(**NET)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "hint",
    [
        Annotated[list[Host], pydantic.WithJsonSchema({"type": "array"})],
        Annotated[list[Host], pydantic.PlainValidator(list)],
        Annotated[list[Host], BeforeValidator(str.split, json_schema_input_type=str)],
        Annotated[list[Host], Field(json_schema_extra={"items": {}})],
        Annotated[Inner, pydantic.WithJsonSchema({"type": "object"})],
        Annotated[Host, Field(validation_alias=pydantic.AliasPath("net", 0))],
        Annotated[str, cosmetic],
        Annotated[str, power(key="net:{nowhere}", sentence="talks")],
        int | SkipJsonSchema[Host],
        pydantic.Json[list[Host]],
        dict[Host, int],
        Computed,
        Private,
        LostOnce,
        AsDefault,
    ],
)
def test_a_lost_meaning_is_an_error(hint: Any) -> None:
    with pytest.raises(InvalidSchema):
        holding(hint)


def test_a_value_beyond_the_schema_is_refused() -> None:
    class Wider(Inner):
        shell: Shell = True

    for hint in (Annotated[Inner, AfterValidator(lambda _: Wider())], Annotated[Inner, AfterValidator(lambda _: [1])]):
        with pytest.raises(InvalidManifest) as raised:
            holding(hint).parse("\nfield = {}", syntax="toml")
        assert [(one.pointer, one.line) for one in raised.value.diagnostics] == [("/field", 2)]


def test_diagnostics_have_their_place() -> None:
    def refuse(host: str) -> str:
        raise ValueError(f"not {host}")

    class Plugin(BaseModel, extra="forbid"):
        name: str
        port: int
        hosts: list[Annotated[Host, AfterValidator(refuse)]]

    plugins, text = Format.from_model(Plugin), 'port: []\nhosts:\n- "\\e[2J"\nextra: 1\n'
    with pytest.raises(InvalidManifest) as raised:
        plugins.parse(text, syntax="yaml")
    found = raised.value.diagnostics
    lines = sorted((one.line, one.code) for one in found)
    assert lines == [(1, "missing-field"), (1, "wrong-type"), (3, "refused-value"), (4, "unknown-key")]
    assert "\x1b" not in str(raised.value)
    assert plugins.check(text, syntax="yaml") == found
    with pytest.raises(InvalidManifest, match="repeated-key"):
        holding(Shell).parse('{"field": true, "field": false}')


def test_only_authors_are_told_of_a_coercion() -> None:
    plugins = holding(Shell)
    assert [one.code for one in plugins.check('{"field": "yes"}')] == ["wrong-type"]
    assert plugins.check('{"field": "yes"}', strict=False) == []


def test_the_other_markers() -> None:
    class Job(BaseModel):
        id: Annotated[str, declarant.mints_server(), declarant.checked_by("lower")]
        timeout: Annotated[int, declarant.narrows("ordered")] = 60
        tags: Annotated[list[str], declarant.unordered()] = []
        main: Annotated[str, declarant.file()] = "main.py"
        data: Annotated[str, declarant.folder(required=False)] = "data"

    class Plugin(BaseModel):
        jobs: Annotated[list[Annotated[Job, JOB, declarant.effect("process")]], declarant.first_match()] = []
        hosts: list[Host] = []
        never: list[Annotated[str, declarant.restricts(key="not:{$value}", sentence="avoids", family="net")]] = []

    root = Annotated[Plugin, declarant.effects("process"), declarant.files(syntaxes=["yaml"])]
    plugins = Format.from_model(root, rules={"lower": lambda text: None if text.islower() else "use small letters"})
    old = plugins.parse("jobs: [{id: a, tags: [b, c]}]\nhosts: ['*.org']\nnever: [a.org]")
    new = plugins.parse("jobs: [{id: a, tags: [c, b], timeout: 5}]\nhosts: ['*.org']")
    assert [one.kind for one in diff(old, new).reasons] == ["lifted"]
    assert (old.to_dict()["effects"], old.to_dict()["servers"][0]["id"]) == (["process"], "a")
    assert [(one.code, one.line) for one in plugins.check("\njobs: [{id: A}]", strict=False)] == [("lower", 2)]


class Job(BaseModel):
    id: str
    command: list[str] = Field(default_factory=lambda: ["run"])
    user: str | None = None
    mode: Mode = Mode.READ


class Plugin(BaseModel, populate_by_name=True, str_strip_whitespace=True):
    name: str = "p"
    hosts: list[Host] = Field(default_factory=lambda: ["d.org"], alias="net-hosts")
    shell: Shell = False
    jobs: list[Annotated[Job, power(key="job:{id}", sentence="runs {id}", pinned=True)]] = []

    @pydantic.model_validator(mode="after")
    def give_root_a_shell(self) -> "Plugin":
        self.shell = self.shell or any(job.user == "root" for job in self.jobs)
        return self


PLUGINS = Format.from_model(Annotated[Plugin, identity("{name}")])


def test_the_command_agrees_by_the_published_schema(tmp_path: Path) -> None:
    text = '{"hosts": ["a.org"], "jobs": [{"id": "a", "later": 1}, {"id": "b", "user": null, "mode": "w"}]}'
    (tmp_path / "p.json").write_text(text)
    (tmp_path / "schema.json").write_text(json.dumps(PLUGINS.schema()))
    manifest, lock = PLUGINS.parse(text), Lock()
    assert (manifest.identity, manifest.ignored) == ("p", ["/jobs/0/later"])
    assert PLUGINS.parse(text.replace(', "user": null', "")).fingerprint == manifest.fingerprint
    lock.approve("p", manifest)
    (tmp_path / "lock").write_text(lock.to_json())
    verdict = command(tmp_path, "verify", "p.json", "--schema", "schema.json", "--lock", "lock")
    assert (verdict["reasons"], verdict["fingerprint"]) == ([], manifest.fingerprint)


hosts = st.lists(st.sampled_from(["a.org", " a.org ", "b.org"]))
job = st.fixed_dictionaries(
    {"id": st.sampled_from("abc")}, optional={"user": st.sampled_from(["root", "u", None]), "later": st.booleans()}
)
fields = {
    "hosts": hosts,
    "net-hosts": hosts,
    "shell": st.sampled_from([True, False, "on", "off", 0, 1, "maybe", None]),
    "jobs": st.lists(job, max_size=3),
    "unknown": hosts,
}


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.fixed_dictionaries({}, optional=fields))
def test_generated_manifests_against_the_hosts_own_reading(written: dict[str, Any]) -> None:
    text = json.dumps(written)
    try:
        plugin = Plugin.model_validate_json(text)
    except pydantic.ValidationError:
        with pytest.raises(InvalidManifest):
            PLUGINS.parse(text)
        return
    expected = {f"net:{host}" for host in plugin.hosts} | {f"job:{job.id}" for job in plugin.jobs}
    manifest = PLUGINS.parse(text)
    assert (manifest.value, keys(manifest)) == (plugin, expected | ({"shell"} if plugin.shell else set()))
