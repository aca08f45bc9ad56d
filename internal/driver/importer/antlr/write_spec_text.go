package antlr

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

// text lays the token spec out. Fragments, and the tokens that others use, become its definitions.
func (w *specWriter) text() string {
	unproduced := w.unproduced()
	var definitions, rules page
	isUsed := w.usedDefinitions()
	for _, text := range w.literals {
		if w.spelledOut[text] {
			rules.lines(pattern.Text(text).String() + "\t" + w.quotedToken(text))
		}
	}
	for i, r := range w.lexerRules {
		var lines []string
		for _, name := range slices.Concat([]string{r.name}, w.levels[r.name]) {
			if p := w.live(w.patterns[name]); isUsed[name] && p != nil {
				lines = append(lines, name+"\t"+p.String())
			}
		}
		if r.isFragment {
			definitions.addLexerRule(r, w.notes[r], lines)
			continue
		}
		definitions.lines(lines...)
		lines = nil
		for _, line := range w.lines[r] {
			if isUsed[r.name] && line.pattern == w.patterns[r.name] && line.pattern.Op != pattern.OpText {
				line.pattern = pattern.Use(r.name)
			}
			for _, line := range w.byAlternative(line) {
				lines = append(lines, w.lineText(line))
			}
		}
		if i > 0 && w.lexerRules[i-1].mode != r.mode {
			rules.blank()
		}
		rules.addLexerRule(r, w.notes[r], lines)
	}
	w.addLastRules(&rules, unproduced)

	var all page
	if w.lexer != w.parser {
		all.comments(w.lexer.header)
		all.blank()
	}
	if w.lexer.isCaseless {
		all.lines("%option case-insensitive")
	}
	all.fill("%x", w.declaredModes)
	for _, section := range []string{definitions.String(), "%%\n", rules.String()} {
		all.blank()
		all.WriteString(section)
	}
	return strings.TrimRight(all.String(), "\n") + "\n"
}

func (w *specWriter) addLastRules(rules *page, unproduced []specLine) {
	if w.mayEndOpen {
		rules.blank()
		rules.lines("// The input may end in any mode.", "<<EOF>>\tskip")
	}
	if unproduced != nil {
		rules.blank()
		rules.lines("// The grammar names these tokens, but no rule above hands them to it. Nothing enters this mode.")
	}
	for _, line := range unproduced {
		rules.lines(w.lineText(line))
	}
	if !slices.ContainsFunc(w.lexerRules, func(r *rule) bool { return len(w.lines[r]) > 0 }) && unproduced == nil {
		rules.lines("// Quoted tokens need no rules.", `(?s:.)	error("this character starts no token")`)
	}
	if w.lexer != w.parser || w.endsInLexerRule() {
		rules.specComments(w.lexer.trailer)
	}
}

// endsInLexerRule reports whether the last comments of a combined grammar belong in the token spec.
func (set *ruleSet) endsInLexerRule() bool {
	rules := set.lexer.rules
	return len(rules) > 0 && isTokenName(rules[len(rules)-1].name)
}

// usedDefinitions returns the names that the rules lead to, and those of all other fragments that a spec can hold.
func (w *specWriter) usedDefinitions() map[string]bool {
	isUsed := map[string]bool{}
	note := func(p *pattern.Pattern) bool {
		if p.Op == pattern.OpUse {
			isUsed[p.Text] = true
		}
		return false
	}
	for _, r := range w.lexerRules {
		if use := pattern.Use(r.name); r.isFragment && w.isPlain(use) && (!w.hasWords || w.letterOf(use) == "") {
			w.reaches(use, note)
		}
		for _, line := range w.lines[r] {
			w.reaches(line.pattern, note)
		}
	}
	return isUsed
}

// live returns p without the definitions that match nothing, which a spec cannot write. A lone surrogate is one.
func (w *specWriter) live(p *pattern.Pattern) *pattern.Pattern {
	if !w.reaches(p, func(part *pattern.Pattern) bool { return part.Op == pattern.OpUse && w.patterns[part.Text] == nil }) {
		return p
	}
	if p.Op == pattern.OpUse {
		if w.patterns[p.Text] = w.live(w.patterns[p.Text]); w.patterns[p.Text] == nil {
			return nil
		}
	}
	return p.WithParts(w.live)
}

// byAlternative gives each alternative of a long pattern a line, unless a lazy repeat makes their order matter.
func (w *specWriter) byAlternative(line specLine) (lines []specLine) {
	p := w.live(line.pattern)
	if p == nil || len(p.String()) < lineWidth*2/3 || w.reaches(p, isLazy) {
		return []specLine{line}
	}
	for _, alternative := range p.Alternatives() {
		lines = append(lines, specLine{modes: line.modes, pattern: alternative, unless: line.unless, action: "|"})
	}
	lines[len(lines)-1].action = line.action
	return lines
}

func (w *specWriter) lineText(line specLine) string {
	text := "<<EOF>>"
	if line.pattern != nil {
		text = w.live(line.pattern).String()
	}
	if class, ok := line.unless.AsClass(); ok {
		text = w.live(line.pattern).Grouped() + "(?!" + class.String() + ")"
	}
	if !slices.Equal(line.modes, []string{"INITIAL"}) {
		text = "<" + strings.Join(line.modes, ",") + ">" + text
	}
	return text + "\t" + line.action
}

// addLexerRule writes the lines that stand for a rule. A pattern has no room for comments, so all but a last one go before it.
func (p *page) addLexerRule(r *rule, notes []comment, lines []string) {
	before, inside := slices.Concat(r.before, notes), r.inside
	if last := len(inside) - 1; last == 0 && len(lines) > 0 && !strings.Contains(inside[last].text, "\n") {
		lines[0] += "\t" + inside[last].text
		inside = nil
	}
	for _, c := range inside {
		before = append(before, comment{text: c.text})
	}
	p.specComments(before)
	// A rule over several lines has a blank line before it as a matter of course.
	if r.followsBlank && (len(r.before) > 0 && len(r.inside) == 0 || len(before) == 0 && !strings.Contains(r.Text(), "\n")) {
		p.blank()
	}
	p.lines(lines...)
}

func (p *page) specComments(comments []comment) {
	for _, c := range comments {
		c.text = pattern.AmongRules(c.text)
		p.comments([]comment{c})
	}
}
