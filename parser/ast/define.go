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
		value, at = d.Value(1), d.Arguments[0].Span
	}
	return value, at
}

// Defines reports whether d is a %define of a variable.
func (d *Directive) Defines(variable string) bool {
	return d.Name.Text == "%define" && len(d.Arguments) > 0 && d.Variable() == variable
}

// Value returns an argument without its quotes or braces, or "" if there are fewer.
func (d *Directive) Value(argument int) string {
	if argument >= len(d.Arguments) {
		return ""
	}
	return strings.Trim(d.Arguments[argument].Text, "\"{} \t\n")
}

// Variable returns that of a %define, under the name that it has in today's Bison.
func (d *Directive) Variable() string {
	switch name := strings.ReplaceAll(d.Value(0), "_", "-"); name {
	case "lr.default-reductions", "lr.keep-unreachable-states":
		return strings.TrimSuffix(name, "s")
	case "abstract", "annotations", "extends", "final", "implements", "public", "strictfp":
		return "api.parser." + name
	case "filename-type", "location-type", "namespace", "package":
		return "api." + strings.ReplaceAll(name, "-", ".")
	case "api.tokens.prefix":
		return "api.token.prefix"
	case "lex-symbol":
		return "api.token.constructor"
	case "parser-class-name":
		return "api.parser.class"
	case "stype":
		return "api.value.type"
	default:
		return name
	}
}
