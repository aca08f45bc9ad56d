package yacc

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/parser/ast"
)

// weft only records most of Bison's directives, and a command that generates code refuses those that it cannot honour.
// The other commands would pass over them in silence, so each that is misspelt or changes the parser gets a warning here.

// variables returns those of %define in Bison 3.8 and in weft, each with its values, or with nil if it takes any.
func variables() map[string][]string {
	boolean := []string{"", "true", "false"}
	known := map[string][]string{
		"api.node.types":            {"all", "with-fields"},
		"api.pure":                  {"", "true", "false", "full"},
		"api.push-pull":             {"pull", "push", "both"},
		"lr.default-reduction":      {"most", "consistent", "accepting"},
		"lr.type":                   {"lalr", "ielr", "canonical-lr", "lr(0)"},
		"parse.error":               {"simple", "verbose", "detailed", "custom"},
		"parse.lac":                 {"none", "full"},
		"parse.lac.memory-trace":    {"failures", "full"},
		"lr.keep-unreachable-state": boolean,
	}
	for name := range strings.FieldsSeq(`api.parser.abstract api.parser.final api.parser.public api.parser.strictfp api.token.constructor
		api.token.raw api.value.automove define-location-comparison global-tokens-and-yystype locations parse.assert parse.trace posix variant`) {
		known[name] = boolean
	}
	for name := range strings.FieldsSeq(`api.filename.type api.header.include api.location.file api.location.include api.location.type
		api.namespace api.package api.parser.annotations api.parser.class api.parser.extends api.parser.implements api.position.type
		api.prefix api.symbol.prefix api.token.prefix api.value.type api.value.union.name cex.timeout init-throws lex-throws
		parse.lac.es-capacity-initial parse.max-depth parse.max-errors position-type throws tool.xsltproc`) {
		known[name] = nil
	}
	return known
}

// directive records one of Bison's directives, and warns if it is misspelt or if Bison's parser would differ.
func (p *parser) directive(name ast.Name, arguments []ast.Name) {
	d := ast.Directive{Name: name, Arguments: arguments}
	if len(p.diags) == 0 && len(p.warnings) <= maxErrors { // after an error it may be no directive at all
		p.checkDirective(&d)
	}
	p.grammar.Directives = append(p.grammar.Directives, d)
}

func (p *parser) checkDirective(d *ast.Directive) {
	most := 0 // arguments
	switch d.Name.Text {
	case "%define":
		most = 2
		p.checkDefine(d)
	case "%code":
		most = 2
		if len(d.Arguments) == 2 {
			p.isAmong(d.Arguments[0], "%code", d.Arguments[0].Text, []string{"requires", "provides", "top", "imports", "init", "lexer"})
		}
	case "%language":
		most = 1
		if len(d.Arguments) == 1 {
			p.isAmong(d.Arguments[0], "%language", strings.ToLower(d.Value(0)), []string{"c", "c++", "d", "java"})
		}
	case "%defines", "%dprec", "%file-prefix", "%header", "%ident", "%initial-action", "%name-prefix", "%output", "%require", "%skeleton", "%struct", "%union":
		most = 1
	case "%destructor", "%lex-param", "%param", "%printer":
		most = len(d.Arguments)
	case "%merge":
		most = 1
		p.ignore(d, "", "of two trees weft takes the one whose alternative is written first")
	case "%no-default-prec":
		p.ignore(d, "", "a rule without %prec has the precedence of its last token")
	case "%expect in a rule", "%expect-rr in a rule":
		most = 1
		p.ignore(d, "", "weft counts conflicts only for the whole file")
	case predicate:
		p.ignore(d, "", "weft takes it for an action, and keeps every parse")
	}
	if len(d.Arguments) > most {
		p.warnings.Warnf(d.Arguments[most].Span, "bad-directive", "%.40s is ignored: %s has ended before it", d.Arguments[most].Text, d.Name.Text).
			Fixf("remove it, or put the directive that it belongs to before it")
	}
}

func (p *parser) checkDefine(d *ast.Directive) {
	if len(d.Arguments) == 0 {
		p.warnings.Warnf(d.Name.Span, "bad-directive", "%%define is ignored: it names no variable")
		return
	}
	known, variable, value := variables(), d.Variable(), d.Value(1)
	values, isKnown := known[variable]
	if !isKnown {
		p.warnings.Warnf(d.Arguments[0].Span, "bad-directive", "%%define %.40s is ignored: there is no such variable", d.Arguments[0].Text).
			Suggest(variable, slices.Sorted(maps.Keys(known)))
		return
	}
	if values != nil && !p.isAmong(d.Arguments[min(1, len(d.Arguments)-1)], "%define "+variable, value, values) {
		return
	}
	if earlier, isSet := p.defined[variable]; isSet && earlier.Text != value {
		p.warnings.Warnf(d.Name.Span, "bad-directive", "%%define %s is given two values, and the last one counts", variable).Notef(earlier.Span, "the other is here")
	}
	p.defined[variable] = ast.Name{Text: value, Span: d.Name.Span}
	switch setting := " " + variable + " " + value; setting {
	case " lr.type canonical-lr":
		p.ignore(d, setting, "weft builds LALR(1) tables; %define lr.type ielr gives a parser that accepts the same sentences as Bison's")
	case " lr.type lr(0)":
		p.ignore(d, setting, "weft builds LALR(1) tables")
	case " lr.default-reduction consistent", " lr.default-reduction accepting":
		p.ignore(d, setting, "weft chooses default reductions as goyacc does")
	case " parse.lac full":
		p.ignore(d, setting, "weft may make default reductions before it finds an error")
	}
}

// isAmong reports whether a setting can have a value, and warns if not.
func (p *parser) isAmong(at ast.Name, setting, value string, values []string) bool {
	if slices.Contains(values, value) {
		return true
	}
	values = slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "" || v == "lr(0)" })
	p.warnings.Warnf(at.Span, "bad-directive", "%s cannot be %.40q", setting, value).
		Fixf("write %s", english.List(values, "or")).Suggest(strings.ToLower(value), values)
	return false
}

func (p *parser) ignore(d *ast.Directive, setting, instead string) {
	p.warnings.Warnf(d.Name.Span, "ignored-directive", "%s%s is ignored: %s", d.Name.Text, setting, instead)
}
