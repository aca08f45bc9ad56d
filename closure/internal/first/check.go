package first

import (
	"slices"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
)

// Check reports where grammars disagree with one another, apart from what [CheckImports] reports.
func Check(automata []*lr.Automaton) diag.List {
	diags := checkNames(automata)
	diags.Merge(checkTokens(automata))
	return diags
}

// CheckImports reports, with the given severity, each %import that names no thread of the set.
func CheckImports(automata []*lr.Automaton, severity diag.Severity) (diags diag.List) {
	var threadNames []string
	grammars := map[string]*lr.Automaton{}
	for _, a := range automata {
		if a.IsThread() {
			threadNames = append(threadNames, a.Name)
		}
		if a.IsThread() || grammars[a.Name] == nil {
			grammars[a.Name] = a
		}
	}
	for _, a := range automata {
		for _, name := range a.Source.Imports {
			switch callee := grammars[name.Text]; {
			case callee == nil:
				d := diags.Warnf(name.Span, "unknown-thread", "no grammar of this set is the thread %s", name.Text).
					Fixf("add the grammar that says %%thread %s", name.Text)
				if len(diags) <= diag.MaxSuggestions {
					d.Suggest(name.Text, threadNames)
				}
			case !callee.IsThread():
				diags.Warnf(name.Span, "monolithic-call", "%s is a monolithic grammar, and only a thread can be called", name.Text).
					Fixf("add %%thread %s to %s", name.Text, callee.Source.File.Name)
			}
		}
	}
	for _, d := range diags {
		d.Severity = severity
	}
	return diags
}

func checkNames(automata []*lr.Automaton) (diags diag.List) {
	threads, monolithic := map[string]diag.Span{}, map[string]diag.Span{}
	for _, a := range automata {
		for _, start := range a.Starts {
			seen, kind := monolithic, "monolithic grammars"
			if start.IsThread {
				seen, kind = threads, "threads"
			}
			other, twice := seen[start.Name]
			if !twice {
				seen[start.Name] = start.Span
				continue
			}
			d := diags.Errorf(start.Span, "duplicate-thread", "two %s are named %s", kind, start.Name).Notef(other, "the other is here")
			if !a.IsThread() {
				d.Fixf("a grammar without %%thread is named after its file, so rename one of the files")
			}
			break // the other starts are named after this one
		}
	}
	return diags
}

// checkTokens holds the grammars to one meaning for each token and each alias.
func checkTokens(automata []*lr.Automaton) (diags diag.List) {
	constants := link.ConstantNames()
	aliased := map[string]lr.Symbol{} // by the token's name
	owners := map[string]lr.Symbol{}  // by alias
	for _, a := range automata {
		for _, symbol := range a.OwnTerminals() {
			if symbol.Kind == lr.Token && slices.Contains(constants, symbol.Name) {
				diags.Errorf(symbol.Span, "reserved-name", "%s is one of the linker's constants, so no token can have that name", symbol.Name)
			}
			if symbol.Alias == "" {
				continue
			}
			if other, known := aliased[TokenName(symbol.Name)]; !known {
				aliased[TokenName(symbol.Name)] = symbol
			} else if other.Alias != symbol.Alias {
				diags.Errorf(symbol.Span, "alias-mismatch", "%s has the alias %s here, but %s in another grammar", symbol.Name, symbol.Alias, other.Alias).
					Notef(other.Span, "it is declared there")
			}
			if other, known := owners[symbol.Alias]; !known {
				owners[symbol.Alias] = symbol
			} else if TokenName(other.Name) != TokenName(symbol.Name) && other.Span.File != symbol.Span.File {
				diags.Errorf(symbol.Span, "alias-mismatch", "%s stands for %s here, but for %s in another grammar", symbol.Alias, symbol.Name, other.Name).
					Notef(other.Span, "it is declared there")
			}
		}
	}
	for _, a := range automata {
		for _, symbol := range a.OwnTerminals() {
			if owner, isAlias := owners[symbol.Name]; isAlias && TokenName(owner.Name) != TokenName(symbol.Name) {
				diags.Errorf(symbol.Span, "alias-mismatch", "%s is a token of its own here, but stands for %s in another grammar", symbol.Name, owner.Name).
					Notef(owner.Span, "it is declared there").Fixf("declare it here too: %%token %s %s", owner.Name, owner.Alias)
			}
		}
	}
	return diags
}
