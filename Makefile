# Tools that the checks need are installed once, outside the checkout.
TOOLS ?= $(HOME)/.cache/pulse/tools
PREFIX ?= $(HOME)/.local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
# The npm packages are packed, never published. Whoever publishes them sets a name that they own.
NPM_NAME ?= pulse-cli

GOLANGCI_VERSION := v2.16.0
VICEROY_VERSION := 0.22.0

GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
VICEROY := $(TOOLS)/viceroy/bin/viceroy
NODE_MODULES := node_modules/.package-lock.json
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# Installs those of the named programs that are missing. Debian names all but wat2wasm as their packages.
apt-install = missing=$$(for program in $(1); do command -v $$program >/dev/null || echo $$program; done | sed s/wat2wasm/wabt/); \
	[ -z "$$missing" ] || { $(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends $$missing; }

export PATH := $(dir $(VICEROY)):$(PATH)

.PHONY: build install test lint format docs conformance peers bench bench-docs dist clean

build:
	go build -o bin/pulse ./cmd/pulse

install:
	go build -o "$(PREFIX)/bin/pulse" ./cmd/pulse

test: $(NODE_MODULES)
	go test ./...

lint: $(GOLANGCI) $(NODE_MODULES)
	go mod tidy -diff
	$(GOLANGCI) run
	npm run --silent lint

format: $(GOLANGCI) $(NODE_MODULES)
	$(GOLANGCI) fmt
	npm run --silent format

# Rewrites the reference pages that are generated from the code.
docs:
	go test ./internal/cli -run TestReferencePages -update

# Runs the packages that have tests against outside programs, and the compiler on mutated apps.
conformance: peers $(VICEROY) $(NODE_MODULES)
	go test -tags conformance -timeout 25m $$(grep -rl --include='*_test.go' '^//go:build.*conformance' cmd conformance internal tools | xargs -n1 dirname | sort -u | sed 's|^|./|')
	go test ./internal/compiler -run Mutated

peers:
	@$(call apt-install,redis-server pushpin chromium)

# Measures Pulse beside its peers. BENCH holds flags, such as BENCH='-only hello'.
bench: $(VICEROY)
	@$(call apt-install,wrk wat2wasm)
	go run ./bench $(BENCH)

bench-docs: override BENCH += -write docs/performance.md
bench-docs: bench

dist:
	go run ./tools/dist -out dist -npm-name $(NPM_NAME) $(PLATFORMS)

clean:
	rm -rf bin dist

$(NODE_MODULES): package-lock.json
	npm ci --no-audit --no-fund

$(GOLANGCI):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(VICEROY):
	cargo install --locked viceroy --version $(VICEROY_VERSION) --root $(TOOLS)/viceroy
