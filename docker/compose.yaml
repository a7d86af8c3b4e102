# POSTGRES_PASSWORD=... docker compose -f docker/compose.yaml up --build -d
name: nertz

x-settings: &settings
  DATABASE_URL: postgres://nertz@postgres/nertz
  # Apart from the URL, so that it needs no escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, in the environment or in docker/.env}
  REDIS_URL: redis://redis:6379
  NERTZ_PUBLIC_URL: ${NERTZ_PUBLIC_URL:-}
  NERTZ_CORS_ORIGINS: ${NERTZ_CORS_ORIGINS:-}
  NERTZ_SIGN_UP_CODE: ${NERTZ_SIGN_UP_CODE:-}
  NERTZ_RATE_LIMITS: ${NERTZ_RATE_LIMITS:-}
  # Gateways publish no port, so the first hop is always the proxy.
  NERTZ_TRUSTED_PROXIES: ${NERTZ_TRUSTED_PROXIES:-1}
  LOG_LEVEL: ${LOG_LEVEL:-}

x-nertz: &nertz
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  stop_grace_period: 25s
  restart: unless-stopped
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: nertz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, in the environment or in docker/.env}
    volumes: ['postgres:/var/lib/postgresql/data']
    shm_size: 256mb
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that first sets the database up answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nertz]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    # It keeps nothing on disk: whatever is still owed is queued again from Postgres.
    command: [redis-server, --maxmemory-policy, noeviction, --save, '']
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  migrate:
    <<: *nertz
    command: [migrate]
    environment: *settings
    restart: 'no'
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  gateway-1:
    <<: *nertz
    command: [gateway]
    environment:
      <<: *settings
      NERTZ_ADVERTISE_URL: http://gateway-1:3000

  gateway-2:
    <<: *nertz
    command: [gateway]
    environment:
      <<: *settings
      NERTZ_ADVERTISE_URL: http://gateway-2:3000

  worker:
    <<: *nertz
    command: [worker]
    environment:
      <<: *settings
      NERTZ_GATEWAY_URL: http://proxy:8080

  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    ports: ['${NERTZ_LISTEN:-127.0.0.1:3000}:8080']
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./gateways.conf:/etc/nginx/gateways.conf:ro
    restart: unless-stopped
    depends_on:
      gateway-1: { condition: service_healthy }
      gateway-2: { condition: service_healthy }

volumes:
  postgres:
