"""`/metrics`, which is there only if the operator asks for it."""

from fastapi import APIRouter, Response

from app.server.metrics import Metrics, PrometheusMetrics


def router_for(metrics: Metrics) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    if isinstance(metrics, PrometheusMetrics):

        @router.get("/metrics")
        async def figures() -> Response:
            content, media_type = metrics.exposition()
            return Response(content, media_type=media_type)

    return router
