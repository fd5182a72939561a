"""The process: uvicorn's protocols, garbage collection, worker pools and metrics."""
