// Package lsptest is the editor's side of the Language Server Protocol, for tests and the benchmark.
package lsptest

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
)

// A Client talks to one server.
type Client struct {
	Offers Offers
	conn   *jsonrpc2.Conn

	mu     sync.Mutex
	news   *sync.Cond
	shown  map[string]protocol.PublishDiagnosticsParams // the latest, by URI
	isOver bool
}

// Offers are those of the server's capabilities that are needed to read its answers.
type Offers struct {
	SemanticTokensProvider struct{ Legend struct{ TokenTypes []string } }
}

type pipes struct {
	io.Reader
	io.WriteCloser
}

// Connect initializes a server.
func Connect(fromServer io.Reader, toServer io.WriteCloser, can protocol.Capabilities) (*Client, error) {
	c := &Client{shown: map[string]protocol.PublishDiagnosticsParams{}}
	c.news = sync.NewCond(&c.mu)
	// The library's own framing, which keeps the server's honest.
	stream := jsonrpc2.NewBufferedStream(pipes{fromServer, toServer}, jsonrpc2.VSCodeObjectCodec{})
	c.conn = jsonrpc2.NewConn(context.Background(), stream, c)
	go func() {
		<-c.conn.DisconnectNotify()
		c.change(func() { c.isOver = true })
	}()
	return c, errors.Join(c.Call("initialize", protocol.InitializeParams{Capabilities: can}, &struct{ Capabilities *Offers }{&c.Offers}), c.Notify("initialized", struct{}{}))
}

func (c *Client) change(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
	c.news.Broadcast()
}

// Handle keeps the diagnostics that the server sends.
func (c *Client) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	var params protocol.PublishDiagnosticsParams
	if request.Method == "textDocument/publishDiagnostics" && json.Unmarshal(*request.Params, &params) == nil {
		c.change(func() { c.shown[params.URI] = params })
	}
}

// Call makes a request, and decodes its result.
func (c *Client) Call(method string, params, result any) error {
	return c.conn.Call(context.Background(), method, params, result)
}

// Notify sends a notification.
func (c *Client) Notify(method string, params any) error {
	return c.conn.Notify(context.Background(), method, params)
}

// Open opens a text as version 1.
func (c *Client) Open(uri, text string) error {
	return c.Notify("textDocument/didOpen", protocol.DocumentParams{TextDocument: protocol.TextDocument{URI: uri, Version: 1, Text: text}})
}

// Change makes a new version of an open text.
func (c *Client) Change(uri string, version int, changes ...protocol.ContentChange) error {
	return c.Notify("textDocument/didChange", protocol.DocumentParams{TextDocument: protocol.TextDocument{URI: uri, Version: version}, ContentChanges: changes})
}

// Await returns the first diagnostics that are known for a version of an open text.
func (c *Client) Await(uri string, version int) ([]protocol.Diagnostic, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !c.isOver {
		if shown := c.shown[uri]; shown.Version != nil && *shown.Version == version {
			return shown.Diagnostics, nil
		}
		c.news.Wait()
	}
	return nil, jsonrpc2.ErrClosed
}

// Shown returns the diagnostics that an editor would now show in a file.
func (c *Client) Shown(uri string) []protocol.Diagnostic {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.shown[uri].Diagnostics
}

// Fixes returns the code actions on some lines. The server has then said all that it will of the file.
func (c *Client) Fixes(uri string, lines protocol.Range) (actions []protocol.CodeAction, err error) {
	err = c.Call("textDocument/codeAction", protocol.DocumentParams{TextDocument: protocol.TextDocument{URI: uri}, Range: lines}, &actions)
	return actions, err
}

// Close ends the session as an editor does.
func (c *Client) Close() error {
	err := errors.Join(c.Call("shutdown", nil, nil), c.Notify("exit", nil))
	_ = c.conn.Close() // the server may have been quicker
	return err
}

// URI returns that of an absolute path.
func URI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
