FROM python:3.13-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# The pins come first, so that a change to the code reuses their layer.
COPY requirements/runtime.txt /tmp/runtime.txt
RUN pip install -r /tmp/runtime.txt

COPY . /tmp/sortie
RUN pip install --no-deps /tmp/sortie \
    && rm -r /tmp/sortie /tmp/runtime.txt \
    && useradd --uid 1000 --create-home sortie \
    && install -d -o sortie -g sortie /data

ENV SORTIE_HOST=0.0.0.0 SORTIE_PORT=8000 SORTIE_DATA=/data SORTIE_IN_CONTAINER=true
USER sortie
WORKDIR /data
VOLUME /data
EXPOSE 8000

# http.client, since urllib would send this through any proxy that the environment names.
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client, os, sys; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['SORTIE_PORT'])); server.request('GET', '/healthz'); sys.exit(server.getresponse().status != 200)"]

CMD ["sortie", "serve"]
