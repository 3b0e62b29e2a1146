"""The API's OpenAPI description.

FastAPI describes the routes. They parse their own bodies, so each names its body's schema in
`openapi_extra`, and the schemas come from the types that do the parsing.
"""

from functools import cache
from typing import get_args

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic_core import to_json

from app.formats.battle_file import BattleFile
from app.formats.documents import Document, Entry
from app.table.commands import AnyCommand
from app.web.incoming.bodies import DraftEntry, Envelope, Named
from app.web.site import TheSite

NO_TOKEN: Document = {"security": []}
ZIP: Document = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}
_SCHEMAS = "#/components/schemas/"


class Error(Entry):
    code: str
    message: str


def api_router(prefix: str = "") -> APIRouter:
    """A router whose operations are named after their functions, and may answer with an `Error`."""
    return APIRouter(
        prefix=prefix,
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {"description": "Refused", "content": _json("Error")},
            "503": {"description": "The database failed", "content": _json("Error")},
        },
    )


def json_body(schema: str) -> Document:
    return {"requestBody": {"required": True, "content": _json(schema)}}


def _json(schema: str) -> Document:
    return {"application/json": {"schema": {"$ref": _SCHEMAS + schema}}}


router = api_router()


@router.get("/api/openapi.json", openapi_extra=NO_TOKEN)
def describe_api(site: TheSite, request: Request) -> Response:
    description = _description(request.app, site.settings.path_prefix)
    return Response(description, media_type="application/json")


@cache
def _description(app: FastAPI, prefix: str) -> bytes:
    public = ("/api/", "/healthz")
    routes = [route for route in app.routes if getattr(route, "path", "").startswith(public)]
    servers: list[Document] = [{"url": prefix or "/"}]
    description = get_openapi(title="Sortie", version="1", routes=routes, servers=servers)
    description["security"] = [{"token": []}]
    components = description.setdefault("components", {})
    components["schemas"] = components.get("schemas", {}) | _schemas()
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return to_json(description)


def _schemas() -> Document:
    commands = get_args(AnyCommand)
    kinds = (Named, DraftEntry, BattleFile, Envelope, Error, *commands)
    references, found = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds],
        ref_template=_SCHEMAS + "{model}",
    )
    schemas: Document = found["$defs"]
    for name, schema in schemas.items():
        if "properties" in schema and name != "Error":
            schema["additionalProperties"] = False  # as `documents.validate` reads them
    envelope = schemas.pop("Envelope")
    choices = [references[kind, "validation"] for kind in commands]
    for choice in choices:
        command = schemas[choice["$ref"].removeprefix(_SCHEMAS)]
        command["properties"] |= envelope["properties"]
        command["required"] = ["do", *envelope["required"], *command.get("required", ())]
    # `read_scenario` removes these keys before validation, so the model lacks them.
    nothing: Document = {"enum": [[], None]}
    schemas["BattleFile"]["properties"] |= {"expect": {}, "steps": nothing, "rolls": nothing}
    return schemas | {"Command": {"oneOf": choices}}
