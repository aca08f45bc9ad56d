package goyacc

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// goyacc copies the whole union at every shift and twice at every reduction. A field of a symbol is live
// if some action can read it, there or after a rule has carried it from $1 to $$. Copying only the live
// fields is all that an action can observe, unless it holds a pointer: see keeping.

// A read is an action's need for one field of a symbol.
type read struct {
	symbol lr.Sym
	field  int
	by     *action.Use
}

// followReads follows each read back through the rules that carry its field, which are those that do not set it.
// It calls atEmpty for the empty ones among them, and returns the fields that it reached, by symbol.
// It visits each field of each rule at most once.
func (y *yaccParser) followReads(reads []read, sets bitset.Matrix, atEmpty func(lr.RuleID, read)) bitset.Matrix {
	reached := bitset.NewMatrix(len(y.Symbols), len(y.fields))
	for i := 0; i < len(reads); i++ {
		r := reads[i]
		if reached.Row(int(r.symbol)).Has(r.field) {
			continue
		}
		reached.Row(int(r.symbol)).Add(r.field)
		for _, id := range y.RulesOf[r.symbol] {
			switch rhs := y.Rules[id].RHS; {
			case sets.Row(int(id)).Has(r.field):
			case len(rhs) == 0:
				atEmpty(id, r)
			default:
				reads = append(reads, read{rhs[0], r.field, r.by})
			}
		}
	}
	return reached
}

// references calls visit for each reference to a known field, in the actions that do anything.
func (y *yaccParser) references(visit func(id lr.RuleID, a action.Access, field int)) {
	for id, accesses := range y.accesses {
		if y.isIdle(lr.RuleID(id)) {
			continue
		}
		for _, a := range accesses {
			if field, known := y.fieldOf(y.tags[a.Use]); known {
				visit(lr.RuleID(id), a, field)
			}
		}
	}
}

// overwrites returns the fields of $$ that an action sets before it reads them, and those that it reads.
func (y *yaccParser) overwrites(id lr.RuleID) (set, read bitset.Set) {
	set, read = bitset.New(len(y.fields)), bitset.New(len(y.fields))
	for _, a := range y.accesses[id] {
		field, known := y.fieldOf(y.tags[a.Use])
		switch {
		case !known || !a.Use.IsResult || read.Has(field):
		case y.isMember(a.Use) && (!a.Assigned || len(a.Path) > 0 || a.Appended) && !set.Has(field):
			read.Add(field)
		case y.isMember(a.Use), a.Use.Overwrites && y.tags[a.Use] == y.fields[field].Name:
			set.Add(field)
		case !set.Has(field):
			read.Add(field)
		}
	}
	return set, read
}

func (y *yaccParser) findLiveFields() {
	var reads []read
	sets := bitset.NewMatrix(len(y.Rules), len(y.fields))
	for id := range lr.RuleID(len(y.Rules)) {
		if rhs := y.Rules[id].RHS; !y.isIdle(id) {
			set, carried := y.overwrites(id)
			sets.Row(int(id)).Union(set)
			for field := range carried.All() {
				if len(rhs) > 0 {
					reads = append(reads, read{symbol: rhs[0], field: field})
				}
			}
		}
	}
	// $0 can be any symbol. So can the value of error, which is the last one pushed.
	y.references(func(_ lr.RuleID, a action.Access, field int) {
		if a.Use.Sym == lr.NoSym {
			reads = append(reads, read{symbol: lr.Error, field: field})
		} else if !a.Use.IsResult {
			reads = append(reads, read{symbol: a.Use.Sym, field: field})
		}
	})
	y.live = y.followReads(reads, sets, func(lr.RuleID, read) {})
	everywhere := y.live.Row(int(lr.Error))
	everywhere.Union(y.named)
	for s := range y.Symbols {
		y.live.Row(s).Union(everywhere)
	}
}

// checkStaleValues warns of each read that can meet an empty rule which leaves the field unset.
// goyacc gives it whatever lay in the stack, which some grammars rely on for positions.
func (y *yaccParser) checkStaleValues() {
	assigns := bitset.NewMatrix(len(y.Rules), len(y.fields))
	y.references(func(id lr.RuleID, a action.Access, field int) {
		// A pointer to the symbol's own value is there to fill it.
		if a.Use.IsResult && (a.Assigned || len(a.Path) > 0 && y.isOwnField(y.Rules[id].LHS, field)) {
			assigns.Row(int(id)).Add(field)
		}
	})

	var warnings diag.List
	warned, filled := map[*action.Use]bool{}, map[read]bool{}
	warn := func(id lr.RuleID, r read) {
		// A list that starts empty and is filled by its other rules means to start as zero.
		key := read{symbol: y.Rules[id].LHS, field: r.field}
		if _, seen := filled[key]; !seen {
			filled[key] = y.isOwnField(key.symbol, r.field) && slices.ContainsFunc(y.RulesOf[key.symbol], func(other lr.RuleID) bool {
				rhs := y.Rules[other].RHS
				return assigns.Row(int(other)).Has(r.field) || len(rhs) > 0 && rhs[0] != key.symbol
			})
		}
		if tag := y.tags[r.by]; !filled[key] && !warned[r.by] {
			warned[r.by] = true
			warnings.Warnf(r.by.Span, "stale-value", "field %s of %s is zero after an empty rule; goyacc would give whatever was left in the stack", tag, r.by.Span.Text()).
				Notef(y.RuleSpan(id), "this empty rule does not set it").
				Fixf("set $<%s>$ in that rule, to zero or to a value such as $<%[1]s>0", tag)
		}
	}
	var reads []read
	y.references(func(id lr.RuleID, a action.Access, field int) {
		r := read{a.Use.Sym, field, a.Use}
		switch rhs := y.Rules[id].RHS; {
		case a.Assigned || r.symbol == lr.NoSym:
		case !a.Use.IsResult:
			reads = append(reads, r)
		case assigns.Row(int(id)).Has(field):
		case len(rhs) == 0:
			warn(id, r)
		default:
			reads = append(reads, read{rhs[0], field, a.Use})
		}
	})
	y.followReads(reads, assigns, warn)
	warnings.Sort()
	y.diags.Merge(warnings)
}

// isOwnField reports whether a field is the one that a symbol is declared with.
func (y *yaccParser) isOwnField(s lr.Sym, field int) bool {
	own, ok := y.fieldOf(y.typeOf(s))
	return ok && own == field
}
