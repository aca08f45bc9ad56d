version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - copyloopvar
    - errorlint
    - intrange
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
        # A diagnostic is an error value, but these return it only for chaining.
        - (*github.com/weft-lr/weft/diag.List).Errorf
        - (*github.com/weft-lr/weft/diag.List).Warnf
        - (*github.com/weft-lr/weft/diag.Diagnostic).Notef
        - (*github.com/weft-lr/weft/diag.Diagnostic).Fixf
        - (*github.com/weft-lr/weft/diag.Diagnostic).Suggest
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
