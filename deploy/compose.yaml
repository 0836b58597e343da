# PostgreSQL, two nodes, and Caddy for TLS. Its settings are in .env: see docs/host/hosting.md.
name: tablee

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  environment:
    TABLEE_STORE: postgresql://tablee@database/tablee
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    TABLEE_ADMIN_KEY: ${TABLEE_ADMIN_KEY:?set it in deploy/.env}
    TABLEE_METRICS_KEY: ${TABLEE_METRICS_KEY:-}
    TABLEE_PUBLIC_URL: https://${TABLEE_DOMAIN:?set it in deploy/.env}
    # No port of a node is published: whatever reaches one from a private address is the proxy.
    TABLEE_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
  networks: [inside]
  read_only: true
  # Uploads wait here. A tmpfs would hold them in memory.
  volumes: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 25s

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    healthcheck:
      # Over TCP, because the server that first sets up the database listens on a socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tablee]
      interval: 2s
      retries: 30
    networks: [inside]
    volumes: ["database:/var/lib/postgresql/data"]

  node1: *node
  node2: *node

  proxy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [node1, node2]
    environment:
      TABLEE_DOMAIN: ${TABLEE_DOMAIN:?set it in deploy/.env}
      TABLEE_NODES: node1:8080 node2:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [inside, outside]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  inside:
    internal: true
  outside:

volumes:
  database:
  certificates:
