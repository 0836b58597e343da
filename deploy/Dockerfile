# From the root of the repository: docker build -f deploy/Dockerfile -t tablee .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tablee \
    && /opt/tablee/bin/pip install --no-cache-dir -c constraints.txt '.[postgres]'

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --home-dir /data --create-home --shell /usr/sbin/nologin tablee
COPY --from=build /opt/tablee /opt/tablee
ENV PATH=/opt/tablee/bin:$PATH \
    TABLEE_HOST=0.0.0.0 \
    TABLEE_PORT=8080 \
    TABLEE_STORE=/data/tablee.db \
    TABLEE_LOG_FORMAT=json
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=20s \
    CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['TABLEE_PORT'] + '/healthz')"]
ENTRYPOINT ["tablee"]
CMD ["serve"]
