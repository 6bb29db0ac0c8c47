services:
  troth:
    build: .
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://troth@/troth?host=/var/run/postgresql
      TROTH_PUBLIC_URL: ${TROTH_PUBLIC_URL:-http://localhost:8000}
      # Docker's own networks. The port is on loopback, so only a proxy can bring a stranger's request.
      TROTH_TRUSTED_PROXIES: 172.16.0.0/12
      TROTH_EMAIL_URL: ${TROTH_EMAIL_URL:-}
      TROTH_EMAIL_FROM: ${TROTH_EMAIL_FROM:-}
      TROTH_OPEN_SIGNUP: ${TROTH_OPEN_SIGNUP:-false}
      TROTH_DISCORD: ${TROTH_DISCORD:-true}
      TROTH_API_RATE: ${TROTH_API_RATE:-300}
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

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    environment:
      TROTH_PUBLIC_URL: ${TROTH_PUBLIC_URL:-}
    command:
      - sh
      - -c
      - exec caddy reverse-proxy --from "$${TROTH_PUBLIC_URL:?Set it to your https address}" --to troth:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["certificates:/data"]
    depends_on:
      troth: { condition: service_healthy }

volumes:
  data:
  database:
  socket:
  certificates:
