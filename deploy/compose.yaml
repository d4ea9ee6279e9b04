# Watch on SQLite, over plain HTTP. Settings go in .env, beside this file. See docs/hosting.md.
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
    ports:
      - "${LISTEN:-127.0.0.1:8000}:8000"
    volumes:
      - data:/data
    environment:
      WATCH_PUBLIC_URL: ${WATCH_PUBLIC_URL:-}
      WATCH_TRUSTED_PROXIES: ${WATCH_TRUSTED_PROXIES:-none}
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

volumes:
  data:
