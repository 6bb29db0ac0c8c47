FROM python:3.11-slim
RUN pip install --no-cache-dir uv && useradd --create-home troth && install -d -o troth /data
WORKDIR /app
COPY . .
RUN uv sync --frozen --no-dev --no-editable --no-cache --compile-bytecode
ENV PATH=/app/.venv/bin:$PATH TROTH_DATA_DIR=/data
USER troth
CMD ["troth", "serve", "--host", "0.0.0.0"]
