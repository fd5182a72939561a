# PostgreSQL, two servers and nginx. docs/cluster.md has the steps.
name: cardtable

x-server: &server
  build: ..
  restart: unless-stopped
  environment:
    CARDTABLE_DATABASE: postgresql://cardtable@postgres/cardtable
    PGPASSWORD: ${DATABASE_PASSWORD:?Choose a password for the database}
    CARDTABLE_PUBLIC_URL: ${PUBLIC_URL:?Give the site's address, such as https://cards.example.org}
    # Only nginx can reach the servers: they publish no port.
    CARDTABLE_TRUSTED_PROXIES: "*"
  depends_on:
    postgres: { condition: service_healthy }

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: cardtable
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cardtable]
      interval: 2s
      retries: 30

  one: *server
  two: *server

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ${CERTIFICATES:?Name the folder with fullchain.pem and privkey.pem}/fullchain.pem:/etc/nginx/cardtable/fullchain.pem:ro
      - ${CERTIFICATES}/privkey.pem:/etc/nginx/cardtable/privkey.pem:ro
    configs:
      - { source: servers, target: /etc/nginx/cardtable/servers.conf }
    # nginx looks the servers' addresses up once, so it restarts when they are replaced.
    depends_on:
      one: { condition: service_healthy, restart: true }
      two: { condition: service_healthy, restart: true }

configs:
  servers:
    content: |
      server one:8000 fail_timeout=5s;
      server two:8000 fail_timeout=5s;

networks:
  default:
    # Without it, Docker relays IPv6 visitors from its own address, and they all share one set of limits.
    enable_ipv6: true

volumes:
  database:
