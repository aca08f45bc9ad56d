package ast

import "github.com/weft-lr/weft/diag"

// An Alphabet lists the terminals of a set of grammars. A terminal's number is its index.
// Quoted names keep their quotes and escapes, as in '\n' and "->".
type Alphabet struct {
	Span      diag.Span // where a fault of the whole list is reported
	Terminals []Name
}

// A FirstSet is what one grammar, compiled alone, tells the linker: a .fsc file.
// Only ThreadName, Monolithic.Value and the lists' members are needed to link it;
// a count or flag with a zero Span is not checked.
type FirstSet struct {
	GrammarName   Name
	Namespace     Name
	ThreadName    Name
	FileName      Name
	Monolithic    Flag
	Transitive    Flag
	TerminalCount Number // the size of the alphabet that it was compiled with

	Native  TerminalList // what it can start with itself
	Calls   ThreadList   // the transitive threads: its calls at its first token
	Uses    ThreadList   // all that it calls anywhere
	Comment Name

	// Damaged is set if the file could not be read or had syntax errors. Any part may then be missing.
	Damaged bool
}

// A Flag is a y or an n with its position. Span is zero if it was not written.
type Flag struct {
	Value bool
	Span  diag.Span
}

// A TerminalList is a list of names from the alphabet.
type TerminalList struct {
	Count     Number
	Terminals []Name
}

// A ThreadList is a list of called threads.
type ThreadList struct {
	Count   Number
	Threads []ThreadRef
}

// A ThreadRef is NAMESPACE::NAME. If the namespace is empty, any will do.
type ThreadRef struct {
	Namespace, Name Name
}

// Span returns the position of the whole reference.
func (r ThreadRef) Span() diag.Span {
	if !r.Namespace.Span.IsValid() {
		return r.Name.Span
	}
	return r.Namespace.Span.To(r.Name.Span)
}

// A Control is the linker's control file. Paths are as written, without their quotes.
type Control struct {
	Alphabet Name
	Emit     Name
	Preamble Name // whole lines, each with its line end
	Files    []Name
}
