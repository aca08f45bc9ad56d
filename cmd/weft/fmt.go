package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func (a *app) fmtCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "fmt FILE...",
		Short: "Rewrite grammars and token specs in the standard layout",
		Example: `  weft fmt calc.y tokens.l
  weft fmt --check ./...`,
		RunE: func(_ *cobra.Command, args []string) error {
			walk := &pipeline.Result{}
			if slices.ContainsFunc(args, isPattern) {
				var err error
				if args, err = foldersOf(args, &walk.Diagnostics); err != nil {
					return err
				}
			}
			return a.finish(pipeline.FormatFiles(args, a.Check), walk)
		},
	}
	a.addCheckFlag(command)
	return command
}
