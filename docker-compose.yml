# `docker compose up -d`, then `docker compose logs` shows the host's link.
services:
  sortie:
    build: .
    restart: unless-stopped
    ports:
      # SORTIE_BIND=0.0.0.0 lets your network in. One port on both sides keeps the link true.
      - "${SORTIE_BIND:-127.0.0.1}:${SORTIE_PORT:-8000}:${SORTIE_PORT:-8000}"
    environment:
      SORTIE_PORT: ${SORTIE_PORT:-8000}
      SORTIE_PUBLIC_URL: ${SORTIE_PUBLIC_URL:-}
      SORTIE_HOST_KEY: ${SORTIE_HOST_KEY:-}
    volumes:
      - data:/data

volumes:
  data:
