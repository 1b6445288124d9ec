"""Times a call beside the same work in Rust, `jsonschema-rs` and pydantic. Its argument is the built `in-rust`."""

import json
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from typing import Annotated

import jsonschema_rs
import pydantic

from declarant import Format, diff, power

ROUNDS = 25


class Job(pydantic.BaseModel):
    id: Annotated[str, pydantic.Field(pattern="^[a-z0-9-]+$")]
    command: list[str]
    timeout: int = 60


class Plugin(pydantic.BaseModel):
    name: str
    hosts: list[Annotated[str, power(key="net:{$value}", sentence="talks to {$value}", scope="host")]] = []
    jobs: list[Annotated[Job, power(key="job:{id}", sentence="runs {command| }")]] = []


def manifest(entries: int) -> str:
    hosts = [f"host-{number}.example.com" for number in range(entries)]
    jobs = [{"id": f"job-{number}", "command": ["python", "-m", f"job{number}"]} for number in range(entries)]
    return json.dumps({"name": "weather", "hosts": hosts, "jobs": jobs}, indent=2)


def in_python(call: Callable[[], object], calls: int) -> float:
    return timeit.timeit(call, number=calls) * 1e6 / calls


def in_rust(*arguments: object) -> float:
    return float(subprocess.check_output([sys.argv[1], *map(str, arguments)]))


def report(entries: int, calls: int) -> None:
    by_model = Format.from_model(Plugin)
    schema = json.dumps(by_model.schema())
    plugins, validator = Format.from_schema(schema), jsonschema_rs.validator_for(by_model.schema())
    old, new = manifest(entries - 1), manifest(entries)
    work = {
        "check": partial(plugins.check, new),
        "parse": partial(plugins.parse, new),
        "diff": partial(diff, plugins.parse(old), plugins.parse(new)),
        "parse, from a model": partial(by_model.parse, new),
        "jsonschema-rs, with json.loads": lambda: validator.is_valid(json.loads(new)),
        "pydantic alone": partial(Plugin.model_validate_json, new),
    }
    timers = {name: partial(in_python, call, calls) for name, call in work.items()}
    for job in ("check", "parse", "diff"):
        timers[f"{job}, in Rust"] = partial(in_rust, job, calls, schema, old, new)
    # Taking turns, so that a busy moment does not fall on one of them alone.
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(ROUNDS)]
    print(f"{len(new)} bytes, {2 * entries} powers")
    for name in sorted(timers):
        print(f"  {name:32} {min(one[name] for one in rounds):9.1f} µs")


if __name__ == "__main__":
    report(entries=5, calls=100)
    report(entries=100, calls=10)
