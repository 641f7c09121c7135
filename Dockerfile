FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv /opt/parlour
COPY requirements/run.txt requirements/
RUN /opt/parlour/bin/pip install --no-cache-dir --require-hashes --requirement requirements/run.txt
COPY pyproject.toml README.md LICENSE NOTICE ./
COPY bot bot
COPY cogs cogs
COPY rules rules
RUN /opt/parlour/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home parlour
COPY --from=build /opt/parlour /opt/parlour
ENV PATH=/opt/parlour/bin:$PATH PARLOUR_PORT=8080 PARLOUR_BIND=0.0.0.0
USER 10001
WORKDIR /home/parlour
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PARLOUR_PORT'])); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["parlour"]
CMD ["run"]
