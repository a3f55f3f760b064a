# Copy triapon.env to .env and fill it in. Then: docker compose up -d --build
name: triapon

x-triapon: &triapon
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://triapon:${POSTGRES_PASSWORD:?set it in .env}@postgres/triapon
    REDIS_URL: redis://redis
  volumes: [data:/data]
  depends_on:
    postgres: {condition: service_healthy}

services:
  web:
    <<: *triapon
    command: web --host 0.0.0.0
    # For the proxy on this machine alone.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s
  worker: {<<: *triapon, command: worker default}
  bots: {<<: *triapon, command: worker bots}
  analysis: {<<: *triapon, command: worker analysis}
  scheduler: {<<: *triapon, command: scheduler}

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_connections=200
    environment:
      POSTGRES_USER: triapon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -U, triapon, -h, 127.0.0.1]
      interval: 5s

  # It keeps nothing that the sweep cannot find again, so it needs no volume.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
