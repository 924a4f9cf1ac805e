# Adds ONLYOFFICE Docs to compose.yaml. Not run: see docs/wopi.md.
services:
  doorplate:
    environment:
      DOORPLATE_WOPI_URL: http://onlyoffice
      DOORPLATE_WOPI_PUBLIC_URL: ${DOORPLATE_WOPI_PUBLIC_URL:?Put it in .env}
      DOORPLATE_WOPI_CALLBACK_URL: http://doorplate:3000

  onlyoffice:
    image: onlyoffice/documentserver
    restart: unless-stopped
    # Time for the last saves of open documents.
    stop_grace_period: 60s
    ports:
      - "${HOST:-127.0.0.1}:9980:80"
    environment:
      WOPI_ENABLED: "true"
      # Doorplate is on the compose network.
      ALLOW_PRIVATE_IP_ADDRESS: "true"
