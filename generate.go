package weft

// The scanners are generated from here because "go generate ./..." takes this package
// first, and so has mended them by the time that an example runs the weft command.

//go:generate go run ./internal/cmd/genlex -goyacc fsc grammars/fsc.l parser/fsc/scanner.go
//go:generate go run ./internal/cmd/genlex -goyacc control grammars/control.l parser/control/scanner.go
//go:generate go run ./internal/cmd/genlex grammars/alphabet.l parser/alphabet/scanner.go
