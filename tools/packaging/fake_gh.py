#!/usr/bin/env python3
"""Stands in for `gh`. The folder $FAKE_GITHUB holds `OWNER/NAME/TAG/` for a release, and `comments.json`."""

import argparse
import json
import os
import shutil
import subprocess
from pathlib import Path

GITHUB = Path(os.environ["FAKE_GITHUB"])


def download(arguments: argparse.Namespace) -> None:
    for name in arguments.pattern:
        shutil.copy(GITHUB / arguments.repo / arguments.words[2] / name, name)


def call_api(arguments: argparse.Namespace) -> None:
    store = GITHUB / "comments.json"
    comments = json.loads(store.read_text())
    route = arguments.words[1].removeprefix("repos/acme/registry/issues/")
    if (arguments.method, route) == ("GET", "7/comments"):
        subprocess.run(["jq", arguments.jq, store], check=True)
        return
    body = Path(arguments.field.removeprefix("body=@")).read_text()
    if (arguments.method, route) == ("POST", "7/comments"):
        comments.append({"id": len(comments), "user": {"login": "github-actions[bot]"}, "body": body})
    else:
        assert arguments.method == "PATCH"
        comments[int(route.removeprefix("comments/"))]["body"] = body
    store.write_text(json.dumps(comments))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("words", nargs="+")
    parser.add_argument("--method", default="GET")
    parser.add_argument("--pattern", action="append")
    for option in ["--field", "--jq", "--repo"]:
        parser.add_argument(option)
    for switch in ["--clobber", "--paginate", "--silent"]:
        parser.add_argument(switch, action="store_true")
    arguments = parser.parse_intermixed_args()
    {"release": download, "api": call_api}[arguments.words[0]](arguments)


if __name__ == "__main__":
    main()
