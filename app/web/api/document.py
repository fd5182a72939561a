"""The OpenAPI document, with the token that FastAPI does not know of."""

from functools import cache

from fastapi import FastAPI

from engine.entries import Json


def declare_token(app: FastAPI) -> None:
    describe = app.openapi

    @cache
    def describe_with_token() -> Json:
        document = describe()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for path, operations in document["paths"].items():
            for operation in operations.values() if path.startswith("/api/") else ():
                operation["security"] = [{"token": []}, {}]  # without it, the caller is a spectator
        return document

    app.openapi = describe_with_token  # type: ignore[method-assign]
