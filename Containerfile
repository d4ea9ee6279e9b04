# See docs/hosting.md. The base can be any Debian-like image that has Python 3.11 or newer, with venv.
ARG BASE=python:3.14-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/watch \
    && /opt/watch/bin/pip install --quiet --no-cache-dir --disable-pip-version-check --constraint constraints.txt .

FROM ${BASE}
RUN groupadd --gid 10001 watch \
    && useradd --uid 10001 --gid watch --home-dir /data --no-create-home --no-log-init --shell /usr/sbin/nologin watch \
    && install --directory --owner watch --group watch --mode 700 /data /var/cache/watch
COPY --from=build /opt/watch /opt/watch
# numba ties its cache to the model of processor. A generic one lets the image move to another machine.
ENV PATH=/opt/watch/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/watch \
    NUMBA_CPU_NAME=generic \
    WATCH_DATABASE_URL=sqlite:////data/watch.db \
    WATCH_BACKUP_FOLDER=/data
USER 10001:10001
RUN python -c "import app.engine.kernel"

WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=8); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["watch-game"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
