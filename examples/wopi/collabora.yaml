# Adds Collabora Online to compose.yaml. Not run: see docs/wopi.md.
services:
  doorplate:
    environment:
      DOORPLATE_WOPI_URL: http://collabora:9980
      DOORPLATE_WOPI_PUBLIC_URL: ${DOORPLATE_WOPI_PUBLIC_URL:?Put it in .env}
      DOORPLATE_WOPI_CALLBACK_URL: http://doorplate:3000

  collabora:
    image: collabora/code
    restart: unless-stopped
    cap_add: [MKNOD]
    ports:
      - "${HOST:-127.0.0.1}:9980:9980"
    environment:
      # The one host whose files it opens.
      aliasgroup1: http://doorplate:3000
      # By itself it lets only that host frame it, and browsers know Doorplate by another name.
      extra_params: >-
        --o:ssl.enable=false --o:ssl.termination=false
        --o:net.frame_ancestors=${DOORPLATE_PUBLIC_URL:?Put it in .env}
