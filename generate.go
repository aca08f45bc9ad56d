package weft

// Our own parsers and scanners are generated from here because "go generate ./..." takes this
// package first, and so has mended them by the time that an example runs the weft command.

//go:generate go run ./codegen/internal/bundle/genindex rt codegen/internal/bundle/runtime.txt

//go:generate go -C parser/internal/fsc tool goyacc -o parser.go -p fsc -v ../../../grammars/fsc.y.output ../../../grammars/fsc.y
//go:generate go -C parser/internal/control tool goyacc -o parser.go -p control -v ../../../grammars/control.y.output ../../../grammars/control.y
//go:generate go -C parser/internal/yacc tool goyacc -o parser.go -v ../../../grammars/yacc.y.output ../../../grammars/yacc.y

//go:generate go run ./internal/driver/cmd/genlex -goyacc fsc grammars/fsc.l parser/internal/fsc/scanner.go
//go:generate go run ./internal/driver/cmd/genlex -goyacc control grammars/control.l parser/internal/control/scanner.go
//go:generate go run ./internal/driver/cmd/genlex grammars/alphabet.l parser/internal/alphabet/scanner.go

//go:generate go run ./internal/driver/cmd/genparser grammars/antlr internal/driver/importer/antlr/syntax/weft.go
