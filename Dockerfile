# The full image has the compiler that better-sqlite3 needs where it finds no ready binary.
FROM node:24-bookworm AS build
WORKDIR /opt/doorplate
COPY . .
# npm ci also builds. Prisma's client has its CLI as an optional peer, which serving does not need.
RUN npm ci && npm prune --omit=dev --omit=optional --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /opt/doorplate
COPY --from=build /opt/doorplate/package.json ./
COPY --from=build /opt/doorplate/node_modules node_modules
COPY --from=build /opt/doorplate/prisma/migrations prisma/migrations
COPY --from=build /opt/doorplate/dist dist
RUN chmod +x dist/server/cli/main.js \
  && ln -s /opt/doorplate/dist/server/cli/main.js /usr/local/bin/doorplate \
  && install -d -o node -g node -m 700 /var/lib/doorplate

USER node
WORKDIR /var/lib/doorplate
VOLUME /var/lib/doorplate
ENV HOST=0.0.0.0 PORT=3000
EXPOSE 3000
HEALTHCHECK --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["doorplate"]
CMD ["serve"]
