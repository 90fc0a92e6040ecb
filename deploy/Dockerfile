FROM node:22-bookworm-slim AS node

FROM rust:1.96-bookworm AS build
COPY --from=node /usr/local /usr/local
WORKDIR /madang
COPY . .
RUN ./run build

FROM debian:bookworm-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* && install --directory --owner nobody /data
COPY --from=build /madang/target/release/madang /usr/local/bin/
COPY --from=build /madang/dist /usr/local/share/madang
USER nobody
VOLUME /data
EXPOSE 8787
ENTRYPOINT ["madang", "serve", "--host", "0.0.0.0", "--page", "/usr/local/share/madang", "--data", "/data"]
