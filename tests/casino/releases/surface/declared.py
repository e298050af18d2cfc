"""The parts of the surface that the code declares: commands, routes, acts, facts, jobs and variables."""

import re
from argparse import ArgumentParser
from importlib import import_module
from typing import get_type_hints

import msgspec
from celery import current_app
from drf_spectacular.generators import SchemaGenerator

from casino import cli
from tables.api.routes import Act
from tables.facts import KINDS
from tests.casino.releases.surface.comparing import ANY
from tests.casino.releases.surface.schemas import alternatives, answer_fields, request_shape, types_of
from tests.site import ROOT


def commands():
    return {name: _command(name) for name in cli.COMMANDS}


def _command(name):
    parser = ArgumentParser(add_help=False)
    cli.load(name).add_arguments(parser)
    arguments = {}
    required = []
    position = 0
    for action in parser._actions:
        spellings = action.option_strings
        if not spellings:
            position += 1
            spellings = [f"argument {position}"]
        for spelling in spellings:
            arguments[spelling] = {"takes a value": action.nargs != 0, "choices": list(action.choices or []) or ANY}
        if action.required:
            required.append(spellings[0])
    return {"arguments": arguments, "required": required}


def api():
    document = SchemaGenerator().get_schema(public=True)
    components = document["components"]["schemas"]
    routes = {
        f"{method.upper()} {path}": _route(operation, components)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }
    return {"routes": routes, "problem": answer_fields(components["ProblemDocument"], components)}


def _route(operation, components):
    parameters = operation.get("parameters", [])
    body = {"type": "object", "properties": {}}
    if "requestBody" in operation:
        (body,) = (media["schema"] for media in operation["requestBody"]["content"].values())
    answers = {
        status: answer_fields(response["content"]["application/json"]["schema"], components)
        for status, response in operation["responses"].items()
        if "application/json" in response.get("content", {})
    }
    return {
        "operation id": operation["operationId"],
        "roles": re.search(r"Open to: (.*)\.$", operation["description"])[1].split(", "),
        "parameters": {parameter["name"]: request_shape(parameter["schema"], components) for parameter in parameters},
        "required": [parameter["name"] for parameter in parameters if parameter.get("required")],
        "body": request_shape(body, components),
        "answers": answers,
    }


def acts():
    """An act's name is stored: in the digest of each request, and in each approval that waits."""
    names = {}
    for module in "tables.api.urls", "audit.urls":
        for group in vars(import_module(module)).values():
            if isinstance(group, list):
                names |= {route.path: route.name for route in group if isinstance(route, Act)}
    return names


def facts():
    return {f"{kind} v{version}": _fact(fact) for (kind, version), fact in KINDS.items()}


def _fact(fact):
    hints = get_type_hints(fact, include_extras=True)
    fields = {}
    required = []
    for field in msgspec.structs.fields(fact):
        (schema,), components = msgspec.json.schema_components([field.type])
        description = " or ".join(types_of(alternatives(schema, components)))
        if "'money'" in repr(hints[field.name]):
            description += ", money"
        if field.required:
            required.append(field.encode_name)
        else:
            default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
            description += f", by default {msgspec.json.encode(default).decode()}"
        fields[field.encode_name] = description
    return {"fields": fields, "required": required}


def jobs():
    """A job's name is stored in its row, and in any message that waits in Redis."""
    current_app.loader.import_default_modules()
    return sorted(name for name in current_app.tasks if not name.startswith("celery."))


def variables():
    """The documented environment variables that the source still spells out."""
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    files = [file for package in ("casino", "audit", "tables", "deploy") for file in (ROOT / package).rglob("*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    documented = set(re.findall(r"\b(?:PITBOOK_[A-Z_]+|DATABASE_URL|REDIS_URL)\b", manual))
    return sorted(name for name in documented if f'"{name}"' in source)
