package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// importSuite measures the way from a large ANTLR grammar to a compiled parser.
func importSuite(b *bench) {
	source, dir := b.write("Large.g4", largeANTLRGrammar(1000)), filepath.Join(b.scratch, "imported")
	importing := b.bestOf(func() time.Duration {
		b.check(os.RemoveAll(dir)) // an import replaces nothing
		return b.execute(cmd(b.weft, "import", source, "-o", dir), nil)
	})
	reportUnder("weft import of 1,000 kinds of statement", importing[0], 5*time.Second)

	b.write("imported/go.mod", "module imported\n\ngo 1.23\n")
	b.write("imported/doc.go", fmt.Sprintf("package imported // at %v, which no cache has seen\n", time.Now()))
	reportUnder("weft build of that", b.best(cmd(b.weft, "build", "imported").writing("imported/weft.go"))[0], 5*time.Second)
	reportUnder("go build of that", b.execute(cmd("go", "build").in(dir), nil), 6*time.Second)
}

// largeANTLRGrammar is like the largest for SQL: a keyword for each kind of statement, runs of options, and keywords that can be names.
func largeANTLRGrammar(statements int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var rules, tokens strings.Builder
	var kinds, unreserved []string
	for i := range statements {
		kinds = append(kinds, fmt.Sprint("statement", i))
		fmt.Fprintf(&tokens, "K%d : 'word%d' ;\n", i, i)
		fmt.Fprintf(&rules, "statement%d : K%d name", i, i)
		for range 2 + random.IntN(8) {
			clause := []string{"(K%d expr)?", "(K%d '=' name)?", "K%d?", "(K%d '(' expr (',' expr)* ')')?"}[random.IntN(4)]
			fmt.Fprintf(&rules, " "+clause, random.IntN(statements))
		}
		rules.WriteString(" ;\n")
		if i%2 == 0 {
			unreserved = append(unreserved, fmt.Sprint("K", i))
		}
	}
	return fmt.Sprintf(`grammar Large;
options { caseInsensitive = true; }
script : (statement ';')* EOF ;
statement : %s ;
name : NAME | %s ;
expr : name '(' (expr (',' expr)*)? ')' | '-' expr | expr ('*' | '/') expr | expr ('+' | '-') expr | expr '<' expr | '(' expr ')' | name | NUMBER ;
%s%sNAME : [a-z] [a-z0-9_]* ;
NUMBER : [0-9]+ ;
BLANK : [ \t\r\n]+ -> skip ;
`, strings.Join(kinds, " | "), strings.Join(unreserved, " | "), rules.String(), tokens.String())
}
