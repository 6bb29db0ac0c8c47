services:
  troth:
    build: .
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://troth@/troth?host=/var/run/postgresql
      TROTH_PUBLIC_URL: ${TROTH_PUBLIC_URL:-http://localhost:8000}
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data", "socket:/var/run/postgresql"]
    depends_on:
      database: { condition: service_healthy }

  # It has no network and is reached through the shared socket alone, so there is no password to keep.
  database:
    image: postgres:17
    restart: unless-stopped
    network_mode: none
    environment: { POSTGRES_USER: troth, POSTGRES_HOST_AUTH_METHOD: trust }
    volumes: ["database:/var/lib/postgresql/data", "socket:/var/run/postgresql"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username troth
      interval: 2s
      retries: 30

volumes:
  data:
  database:
  socket:
