/*
 * The linker's control file: where the alphabet is, what to write, and which files to link.
 *
 * Every error rule says what was expected; that a setting is there, and only once,
 * is checked in parser/internal/control.
 */

%{
package control

import "github.com/weft-lr/weft/parser/ast"

func b(lexer controlLexer) *builder { return lexer.(*builder) }
%}

%union {
	word ast.Name
}

%token <word> STRING ILLEGAL
%token <word> FILE_OF_T_ALPHABET EMITFILE PREAMBLE END_PREAMBLE
%token <word> RAW_LINE /* a line of the preamble */

%type <word> preamble lines path

%%

file:
	/* empty */
|	file setting
|	file STRING resume { b(controllex).addFile($2) }
|	file error         { b(controllex).expectedEntry() }
;

setting:
	FILE_OF_T_ALPHABET resume path { b(controllex).setAlphabet($1, $3) }
|	EMITFILE resume path           { b(controllex).setEmit($1, $3) }
|	preamble END_PREAMBLE
|	preamble error                 { b(controllex).unclosedPreamble($1) }
;

preamble:
	PREAMBLE resume       { b(controllex).setPreamble($1, $1) }
|	PREAMBLE resume lines { b(controllex).setPreamble($1, $3) }
;

lines:
	RAW_LINE
|	lines RAW_LINE { $$ = $2 }
;

/* yacc keeps quiet for three tokens after an error. A keyword or a path is proof enough of recovery. */
resume: /* empty */ { Errflag = 0 }
;

path:
	STRING
|	error { b(controllex).Expected("a path in double quotes"); $$ = ast.Name{} }
;
