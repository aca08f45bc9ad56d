version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - copyloopvar
    - errorlint
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # These write to memory, or to a buffer whose Flush reports the failure.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
        # Files are written with os.WriteFile, so those that are closed were only read.
        - (*os.File).Close
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: error-return
        - name: error-strings
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
  exclusions:
    generated: strict
    rules:
      # A diagnostic is an error value, but these return it only so that notes can be chained on.
      - linters: [errcheck]
        text: '(?i)\.(errorf|errorat|warnf|notef|fixf|suggest|report|edit|want)` is not checked'
      # The run time of weft yacc is copied into generated parsers, which use it, rename it, and size its tables.
      - path: codegen/internal/goyacc/engine/
        linters: [unused, unconvert]
      - path: codegen/internal/goyacc/engine/
        text: ST1012
      # Only generated code calls some of its functions.
      - path: rt/api/
        linters: [unused]
    paths:
      # goyacc's //line comments place generated code in these.
      - \.y$
      - yacc(par|tab)$

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
