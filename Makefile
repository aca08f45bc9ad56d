# The linter is pinned here, so that its dependencies stay out of go.mod.
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)/golangci-lint

VERSION = $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

.PHONY: build generate test linter lint bench dist

# netgo leaves out the C library, which takes a fifth of a small run to load.
build:
	go build -trimpath -tags=netgo -o bin/ ./cmd/weft

# Regenerates the parsers, the scanners, the y.output files in grammars/, and the examples.
generate:
	go generate ./...

test:
	go test ./...

# Installs the linter, and prints its folder.
linter: $(LINT)
	@echo $(CURDIR)/$(dir $(LINT))

lint: $(LINT)
	$(LINT) run --allow-parallel-runners ./...

# Runs every suite, or those named: make bench SUITE="link lex"
bench:
	go run ./internal/driver/bench $(SUITE)

# Fills dist/ for every platform, or those named: make dist VERSION=v0.1.0 PLATFORMS=linux/amd64
dist:
	rm -rf dist
	go run ./internal/driver/cmd/dist -version "$(VERSION)" $(PLATFORMS)

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
