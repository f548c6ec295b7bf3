# docker compose up --scale contender=4
# Settings come from the shell or from .env; docs/swarm.md lists them.
name: ideasmith

x-agent: &agent
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # A stopped agent first finishes the calls that it has paid for.
  stop_grace_period: 5m
  depends_on:
    nats:
      condition: service_healthy

x-check: &check
  interval: 15s
  timeout: 10s
  retries: 3
  start_period: 20s

x-models: &models
  ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
  ANTHROPIC_BASE_URL: ${ANTHROPIC_BASE_URL:-}
  OPENAI_API_KEY: ${OPENAI_API_KEY:-}
  OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
  IDEASMITH_SLOTS: ${IDEASMITH_SLOTS:-}

services:
  nats:
    image: nats:2.15.3-alpine
    command: ["nats-server", "--config", "/etc/ideasmith/nats.conf"]
    restart: unless-stopped
    ports: ["127.0.0.1:4222:4222"]
    volumes:
      - nats:/data
      - ./deploy:/etc/ideasmith:ro
    environment:
      NATS_STORE: '"/data"'
      NATS_ORCHESTRATOR_PASSWORD: &orchestrator-password ${NATS_ORCHESTRATOR_PASSWORD:-local-orchestrator}
      NATS_CONTENDER_PASSWORD: &contender-password ${NATS_CONTENDER_PASSWORD:-local-contender}
      NATS_JUDGE_PASSWORD: &judge-password ${NATS_JUDGE_PASSWORD:-local-judge}
      NATS_RESEARCH_PASSWORD: &research-password ${NATS_RESEARCH_PASSWORD:-local-research}
      NATS_CLIENT_PASSWORD: &client-password ${NATS_CLIENT_PASSWORD:-local-client}
    healthcheck:
      <<: *check
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8222/healthz"]
      interval: 3s

  orchestrator:
    <<: *agent
    command: ["agent", "orchestrator"]
    volumes:
      - transcripts:/data
    environment:
      NATS_URL: nats://nats:4222
      NATS_USER: orchestrator
      NATS_PASSWORD: *orchestrator-password
      IDEASMITH_MODEL: ${IDEASMITH_MODEL:-}
      IDEASMITH_STANDING_MAX_USD: ${IDEASMITH_STANDING_MAX_USD:-}
      IDEASMITH_MAX_USD: ${IDEASMITH_MAX_USD:-}
      IDEASMITH_MAX_CALLS: ${IDEASMITH_MAX_CALLS:-}
    healthcheck:
      <<: *check
      test: ["CMD", "ideasmith", "agent", "orchestrator", "--check"]

  contender:
    <<: *agent
    command: ["agent", "contender"]
    environment:
      <<: *models
      NATS_URL: nats://nats:4222
      NATS_USER: contender
      NATS_PASSWORD: *contender-password
    healthcheck:
      <<: *check
      test: ["CMD", "ideasmith", "agent", "contender", "--check"]

  judge:
    <<: *agent
    command: ["agent", "judge"]
    environment:
      <<: *models
      NATS_URL: nats://nats:4222
      NATS_USER: judge
      NATS_PASSWORD: *judge-password
    healthcheck:
      <<: *check
      test: ["CMD", "ideasmith", "agent", "judge", "--check"]

  research:
    <<: *agent
    command: ["agent", "research"]
    # The default MCP servers are fetched with npx, which needs somewhere to put them.
    tmpfs: ["/tmp:exec"]
    environment:
      HOME: /tmp
      NATS_URL: nats://nats:4222
      NATS_USER: research
      NATS_PASSWORD: *research-password
      PERPLEXITY_API_KEY: ${PERPLEXITY_API_KEY:-}
      TAVILY_API_KEY: ${TAVILY_API_KEY:-}
      EXA_API_KEY: ${EXA_API_KEY:-}
      CONTEXT7_API_KEY: ${CONTEXT7_API_KEY:-}
      GITHUB_TOKEN: ${GITHUB_TOKEN:-}
      IDEASMITH_ALLOW_PRIVATE: ${IDEASMITH_ALLOW_PRIVATE:-}
    healthcheck:
      <<: *check
      test: ["CMD", "ideasmith", "agent", "research", "--check"]

  # `docker compose logs web` shows the page's address, with its token.
  web:
    <<: *agent
    command: ["view", "--host", "0.0.0.0", "--port", "4747"]
    ports: ["127.0.0.1:4747:4747"]
    volumes:
      - transcripts:/data
    environment:
      NATS_URL: nats://nats:4222
      NATS_USER: client
      NATS_PASSWORD: *client-password
      IDEASMITH_VIEW_TOKEN: ${IDEASMITH_VIEW_TOKEN:-}
    healthcheck:
      <<: *check
      test:
        [
          "CMD",
          "node",
          "-e",
          "fetch('http://127.0.0.1:4747').then(({ status }) => process.exit(status === 401 ? 0 : 1))",
        ]

volumes:
  nats:
  transcripts:
