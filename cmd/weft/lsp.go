package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/lsp"
)

// heapFloor is memory that the server holds and never touches. Each key leaves megabytes of garbage and little else,
// so without it the collector would run several times for each. A higher GOGC would also multiply a large heap.
const heapFloor = 32 << 20

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor with the Language Server Protocol",
		Long: `Lsp is a language server for grammars, token specs and the linker's files. An editor
starts it, and talks to it over standard input and output. It shows errors and conflicts
as you type, offers fixes, and finds and renames names across the files of a language.`,
		Example: "  weft lsp",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			defer runtime.KeepAlive(make([]byte, heapFloor))
			if err := lsp.Serve(a.stdin, a.stdout, a.stderr, version()); err != nil {
				fmt.Fprintln(a.stderr, "weft lsp:", err)
				return errFaultyInput
			}
			return nil
		},
	}
	command.Flags().Bool("stdio", true, "use standard input and output; some editors always pass this")
	command.Flags().Int("clientProcessId", 0, "the editor's `PID`, which some pass; the server ends with its input anyway")
	return command
}
