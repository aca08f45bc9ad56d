package repairtest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/rt/api"
)

// A Repaired is a source that a language rejects, and what its repair has made of it.
type Repaired struct {
	language *api.Language
	src      string
	Tree     *api.Tree
	Errors   api.ParseErrors
}

// Repair parses a source. It returns nil if that is valid.
func Repair(l *api.Language, src []byte) *Repaired {
	tree, err := l.Parse(src)
	if list, ok := errors.AsType[api.ParseErrors](err); ok {
		return &Repaired{l, string(src), tree, list}
	}
	return nil
}

// Check returns the rules of repair that have been broken. Words are the texts of some tokens of the language.
func (r *Repaired) Check(words []string) error {
	return errors.Join(r.keepsText(words), r.isTrue(), r.marksWhatIsInvented(), r.isWhole())
}

func (r *Repaired) parses(src string) bool {
	_, err := r.language.ParseWith([]byte(src), api.ParseOptions{FailFast: true})
	return err == nil
}

// isValue reports whether a token is a name or a literal, whose kind does not show its text.
func isValue(token api.Token) bool {
	return !strings.ContainsAny(string(token.Kind), `"' `) && !strings.EqualFold(string(token.Kind), token.Text) && strings.TrimSpace(token.Text) != ""
}

// keepsText requires that no name or literal is dropped, but for a misspelt keyword, if one word at the error would mend the text.
func (r *Repaired) keepsText(words []string) error {
	first := r.Errors[0]
	if len(r.Errors) > 1 || first.IsSure || !slices.ContainsFunc(Dropped(r.Tree), isValue) {
		return nil
	}
	for _, word := range words {
		if at := first.Found.Span.Start; r.parses(r.src[:at] + " " + word + " " + r.src[at:]) {
			return fmt.Errorf("%v is dropped, though %q would do", Dropped(r.Tree), word)
		}
	}
	return nil
}

var (
	openBracket = regexp.MustCompile(`the ['"](\S+)['"] at (\d+):(\d+) is not closed`)
	atToken     = regexp.MustCompile(`^unexpected (?:\w+ )?("(?:[^"\\]|\\.)*"|'[^']+')`)
	listed      = regexp.MustCompile(`^unexpected .*, expected (.*?)(; the .*)?$`)
)

// isTrue holds each message to the source, and the first error to that of a parse without repair.
func (r *Repaired) isTrue() error {
	_, err := r.language.ParseWith([]byte(r.src), api.ParseOptions{FailFast: true})
	plain, _ := errors.AsType[*api.ParseError](err)
	if plain == nil {
		return errors.New("it is valid without repair")
	}
	if first := r.Errors[0]; first.Found.Span.Start != plain.Found.Span.Start || !slices.Equal(first.Expected, plain.Expected) {
		return fmt.Errorf("the first error has %v for %v, but without repair %+v", first.Found, first.Expected, *plain)
	}
	for _, e := range r.Errors {
		if line, column := e.Span.Position([]byte(r.src)); line != e.Line || column != e.Column {
			return fmt.Errorf("%w: it is at %d:%d", e, line, column)
		}
		if m := openBracket.FindStringSubmatch(e.Message); m != nil {
			line, _ := strconv.Atoi(m[2])
			column, _ := strconv.Atoi(m[3])
			if !strings.HasPrefix(r.src[r.Tree.Offset(line, column, api.ByteColumns):], m[1]) {
				return fmt.Errorf("%w: there is no such bracket", e)
			}
		}
		if m := atToken.FindStringSubmatch(e.Message); m != nil && !strings.HasSuffix(e.Message, "; remove it") { // that is of a list's last separator
			if text, err := strconv.Unquote(m[1]); err == nil && (e.Span.Start != e.Found.Span.Start || !strings.HasPrefix(r.src[e.Span.Start:], text)) {
				return fmt.Errorf("%w: it has found %v", e, e.Found)
			}
		}
		others := slices.DeleteFunc(slices.Clone(e.Expected), func(name string) bool { return name == string(e.Found.Kind) })
		if m := listed.FindStringSubmatch(e.Message); m != nil && len(regexp.MustCompile(`, | or `).Split(m[1], -1)) != len(others) {
			return fmt.Errorf("%w: it expected %v", e, e.Expected)
		}
		if strings.Contains(e.Message, " at the end of the line") && !r.endsLine(e.Span.Start) {
			return fmt.Errorf("%w: no line ends there", e)
		}
		if strings.HasPrefix(e.Message, "missing") && strings.Contains(e.Message, "something like") {
			return fmt.Errorf("%w: a guess is not worded as one", e)
		}
	}
	return nil
}

// endsLine reports whether an offset comes after some text of its line, and before no token of it.
func (r *Repaired) endsLine(offset int) bool {
	for token := range r.Tree.Root().Tokens() {
		if token.Span.Start >= offset && strings.TrimSpace(token.Text) != "" {
			return offset > 0 && r.src[offset-1] != '\n' && strings.ContainsAny(r.src[offset:token.Span.Start], "\r\n")
		}
	}
	return true
}

// marksWhatIsInvented requires that the edits give a valid text, whose tokens are those of the tree but for the ones that are marked.
func (r *Repaired) marksWhatIsInvented() error {
	var edits []api.TextEdit
	isSure := true
	for _, e := range r.Errors {
		edits, isSure = append(edits, e.Edits...), isSure && e.IsSure
	}
	mended, err := r.Tree.Replace(edits...)
	if err != nil {
		return err
	}
	tree, err := r.language.ParseWith(mended, api.ParseOptions{FailFast: true})
	if err != nil {
		return fmt.Errorf("the edits give %.2000q: %w", mended, err)
	}
	dropped, want := Dropped(r.Tree), slices.Collect(tree.Root().Tokens())
	for token := range r.Tree.Root().Tokens() {
		switch {
		case len(dropped) > 0 && token == dropped[0]:
			dropped = dropped[1:]
			continue
		case len(want) == 0 || token.Kind != want[0].Kind || token.Text != want[0].Text && !token.IsMissing():
			return fmt.Errorf("%v is not marked, and the text %.2000q does not have it", token, mended)
		case isSure && token.IsMissing() && isValue(want[0]) && !strings.ContainsAny(want[0].Text, "\"'`"):
			return fmt.Errorf("a sure edit invents %v", want[0])
		}
		want = want[1:]
	}
	return nil
}

// isWhole requires a tree of the language, in which each byte lies in one token or comment, or is space.
func (r *Repaired) isWhole() error {
	if root := r.Tree.Root(); root.Kind() == api.KindError || root.Text() != r.src {
		return errors.New("the tree is not whole")
	}
	var text strings.Builder
	for token := range r.Tree.Root().Leaves() {
		text.WriteString(token.Text)
	}
	solid := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", "\f", "", "\v", "", "\\", "", "\uFEFF", "")
	if solid.Replace(text.String()) != solid.Replace(r.src) {
		return fmt.Errorf("the tree has the text %.2000q", text.String())
	}
	return nil
}
