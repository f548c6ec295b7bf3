FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm run build

FROM node:24-slim
COPY --from=build /source/package.json /app/
COPY --from=build /source/dist /app/dist
RUN ln -s /app/dist/cli.js /usr/local/bin/ideasmith && install -d -o node -g node /data
USER node
WORKDIR /data
ENTRYPOINT ["ideasmith"]
CMD ["--help"]
