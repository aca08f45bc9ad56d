package report_test

import (
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/internal/report"
)

func TestUnknownLayouts(t *testing.T) {
	for name, text := range map[string]string{
		"headings with a colon":     "State 0:\n  sum ::= * NUM\n\n  NUM shift 1\n",
		"arrows":                    "Rules\n\nRule 1  sum -> NUM\n\nstate 0\n\n  (1) sum -> . NUM\n",
		"Bison's first word":        "Grammar\n\nRule 1  sum -> NUM\n\nstate 0\n\n  (1) sum -> . NUM\n",
		"goyacc's first line":       "state 0\n\n  sum -> . NUM\n  NUM shift 1\n",
		"AT&T's underscore":         "state 0\n\t$accept : _sum $end\n\tsum : _    (1)\n\n\t.  reduce 1\n",
		"the same after a conflict": "0: shift/reduce conflict (shift 2, red'n 1) on NUM\nstate 0\n\t$accept : _sum $end\n\tsum : _    (1)\n",
		"a spaced colon":            "state 0\n\t$accept : . sum $end  (0)\n\n\tNUM  shift 1\n",
		"another start symbol":      "state 0\n\tstart: .sum $end\n\n\tNUM  shift 1\n",
		"numbered items, no rules":  "state 0 //\n\n  0 $accept: . sum\n\n  NUM shift, and goto state 2\n",
		"numbers in square bracket": "lalr_state [0]: {\n  [sum ::= (*) NUM , {EOF }]\n}\n",
		"Bison's XML":               "<?xml version=\"1.0\"?>\n\n<bison-xml-report version=\"3.8.2\">\n</bison-xml-report>\n",
		"Bison's graph":             "// A graph\n\ndigraph \"sum.y\"\n{\n  0 [label=\"State 0\\n\"]\n}\n",
	} {
		_, diags := report.Parse(diag.NewFile("y.output", text))
		if !report.Is(text) || len(diags) != 1 || diags[0].Code != "unknown-layout" {
			t.Errorf("%s: it is a report: %t, with %v", name, report.Is(text), diags.Err())
		}
	}
	if report.Is("/*\nState 0 is the start.\n*/\n%%\nsum: NUM") {
		t.Error("a grammar that speaks of its states is taken for a report")
	}
}
