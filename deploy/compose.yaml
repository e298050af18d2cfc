# Pitbook on one machine. The secrets come from a file .env beside this one: see docs/running.md.
# So does the project's name, as COMPOSE_PROJECT_NAME. A `name` here would hide the volumes of a site that began under
# another, and Debian 12's Compose refuses the key.

x-logging: &logging
  driver: json-file
  options: {max-size: 20m, max-file: "5"}

x-environment: &environment
  PITBOOK_ENV: production
  PITBOOK_DATA: /var/lib/pitbook
  PITBOOK_HOSTS: ${PITBOOK_HOSTS:?set it in deploy/.env}
  PITBOOK_SECRET_KEY: ${PITBOOK_SECRET_KEY:?set it in deploy/.env}
  DATABASE_URL: postgres://pitbook_app:${PITBOOK_APP_PASSWORD:?set it in deploy/.env}@postgres/pitbook
  REDIS_URL: redis://redis:6379/0

x-pitbook: &pitbook
  image: pitbook:local
  pull_policy: never
  environment: *environment
  volumes:
    - data:/var/lib/pitbook
  networks: [inside]
  depends_on:
    postgres: {condition: service_healthy}
  restart: unless-stopped
  logging: *logging
  stop_grace_period: 30s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *pitbook
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: gunicorn --config deploy/gunicorn.conf.py
    environment:
      <<: *environment
      PITBOOK_BIND: unix:/run/pitbook/web.sock,127.0.0.1:8000
      PITBOOK_METRICS_TOKEN: ${PITBOOK_METRICS_TOKEN:-}
      PITBOOK_WEB_PROCESSES: ${PITBOOK_WEB_PROCESSES:-}
      PITBOOK_WEB_THREADS: ${PITBOOK_WEB_THREADS:-}
    volumes:
      - data:/var/lib/pitbook
      - socket:/run/pitbook
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=8)"]
      interval: 15s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *pitbook
    command: pitbook worker
    cpu_shares: 300 # of the usual 1,024, so that the taps go first
    environment:
      <<: *environment
      PITBOOK_JOB_PROCESSES: ${PITBOOK_JOB_PROCESSES:-}

  beat:
    <<: *pitbook
    command: pitbook beat

  # Runs only when it is named, and alone has the owner's password: docker compose run --rm owner pitbook init
  owner:
    <<: *pitbook
    command: pitbook migrate
    profiles: [owner]
    working_dir: /var/backups/pitbook  # so that a file's bare name means one in ./backups
    restart: "no"
    environment:
      <<: *environment
      DATABASE_URL: postgres://pitbook_owner:${PITBOOK_OWNER_PASSWORD:?set it in deploy/.env}@postgres/pitbook
      PITBOOK_APP_ROLE: pitbook_app
    volumes:
      - data:/var/lib/pitbook
      - ./backups:/var/backups/pitbook

  postgres:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      PITBOOK_OWNER_PASSWORD: ${PITBOOK_OWNER_PASSWORD:?set it in deploy/.env}
      PITBOOK_APP_PASSWORD: ${PITBOOK_APP_PASSWORD:?set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
    networks: [inside]
    healthcheck:
      # By TCP, on which the server that runs roles.sql does not yet listen.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      retries: 12
    shm_size: 256m
    stop_grace_period: 5m  # for its last checkpoint. Killed after the usual 10 s, it would start with a recovery
    restart: unless-stopped
    logging: *logging

  redis:
    image: redis:7
    command: [redis-server, --save, ""]  # jobs are rows in PostgreSQL, so Redis keeps nothing
    networks: [inside]
    restart: unless-stopped
    logging: *logging

  proxy:
    image: nginx:stable
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/pitbook/tls:ro
      - socket:/run/pitbook
    depends_on: [web]
    restart: unless-stopped
    logging: *logging

networks:
  inside: {internal: true}

volumes:
  data:  # seals, keys and exports
  postgres:
  socket:
