package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/leaf/output"
)

func (a *app) compileCommand() *cobra.Command {
	var dir string
	command := &cobra.Command{
		Use:   "compile -o DIR GRAMMAR.y...",
		Short: "Turn grammars into the first-set files that link takes",
		Long: `Compile builds each grammar's automaton and reads its first set off it. It writes
DIR/alphabet.fsc, one file for each grammar in DIR/fsc, and DIR/control.fsc.
A control file that was written or edited by hand is left alone.`,
		Example: "  weft compile -o out *.y\n  weft link out/control.fsc",
		RunE: func(_ *cobra.Command, grammars []string) error {
			if dir == "" || output.IsStream(dir) {
				return errors.New("name the folder for the outputs with -o")
			}
			return a.finish(pipeline.Compile(dir, grammars...))
		},
	}
	flags.AddCompile(command.Flags(), &dir)
	a.addCheckFlag(command)
	return command
}
