package ast

import (
	"strings"

	"github.com/weft-lr/weft/diag"
)

// GLRDirective returns where the grammar says %glr-parser. The span is zero if it does not.
func (g *Grammar) GLRDirective() diag.Span {
	for _, d := range g.Directives {
		if d.Name.Text == "%glr-parser" || d.Name.Text == "%nondeterministic-parser" {
			return d.Name.Span
		}
	}
	return diag.Span{}
}

// Define returns the value that the last %define of a variable gives it, without quotes or braces.
// It reports false if there is none, or if the value is "false".
func (g *Grammar) Define(variable string) (value string, ok bool) {
	value, at := g.Definition(variable)
	return value, at.IsValid() && value != "false"
}

// Definition returns the same value, and the place of the variable's name, which is zero if there is no %define.
func (g *Grammar) Definition(variable string) (value string, at diag.Span) {
	for _, d := range g.Directives {
		if !d.Defines(variable) {
			continue
		}
		value, at = "", d.Arguments[0].Span
		if len(d.Arguments) > 1 {
			value = strings.Trim(d.Arguments[1].Text, `"{} `)
		}
	}
	return value, at
}

// Defines reports whether d is a %define of a variable.
func (d *Directive) Defines(variable string) bool {
	return d.Name.Text == "%define" && len(d.Arguments) > 0 && strings.ReplaceAll(d.Arguments[0].Text, "_", "-") == variable
}
