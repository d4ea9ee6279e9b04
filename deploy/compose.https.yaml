# Watch on PostgreSQL, behind Caddy, which gets and renews the certificate. Use it in place of compose.yaml.
# DOMAIN, POSTGRES_PASSWORD and any settings go in .env, beside this file. See docs/hosting.md.
name: watch

x-logging: &rotated
  driver: json-file
  options: {max-size: 10m, max-file: "3"}

services:
  watch:
    build:
      context: ..
      dockerfile: Containerfile
    restart: unless-stopped
    init: true
    stop_grace_period: 60s  # for the backup that it makes as it stops
    logging: *rotated
    env_file:  # so that a misspelt setting reaches Watch, which names it and does not start
      - {path: .env, required: false}
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    command: [serve, --host, 0.0.0.0, --port, "8000", --workers, "${WORKERS:-2}"]
    depends_on:
      postgres:
        condition: service_healthy
    networks: [front, back]
    volumes:
      - data:/data
    environment:
      WATCH_DATABASE_URL: postgresql://watch@postgres/watch
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      WATCH_PUBLIC_URL: https://${DOMAIN:?set it in deploy/.env}
      WATCH_TRUSTED_PROXIES: ${NETWORK:-172.29.80}.2
      WATCH_METRICS: ${WATCH_METRICS:-}
      WATCH_BACKUP_HOURS: ${WATCH_BACKUP_HOURS:-}
      WATCH_BACKUP_KEEP: ${WATCH_BACKUP_KEEP:-}
      WATCH_PASSPHRASE: ${WATCH_PASSPHRASE:-}
      WATCH_CONTACT: ${WATCH_CONTACT:-}
      WATCH_KEEP_INVITES_DAYS: ${WATCH_KEEP_INVITES_DAYS:-}
      WATCH_KEEP_MATCHES_DAYS: ${WATCH_KEEP_MATCHES_DAYS:-}
      WATCH_KEEP_PLAYERS_DAYS: ${WATCH_KEEP_PLAYERS_DAYS:-}
      WATCH_RATE_LIMITS: ${WATCH_RATE_LIMITS:-}
      WATCH_ACCESS_LOG: ${WATCH_ACCESS_LOG:-}
      WATCH_PUSH_ORIGINS: ${WATCH_PUSH_ORIGINS:-}

  postgres:
    image: postgres:17
    command: [postgres, -c, log_error_verbosity=terse]  # an error's details can quote a match's id
    logging: *rotated
    restart: unless-stopped
    networks: [back]
    volumes:
      - postgres:/var/lib/postgresql/data
    environment:
      POSTGRES_USER: watch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    healthcheck:
      # By TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, watch]
      interval: 5s
      start_period: 60s

  caddy:
    image: caddy:2
    logging: *rotated
    restart: unless-stopped
    depends_on: [watch]
    ports: ["80:80", "443:443"]
    networks:
      front:
        ipv4_address: ${NETWORK:-172.29.80}.2  # the one address whose forwarded headers Watch believes
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    environment:
      DOMAIN: ${DOMAIN:?set it in deploy/.env}

networks:
  front:
    ipam:
      config:
        - subnet: ${NETWORK:-172.29.80}.0/24
          ip_range: ${NETWORK:-172.29.80}.128/25  # so that no other container is given Caddy's address
          gateway: ${NETWORK:-172.29.80}.1
  back:
    internal: true

volumes:
  data:
  postgres:
  certificates:
