/*
 * First-set files: what one grammar, compiled alone, tells the linker.
 *
 * The parts come in any order, so each keyword is a place to recover at. Every error rule
 * says what was expected; that a part is there, and only once, is checked in parser/internal/fsc.
 */

%{
package fsc

import "github.com/weft-lr/weft/parser/ast"

func b(lexer fscLexer) *builder { return lexer.(*builder) }
%}

%union {
	word ast.Name
}

%token <word> NAME NUMBER STRING CHARACTER SCOPE ILLEGAL
%token <word> TRANSITIVE MONOLITHIC GRAMMAR_NAME NAME_SPACE THREAD_NAME FILE_NAME NO_OF_T FSM_COMMENTS
%token <word> NATIVE_LIST END_NATIVE_LIST TRANSITIVE_LIST END_TRANSITIVE_LIST USED_LIST END_USED_LIST

%type <word> flag text number count terminal namespace name

%%

file:
	/* empty */
|	file part
|	file error { b(fsclex).Expected("a keyword such as thread-name", openingKeywords()...) }
;

part:
	TRANSITIVE resume flag   { b(fsclex).setFlag(TRANSITIVE, $1, $3) }
|	MONOLITHIC resume flag   { b(fsclex).setFlag(MONOLITHIC, $1, $3) }
|	GRAMMAR_NAME resume text { b(fsclex).setText(GRAMMAR_NAME, $1, $3) }
|	NAME_SPACE resume text   { b(fsclex).setText(NAME_SPACE, $1, $3) }
|	THREAD_NAME resume text  { b(fsclex).setText(THREAD_NAME, $1, $3) }
|	FILE_NAME resume text    { b(fsclex).setText(FILE_NAME, $1, $3) }
|	FSM_COMMENTS resume text { b(fsclex).setText(FSM_COMMENTS, $1, $3) }
|	NO_OF_T resume number    { b(fsclex).setTerminalCount($1, $3) }

|	NATIVE_LIST resume count terminals END_NATIVE_LIST       { b(fsclex).setTerminals($1, $3) }
|	TRANSITIVE_LIST resume count threads END_TRANSITIVE_LIST { b(fsclex).setThreads(TRANSITIVE_LIST, $1, $3) }
|	USED_LIST resume count threads END_USED_LIST             { b(fsclex).setThreads(USED_LIST, $1, $3) }

|	NATIVE_LIST resume count terminals error   { b(fsclex).abandonList("a terminal", nativeList) }
|	TRANSITIVE_LIST resume count threads error { b(fsclex).abandonList("a thread", transitiveList) }
|	USED_LIST resume count threads error       { b(fsclex).abandonList("a thread", usedList) }
;

/* yacc keeps quiet for three tokens after an error. A keyword is proof enough of recovery. */
resume: /* empty */ { Errflag = 0 }
;

flag:
	NAME
|	error { b(fsclex).Expected("y or n"); $$ = ast.Name{} }
;

text:
	STRING
|	error { b(fsclex).Expected("text in double quotes"); $$ = ast.Name{} }
;

number:
	NUMBER
|	error { b(fsclex).Expected("a number"); $$ = ast.Name{} }
;

count:
	/* empty */ { $$ = ast.Name{} }
|	NUMBER
;

terminals:
	/* empty */
|	terminals terminal { b(fsclex).addTerminal($2) }
;

terminal:
	name
|	CHARACTER
|	STRING
;

threads:
	/* empty */
|	threads name                 { b(fsclex).addThread(ast.Name{}, $2) }
|	threads namespace SCOPE name { b(fsclex).addThread($2, $4) }
;

namespace:
	name
|	namespace SCOPE name { $$.Span = $1.Span.To($3.Span); $$.Text = $$.Span.Text() }
;

/* Only the words that open and close lists are reserved, so that a missing end is found at once. */
name:
	NAME
|	TRANSITIVE | MONOLITHIC | GRAMMAR_NAME | NAME_SPACE | THREAD_NAME | FILE_NAME | NO_OF_T | FSM_COMMENTS
;
