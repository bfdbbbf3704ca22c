# docker compose up --build --detach. docs/operations.md has the rest.
name: plumecast

x-service: &service
  restart: unless-stopped
  logging: { driver: json-file, options: { max-size: 10m, max-file: "5" } }

x-plumecast: &plumecast
  <<: *service
  build: { context: ., dockerfile: deploy/Dockerfile, target: cpu }
  env_file: [{ path: plumecast.env, required: false }]
  environment: &environment
    PLUMECAST_HOME: /data
    PLUMECAST_SECRETS_DIR: /run/secrets/plumecast
    PLUMECAST_HEARTBEAT_FILE: /tmp/alive
    PLUMECAST_LOG_FORMAT: json
  volumes: ["home:/data", "plumecast-secrets:/run/secrets/plumecast:ro"]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  stop_grace_period: 40s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD-SHELL, "find /tmp/alive -mmin -1 | grep -q ."]
    interval: 15s
    start_period: 60s

services:
  secrets:
    image: postgres:17.6-bookworm
    entrypoint: [sh, /secrets.sh, /run/secrets]
    environment: { POSTGRES_ADDRESS: "postgres:5432", REDIS_ADDRESS: "redis:6379" }
    network_mode: none
    volumes:
      - ./deploy/secrets.sh:/secrets.sh:ro
      - plumecast-secrets:/run/secrets/plumecast
      - postgres-secrets:/run/secrets/postgres
      - redis-secrets:/run/secrets/redis
      - grafana-secrets:/run/secrets/grafana

  postgres:
    <<: *service
    image: postgres:17.6-bookworm
    command: [postgres, -c, max_connections=300, -c, max_wal_size=4GB]
    environment:
      POSTGRES_USER: plumecast
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres/password
    volumes: ["postgres:/var/lib/postgresql/data", "postgres-secrets:/run/secrets/postgres:ro"]
    shm_size: 256m
    depends_on: &after-secrets
      secrets: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, plumecast]
      interval: 5s
      start_period: 30s

  redis:
    <<: *service
    image: redis:7.2.11-bookworm
    # It holds only copies: nothing is saved, and under pressure the oldest go.
    command: [redis-server, /run/secrets/redis/redis.conf, --save, "", --maxmemory, 1gb, --maxmemory-policy, volatile-lru]
    volumes: ["redis-secrets:/run/secrets/redis:ro"]
    depends_on: *after-secrets
    healthcheck:
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /run/secrets/redis/password) redis-cli -p 6379 ping | grep -q PONG"]
      interval: 5s

  api:
    <<: *plumecast
    command: [api]
    ports: ["${BIND:-127.0.0.1}:${API_PORT:-8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      start_period: 30s

  scheduler:
    <<: *plumecast
    command: [scheduler]

  worker:
    <<: *plumecast
    command: [worker, --queue, cycle, --queue, alerts, --queue, checks]
    deploy: { replicas: "${WORKERS:-1}" }

  trainer:
    <<: *plumecast
    command: [worker, --queue, long]
    cpu_shares: 256 # the hourly cycle and the API come first
    deploy: { replicas: "${TRAINERS:-1}" }

  # WORKERS=0 TRAINERS=0 docker compose --profile gpu up
  gpu-worker:
    <<: *plumecast
    profiles: [gpu]
    build: { context: ., dockerfile: deploy/Dockerfile, target: cuda }
    command: [worker]
    environment:
      <<: *environment
      PLUMECAST_DEVICE: cuda
    deploy:
      resources: { reservations: { devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }] } }

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=90d
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 15s

  grafana:
    <<: *service
    image: grafana/grafana:12.2.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana/password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/drift.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    ports: ["${BIND:-127.0.0.1}:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
      - grafana-secrets:/run/secrets/grafana:ro
    depends_on: *after-secrets
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 15s
      start_period: 30s

volumes:
  home:
  postgres:
  prometheus:
  grafana:
  plumecast-secrets:
  postgres-secrets:
  redis-secrets:
  grafana-secrets:
