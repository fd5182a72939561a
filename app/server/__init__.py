"""The process: uvicorn's protocols, garbage collection, workers and metrics."""
