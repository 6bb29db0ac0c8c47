FROM python:3.15-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --no-cache --compile-bytecode

FROM python:3.15-slim
RUN useradd --uid 10001 --create-home troth && install -d -m 700 -o troth /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH TROTH_DATA_DIR=/data
USER troth
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["troth", "serve", "--host", "0.0.0.0"]
