# The linter is pinned here, so that its dependencies stay out of go.mod.
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)/golangci-lint

.PHONY: build generate test lint bench

build:
	go build -trimpath -o bin/ ./cmd/weft

# Regenerates the parsers and scanners, and the y.output files in grammars/.
generate:
	go generate ./...

test:
	go test ./...

lint: $(LINT)
	$(LINT) run --allow-parallel-runners ./...

# Runs every suite, or those named: make bench SUITE="link lex"
bench:
	go run ./internal/cmd/bench $(SUITE)

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
