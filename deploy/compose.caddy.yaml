# One server behind Caddy. docs/hosting.md has the steps.
name: cardtable-site

services:
  cardtable:
    build: ..
    restart: unless-stopped
    init: true
    env_file: site.env
    environment:
      # Only Caddy can reach it: it publishes no port.
      CARDTABLE_TRUSTED_PROXIES: "*"
      CARDTABLE_BACKUP_DIR: /data/backups
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    env_file: site.env
    environment:
      UPSTREAM: cardtable:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    # Without it, Docker relays IPv6 visitors from its own address, and they all share one set of limits.
    enable_ipv6: true

volumes:
  data:
  certificates:
