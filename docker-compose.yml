# `docker compose up -d`, then `docker compose logs sortie` shows the host's link.
# For HTTPS, put COMPOSE_PROFILES=https and SORTIE_DOMAIN=your.domain in a file named .env.
x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates, so that logs never fill the disk.

services:
  sortie:
    <<: *service
    build: .
    ports:
      # SORTIE_BIND=0.0.0.0 lets your network in. One port on both sides keeps the link true.
      - "${SORTIE_BIND:-127.0.0.1}:${SORTIE_PORT:-8000}:${SORTIE_PORT:-8000}"
    env_file:
      - path: .env # for any other setting
        required: false
    environment:
      SORTIE_PORT: ${SORTIE_PORT:-8000}
      SORTIE_PUBLIC_URL: ${SORTIE_PUBLIC_URL:-${SORTIE_DOMAIN:+https://}${SORTIE_DOMAIN:-}${SORTIE_PATH:-}}
      SORTIE_HOST_KEY: ${SORTIE_HOST_KEY:-}
    volumes:
      - data:/data

  caddy:
    <<: *service
    image: caddy:2
    profiles: [https]
    ports:
      - "80:80"
      - "443:443"
    environment:
      SORTIE_DOMAIN: ${SORTIE_DOMAIN:-}
      SORTIE_PATH: ${SORTIE_PATH:-}
      SORTIE_UPSTREAM: sortie:${SORTIE_PORT:-8000}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
