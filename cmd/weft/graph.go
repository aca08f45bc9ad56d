package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func (a *app) graphCommand() *cobra.Command {
	var options pipeline.GraphOptions
	command := &cobra.Command{
		Use:   "graph INPUT... [-o FILE]",
		Short: "Draw the automata of a grammar, a y.output or a folder",
		Long: `Graph draws each state with its items and reductions. Shifts are solid edges, gotos
are dashed, and conflicts are red. It prints DOT, or writes the format that the
output's extension names: .dot, .gv, or through Graphviz's dot, .svg or .png.`,
		Example: `  weft graph calc.y -o calc.svg
  weft graph y.output --conflicts -o conflicts.png
  weft graph sql.y --state 412 --depth 2 | dot -Tpdf >412.pdf`,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if options.Format, err = graphFormat(options.Output); err != nil {
				return err
			}
			given := command.Flags().Changed
			switch {
			case options.Depth < 0 || options.Fan < 0:
				return errors.New("--depth and --fan cannot be negative")
			case (given("depth") || given("fan")) && options.States == nil && !options.Conflicts:
				return errors.New("--depth and --fan need --state or --conflicts")
			case a.Check && options.Output == "":
				return errors.New("--check needs -o")
			case !given("depth") && options.States != nil:
				options.Depth = 1
			}

			picture, result := pipeline.Graph(args, options)
			if options.Output == "" {
				a.print(result, picture)
			}
			return a.finish(result)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&options.Output, "output", "o", "", "write to `FILE`: .dot, .gv, .svg or .png")
	flags.StringVar(&options.Grammar, "grammar", "", "draw only the grammar `NAME` of a language")
	flags.Var((*statesFlag)(&options.States), "state", "draw only state `N` and its neighbours; may be repeated")
	flags.BoolVar(&options.Conflicts, "conflicts", false, "draw only the states with conflicts, and a shortest path to each")
	flags.IntVar(&options.Depth, "depth", 0, "draw neighbours up to `N` edges away (default 1 with --state, else 0)")
	flags.IntVar(&options.Fan, "fan", explain.DefaultFan, "follow at most `N` edges into and out of a state; 0 for all")
	flags.BoolVar(&options.Closure, "closure", false, "list every item of a state, not only its kernel")
	a.addCheckFlag(command)
	return command
}

func graphFormat(path string) (pipeline.GraphFormat, error) {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case "", ".dot", ".gv":
		return pipeline.DOT, nil
	case ".svg", ".png":
		return pipeline.GraphFormat(extension[1:]), nil
	}
	return "", fmt.Errorf("cannot tell the format of %s: end it in .dot, .gv, .svg or .png", path)
}
