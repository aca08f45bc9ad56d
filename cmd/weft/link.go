package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func (a *app) linkCommand() *cobra.Command {
	var options pipeline.LinkOptions
	var questions []string
	command := &cobra.Command{
		Use:   "link [CONTROL]",
		Short: "Link first-set files into a thread table and bit maps",
		Long: `Link reads a control file, and the alphabet and first-set files that it names. It closes
the first sets over the calls between grammars, and writes for each terminal a bit map
of the threads that can start on it. Without CONTROL, its name is read from standard input.`,
		Example: `  weft link control.fsc
  weft link control.fsc -o tables.json --doc linked.html
  weft link control.fsc --why TH_value:T_number
  weft link control.fsc --check --strict`,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if err := options.Validate(); err != nil {
				return err
			}
			for _, question := range questions {
				if strings.Index(question, ":") < 1 || strings.Index(question, ":") == len(question)-1 {
					return fmt.Errorf("--why takes THREAD:TERMINAL, not %q", question)
				}
			}
			if options.Control, err = a.controlFile(args); err != nil {
				return err
			}
			options.NoTables = questions != nil && options.Output == "" && !a.Check
			return a.link(options, questions)
		},
	}
	flags.AddLink(command.Flags(), &options)
	command.Flags().StringArrayVar(&questions, "why", nil, "for `THREAD:TERMINAL`, print the calls that put the terminal in the first set")
	a.addCheckFlag(command)
	return command
}

func (a *app) link(options pipeline.LinkOptions, questions []string) error {
	set, result := pipeline.Link(options)
	if set != nil {
		for _, question := range questions {
			answer, diags := pipeline.Why(set, question)
			result.Diagnostics.Merge(diags)
			a.print(result, answer)
		}
	}
	return a.finish(result)
}

// controlFile returns the argument. If there is none it reads a line of standard input, as o2linker does.
func (a *app) controlFile(args []string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	if input, ok := a.stdin.(*os.File); ok && term.IsTerminal(int(input.Fd())) {
		fmt.Fprint(a.stderr, "Control file: ")
	}
	answer := bufio.NewScanner(transform.NewReader(a.stdin, unicode.BOMOverride(transform.Nop)))
	answer.Scan()
	// A file that is dragged onto a terminal arrives in quotes.
	if name := strings.Trim(strings.TrimSpace(answer.Text()), `"'`); name != "" {
		return name, nil
	}
	return "", errors.New("name a control file")
}
