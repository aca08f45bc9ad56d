package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func (a *app) explainCommand() *cobra.Command {
	var options pipeline.ExplainOptions
	var view explain.View
	var asJSON bool
	command := &cobra.Command{
		Use:   "explain INPUT [--json] [--html FILE]",
		Short: "Explain the conflicts of a grammar, a y.output or a folder",
		Long: `Explain groups conflicts by their cause. For each cause it shows the competing rules,
a shortest example of each action with its derivation, which action won, and the
fixes that it has tested. It exits 0 whether or not there are conflicts.

Given a folder, or several files of one language, it explains each grammar and then
the overlaps between them, those that %contest allows too.`,
		Example: `  weft explain calc.y
  weft explain y.output --state 31
  weft explain sql.y --html sql.html
  weft explain config/ calc/expr.y
  weft explain config/ calc/expr.y --grammar expr --state 4`,
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case options.Effort < 1 || options.Effort > explain.MaxEffort:
				return fmt.Errorf("--effort must be from 1 to %d", explain.MaxEffort)
			case a.Check && options.HTML == "":
				return errors.New("--check needs --html")
			}
			options.States = view.Only

			analysis, result := pipeline.Explain(args, options)
			asksForText := options.HTML == "" || view.All || view.Settled || view.States || view.Only != nil
			if analysis != nil && (asJSON || asksForText) {
				a.stream(result, func(w io.Writer) error { return writeAnalysis(w, analysis, args, view, asJSON) })
			}
			return a.finish(result)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&asJSON, "json", false, "print JSON, with every conflict")
	flags.StringVar(&options.HTML, "html", "", "write a page to `FILE` for exploring conflicts, states and sentences")
	flags.BoolVar(&view.All, "all", false, "show examples for every conflict, not one for each cause")
	flags.StringVar(&options.Grammar, "grammar", "", "explain only the grammar `NAME` of a language")
	flags.Var((*statesFlag)(&view.Only), "state", "show only state `N` and its conflicts; may be repeated")
	flags.BoolVar(&view.States, "states", false, "also list every state with its items and actions")
	flags.BoolVar(&view.Settled, "settled", false, "also list what precedence settled silently")
	flags.IntVar(&options.Effort, "effort", 1, "search `N` times as long for ambiguities")
	a.addCheckFlag(command)
	return command
}

// writeAnalysis writes that of a single file without the wrapping that a language has.
func writeAnalysis(w io.Writer, analysis *explain.SetAnalysis, paths []string, view explain.View, asJSON bool) error {
	isSingle := !pipeline.IsSet(paths) && len(analysis.Grammars) == 1
	switch {
	case isSingle && asJSON:
		return analysis.Grammars[0].WriteJSON(w, view)
	case asJSON:
		return analysis.WriteJSON(w, view)
	case isSingle && len(analysis.Overlaps) == 0:
		return analysis.Grammars[0].WriteText(w, paths[0], view)
	}
	return analysis.WriteText(w, view)
}
