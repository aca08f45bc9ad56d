package yacc

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/columns"
)

// Format returns a grammar in the standard layout, or its syntax errors. It changes only white space outside
// code and comments. Like gofmt it keeps the author's line breaks, and adds only those that the layout needs:
//
//	short: a | b
//	long:
//		a b -> First
//	|	c   -> Second
//	block:
//		a (
//			b
//		|	c
//		) d
func Format(file *diag.File) (string, diag.List) {
	if _, diags := parse(file); diags.HasErrors() {
		return "", slices.DeleteFunc(diags, func(d *diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	words, epilogue := splitWords(file), ""
	section := slices.IndexFunc(words, func(w word) bool { return w.kind == SECTION })
	if last := &words[len(words)-1]; last.kind == SECTION {
		last.text, epilogue = last.text[:len("%%")], last.text[len("%%"):]
	}
	breakAfterComments(words)
	var f formatter
	for _, part := range cutBefore(words[:section], startsDeclaration) {
		f.declaration(part)
	}
	for _, part := range cutBefore(words[section:], startsRule) {
		if isRule := func(w word) bool { return w.kind == RULE_NAME }; slices.ContainsFunc(part, isRule) {
			f.rule(part)
		} else {
			f.declaration(part)
		}
	}
	text := f.text()
	if epilogue != "" {
		text = strings.TrimSuffix(text, "\n") + epilogue
	}
	return text, nil
}

func startsDeclaration(words []word, i int) bool {
	kind := words[i].kind
	return kind == DECLARE || kind == DIRECTIVE || isDeclaration(kind)
}

func startsRule(words []word, i int) bool {
	switch words[i].kind {
	case RULE_NAME:
		before := i - 1
		for words[before].kind == comment || words[before].kind == ',' {
			before--
		}
		return words[before].kind != INLINE
	case SECTION, PROLOGUE, INLINE, DECLARE, START, UNION, DIRECTIVE:
		return true
	}
	return false
}

// cutBefore cuts words into declarations or rules. Comments on lines of their own go with what follows them.
func cutBefore(words []word, starts func(words []word, i int) bool) (parts [][]word) {
	from := 0
	for i := range len(words) + 1 {
		if i < len(words) && !starts(words, i) {
			continue
		}
		cut := i
		for j := i - 1; j >= from && words[j].kind == comment; j-- {
			if words[j].breaks > 0 {
				cut = j
			}
		}
		if cut > from {
			parts, from = append(parts, words[from:cut]), cut
		}
	}
	if from < len(words) {
		parts = append(parts, words[from:])
	}
	return parts
}

// A formatter collects lines.
type formatter struct {
	lines []columns.Line
	cell  int // the one of the last line that words go to
	open  strings.Builder
	last  word
}

func (f *formatter) text() string {
	f.moveTo(columns.Left)
	return columns.Join(f.lines, 1)
}

// moveTo ends the open cell, and opens another of the same line.
func (f *formatter) moveTo(cell int) {
	if f.open.Len() > 0 {
		f.lines[len(f.lines)-1].Cells[f.cell] = f.open.String()
	}
	f.cell = cell
	f.open.Reset()
}

// startLine starts the line of a word. Code or a comment of several lines stays where it is, in line with its inside.
func (f *formatter) startLine(w word, indent string) {
	f.moveTo(columns.Left)
	if w.breaks > 1 {
		f.lines = append(f.lines, columns.Line{})
	}
	if indent != "" && w.breaks > 0 && strings.Contains(w.text, "\n") {
		indent = w.margin
	}
	f.lines = append(f.lines, columns.Line{Indent: indent})
}

// add writes words[i] to the open line.
func (f *formatter) add(words []word, i int) {
	w := words[i]
	endsLine := i+1 == len(words) || words[i+1].breaks > 0 || w.isLineComment()
	if w.kind == comment && endsLine && f.open.Len() > 0 {
		f.moveTo(columns.Comment)
	}
	if f.open.Len() > 0 && needsBlank(f.last, w) {
		f.open.WriteString(" ")
	}
	f.open.WriteString(w.text)
	f.last = w
}

func needsBlank(before, w word) bool {
	switch {
	case before.kind == '=' || w.kind == '=':
		return !w.touches
	case w.kind == comment:
		return true
	case before.kind == '(' || before.kind == APPLY || isPrefix(before.kind):
		return false
	case w.kind == '(':
		return before.kind != LONGEST && before.kind != CHOOSE
	case w.kind == SETTINGS:
		return slices.Contains([]int{RULE_NAME, '|', '>', ',', comment}, before.kind)
	case w.kind == CODE:
		return before.kind != TYPE || !w.touches
	}
	return !slices.Contains([]int{')', ',', ':', '?', '*', '+', LABEL}, w.kind)
}

// breakAfterComments starts a line after each comment that runs to the end of its own.
func breakAfterComments(words []word) {
	for i := 1; i < len(words); i++ {
		if words[i-1].isLineComment() {
			words[i].breaks = max(words[i].breaks, 1)
		}
	}
}

// declaration writes a directive, with the comments before it. The names after a <type> line up.
func (f *formatter) declaration(words []word) {
	first := slices.IndexFunc(words, func(w word) bool { return w.kind != comment })
	for i, w := range words {
		switch {
		case i == 0 || w.breaks > 0 && (i <= first || first < 0):
			f.startLine(w, "")
		case w.breaks > 0 && w.kind == CODE:
			f.startLine(w, "")
		case w.breaks > 0:
			f.startLine(w, "\t")
		case i == first+2 && words[first].kind == DECLARE && f.last.kind == TYPE && w.kind != comment:
			f.moveTo(columns.Right)
		}
		if i == first {
			f.lines[len(f.lines)-1].StartsBlock = i+1 == len(words) || words[i+1].kind != TYPE || !f.followsType(w)
		}
		f.add(words, i)
	}
}

// followsType reports whether the line before the last starts with the same directive as w.
func (f *formatter) followsType(w word) bool {
	return len(f.lines) > 1 && strings.HasPrefix(f.lines[len(f.lines)-2].Cells[columns.Left], w.text)
}

// rule writes a rule, with the comments before it.
func (f *formatter) rule(words []word) {
	head, depths := slices.IndexFunc(words, func(w word) bool { return w.kind == RULE_NAME }), depthsOf(words)
	isBar := func(i int) bool {
		return i < len(words) && depths[i] == 0 && (words[i].kind == '|' || words[i].kind == '>')
	}
	breakAlternatives(words, head, isBar)
	if last := len(words) - 1; words[last].kind == ';' && !slices.ContainsFunc(words[head+1:last], func(w word) bool { return w.breaks > 0 || w.kind == comment }) {
		words[last].breaks = 0
	}
	var blocks []block
	for i := 0; i < len(words); i++ {
		w := words[i]
		switch {
		case w.breaks > 0 && len(blocks) > 0:
			if f.startInBlock(words, i, depths, blocks[len(blocks)-1]) {
				continue
			}
		case i == 0 || w.breaks > 0 && (i <= head || w.kind == ';'):
			f.startLine(w, "")
			f.lines[len(f.lines)-1].StartsBlock = true
		case w.breaks > 0 && isBar(i) && i+1 < len(words) && words[i+1].breaks == 0:
			f.startLine(w, w.text+"\t")
			continue
		case w.breaks > 0 && isBar(i):
			f.startLine(w, "")
		case w.breaks > 0 && startsAlternative(words, i, head, isBar):
			f.startLine(w, "\t")
		case w.breaks > 0:
			f.startLine(w, strings.Repeat("\t", 1+max(1, depths[i])))
		case f.cell == columns.Left && f.open.Len() > 0 && depths[i] == 0 && endsAlternative(words[i:]):
			f.moveTo(columns.Right)
		}
		f.add(words, i)
		if last := len(blocks) - 1; last >= 0 && depths[i] < blocks[last].depth {
			blocks = blocks[:last]
		} else if w.kind == '(' && words[i+1].breaks > 0 {
			blocks = append(blocks, block{depths[i] + 1, strings.Repeat("\t", strings.Count(f.lines[len(f.lines)-1].Indent, "\t"))})
		}
	}
}

// A block is a group whose opening bracket ends its line. Its alternatives are laid out like those of a rule.
type block struct {
	depth  int    // of the words in it
	indent string // of that line
}

// startInBlock starts the line of words[i], and reports whether it has written the word too.
func (f *formatter) startInBlock(words []word, i int, depths []int, b block) bool {
	isEdge := func(j int) bool { return depths[j] < b.depth || depths[j] == b.depth && words[j].kind == '|' }
	before, after := pastComments(words, i)
	switch w := words[i]; {
	case isEdge(i) && w.kind == '|' && words[i+1].breaks == 0:
		f.startLine(w, b.indent+"|\t")
		return true
	case isEdge(i):
		f.startLine(w, b.indent)
	case isEdge(before) || isEdge(after):
		f.startLine(w, b.indent+"\t")
	default:
		f.startLine(w, b.indent+"\t\t")
	}
	return false
}

// depthsOf returns how many brackets are around each word.
func depthsOf(words []word) []int {
	depths, depth := make([]int, len(words)), 0
	for i, w := range words {
		if w.kind == ')' {
			depth--
		}
		depths[i] = depth
		if w.kind == '(' || w.kind == APPLY {
			depth++
		}
	}
	return depths
}

// breakAlternatives moves a bar from the end of a line to the start of the next. If any then starts a line, so does the first alternative.
func breakAlternatives(words []word, head int, isBar func(int) bool) {
	isLong := false
	for i := head + 1; i < len(words); i++ {
		if !isBar(i) {
			continue
		}
		if next := i + 1; next < len(words) && words[next].breaks > 0 && words[next].kind != ';' && words[next].kind != comment && !isBar(next) && !strings.Contains(words[next].text, "\n") {
			words[i].breaks, words[next].breaks = max(words[i].breaks, 1), 0
		}
		isLong = isLong || words[i].breaks > 0
	}
	first := head + 1
	for first < len(words) && words[first].kind == comment && words[first].breaks == 0 {
		first++
	}
	if isLong && (words[first].breaks == 0 || isBar(first)) { // and not a comment on the head
		words[head+1].breaks = max(words[head+1].breaks, 1)
	}
}

// startsAlternative reports whether only comments lie between words[i] and the start of an alternative.
func startsAlternative(words []word, i, head int, isBar func(int) bool) bool {
	before, after := pastComments(words, i)
	return before == head || isBar(before) || isBar(after) || after < len(words) && words[after].kind == ';'
}

// pastComments returns the nearest words that are no comments: one before words[i], and one from there on.
func pastComments(words []word, i int) (before, after int) {
	before, after = i-1, i
	for words[before].kind == comment {
		before--
	}
	for after < len(words) && words[after].kind == comment {
		after++
	}
	return before, after
}

// endsAlternative reports whether some words start with a node or an action that ends its line.
func endsAlternative(words []word) bool {
	rest := words[1:]
	if words[0].kind == ARROW {
		rest = words[2:]
	} else if words[0].kind != CODE {
		return false
	}
	return len(rest) == 0 || rest[0].breaks > 0 || rest[0].kind == comment || rest[0].kind == ';'
}
