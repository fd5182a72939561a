FROM python:3.11-slim AS build
RUN python -m venv /opt/cardtable
WORKDIR /src
COPY . .
RUN /opt/cardtable/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home cardtable && install -d -o cardtable -g cardtable /data
COPY --from=build /opt/cardtable /opt/cardtable
ENV PATH=/opt/cardtable/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    CARDTABLE_HOST=0.0.0.0 \
    CARDTABLE_PORT=8000 \
    CARDTABLE_DATABASE=sqlite:////data/cardtable.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, because the image has no curl, and urllib would obey a proxy setting.
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s CMD ["python", "-c", "import http.client, os, sys; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['CARDTABLE_PORT']), timeout=4); server.request('GET', '/healthz'); sys.exit(server.getresponse().status != 200)"]
ENTRYPOINT ["cardtable"]
CMD ["serve"]
