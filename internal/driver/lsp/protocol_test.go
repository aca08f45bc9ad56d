package lsp_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/weft-lr/weft/internal/driver/lsp"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
)

func framed(bodies ...string) (text string) {
	for _, body := range bodies {
		text += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return text
}

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}}}}`
	shutdown   = `{"jsonrpc":"2.0","id":"last","method":"shutdown"}`
	exit       = `{"jsonrpc":"2.0","method":"exit"}`
)

// A transcript takes what a server writes, also after its input has ended.
type transcript struct {
	sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(data []byte) (int, error) {
	t.Lock()
	defer t.Unlock()
	return t.text.Write(data)
}

// converse gives a server some bytes, and returns its answers as "id" or "id:error code", and its requests by method.
func converse(t *testing.T, input string) (string, error) {
	var out transcript
	err := lsp.Serve(strings.NewReader(input), &out, failOnWrite{t}, "test")
	out.Lock()
	defer out.Unlock()
	var answers []string
	for in := bufio.NewReader(&out.text); ; {
		var message struct {
			ID     json.RawMessage
			Method string
			Error  *jsonrpc2.Error
		}
		switch fault := (jsonrpc2.VSCodeObjectCodec{}).ReadObject(in, &message); {
		case errors.Is(fault, io.EOF):
			return strings.Join(answers, " "), err
		case fault != nil:
			t.Fatalf("the server's own message is malformed: %v", fault)
		case message.ID == nil:
		case message.Method != "":
			answers = append(answers, message.Method)
		case message.Error != nil:
			answers = append(answers, fmt.Sprintf("%s:%d", message.ID, message.Error.Code))
		default:
			answers = append(answers, string(message.ID))
		}
	}
}

func TestLifecycle(t *testing.T) {
	hover := `{"id":2,"method":"textDocument/hover"}`
	for _, c := range []struct {
		input, want string
		fails       bool
	}{
		{"", "", false},
		{framed(initialize, `{"method":"initialized"}`, `{"id":0,"result":null}`, shutdown, exit), `1 client/registerCapability "last"`, false},
		{framed(hover, initialize, initialize, shutdown, hover), `2:-32002 1 1:-32600 "last" 2:-32600`, false},
		{framed(initialize, exit), "1", true},
	} {
		if got, err := converse(t, c.input); got != c.want || (err != nil) != c.fails {
			t.Errorf("%q gives %s and %v, want %s", c.input, got, err, c.want)
		}
	}
}

var malformed = []struct{ input, want string }{
	{framed(`{"id":2,`), "null:-32700"},
	{framed(""), "null:-32700"},
	{framed("\xff\x00"), "null:-32700"},
	{framed(strings.Repeat("[", 100_000)), "null:-32700"},
	{framed(`null`, `7`, `[]`, `{}`, `[`+shutdown+`]`), "null:-32600 null:-32600 null:-32600 null:-32600 null:-32600"},
	{framed(`{"id":{},"method":"shutdown"}`, `{"id":2,"method":3}`, `{"METHOD":"exit"}`), "null:-32600 null:-32600 null:-32600"},
	{framed(`{"id":9,"result":1}`, `{"id":null,"error":{"code":1}}`, `{"method":"$/cancelRequest","params":[]}`), ""},
	{framed(`{"id":2,"method":"no/such"}`), "2:-32601"},
	{framed(`{"id":2,"method":"textDocument/hover","params":{"position":"here"}}`), "2:-32602"},
	{framed(`{"id":2,"method":"textDocument/rename","params":null}`), "2"},
	{framed(`{"method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///never/opened.y"},"contentChanges":[{}]}}`), ""},
	{framed(`{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"%","text":"\ud800 a"}}}`,
		`{"method":"textDocument/didChange","params":{"textDocument":{"uri":"%"},"contentChanges":[{"range":{"start":{"line":9},"end":{"line":-1,"character":-1}}}]}}`,
		`{"id":2,"method":"textDocument/completion","params":{"textDocument":{"uri":"%"},"position":{"line":2000000000,"character":-5}}}`), "2"},
	{"hello\n\n" + strings.Repeat("x", 10_000), ""},
	{"Content-Length: many\r\n\r\n{}", "null:-32700"},
	{"Content-Length: 99999999999\r\n\r\n{}", "null:-32700"},
	{"Content-Length: 2\r\n\r\n" + shutdown, "null:-32700"},
	{"content-length:30\nContent-Type: x\n\n" + `{"id":2,"method":"no/such"}   `, "2:-32601"},
}

func TestNoMessageEndsTheServer(t *testing.T) {
	for _, c := range malformed {
		got, err := converse(t, framed(initialize)+c.input+framed(shutdown, exit))
		if want := strings.Join(strings.Fields("1 "+c.want+` "last"`), " "); got != want || err != nil {
			t.Errorf("%.100q gives %s and %v, want %s", c.input, got, err, want)
		}
	}
}

// FuzzMessage holds that the server answers the request after any message.
func FuzzMessage(f *testing.F) {
	for _, c := range malformed {
		_, body, _ := strings.Cut(c.input, "\r\n\r\n")
		f.Add(body[:min(len(body), 200)])
	}
	f.Fuzz(func(t *testing.T, body string) {
		var message struct{ Method string }
		_ = json.Unmarshal([]byte(body), &message)
		if message.Method == "exit" || strings.Contains(body, "file") {
			t.Skip() // one asks for the end, and the other could name any file of this machine
		}
		if got, _ := converse(t, framed(initialize, body, shutdown)); !strings.Contains(got, `"last"`) {
			t.Errorf("the answers are %s", got)
		}
	})
}

// FuzzText puts any text in one file of a language, and asks all that can be asked at some place in it.
// The server must not panic, each range must lie in its file, and a renaming must replace only the name.
func FuzzText(f *testing.F) {
	saved := shapes()
	for name, text := range linkSet() {
		saved[name] = text
	}
	// Not the control file, whose text could name any file of this machine.
	names := []string{"main.y", "sum.y", "tokens.l", "alphabet.fsc", "fsc/top.fsc"}
	for i, name := range names {
		f.Add(uint8(i), saved[name], uint16(9))
		f.Add(uint8(i), saved[name][:len(saved[name])*2/3], uint16(40))
	}
	f.Add(uint8(0), danglingElse, uint16(60))
	f.Fuzz(func(t *testing.T, which uint8, text string, cursor uint16) {
		name := names[int(which)%len(names)]
		text = strings.ToValidUTF8(text, "?") // as JSON would make it
		e := start(t, saved)
		e.texts[name] = text
		e.open(name).diagnostics()
		before := strings.ToValidUTF8(text[:int(cursor)%(len(text)+1)], "")
		params := protocol.DocumentParams{TextDocument: protocol.TextDocument{URI: e.uri(name)}, Position: positionAt(before, len(before)), NewName: "Fresh"}
		for _, method := range []string{"hover", "completion", "documentSymbol", "documentHighlight", "foldingRange", "formatting"} {
			e.must(e.Call("textDocument/"+method, params, nil))
		}
		e.colours(name)
		e.places("definition", params)
		e.places("references", params)

		var old protocol.Range
		var edit protocol.WorkspaceEdit
		if e.Call("textDocument/prepareRename", params, &old) != nil || e.Call("textDocument/rename", params, &edit) != nil {
			return
		}
		for uri, edits := range edit.Changes {
			for _, edit := range edits {
				if got, want := e.textIn(e.nameOf(uri), edit.Range), e.textIn(name, old); got != want {
					t.Errorf("renaming %q replaces %q", want, got)
				}
			}
		}
	})
}
