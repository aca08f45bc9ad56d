// Package lsp is weft's language server.
//
// Messages are handled one at a time, in their order. Those that ask about names are answered at
// once, from an index of the syntax trees. Diagnostics take longer, so a checker makes them in the
// background, and drops its work on a text as soon as a newer one comes.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
)

// A server is one session with an editor.
type server struct {
	version string
	log     *log.Logger
	cache   *workspace.Cache

	documents  documents
	checker    *checker // nil until the session is initialized
	folders    []string // those that the editor has open
	abilities  abilities
	canWatch   bool // the editor will tell of changes on disk, if it is asked to
	isShutDown bool
	wasCut     atomic.Bool // the editor said exit without shutdown
}

// Serve talks to an editor until it says exit or its messages end. Faults of the server itself go to errorLog.
func Serve(in io.Reader, out, errorLog io.Writer, version string) error {
	s := &server{version: version, log: log.New(errorLog, "weft lsp: ", 0), cache: &workspace.Cache{}}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	conn := jsonrpc2.NewConn(ctx, protocol.NewStream(in, out), s, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	<-conn.DisconnectNotify()
	if s.wasCut.Load() {
		return errors.New("the editor said exit without shutdown")
	}
	return nil
}

// Handle acts on one message, and answers it if it is a request.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	answer := func(work func() (any, error)) {
		var result any
		err := errors.New("weft has a fault; its log has the details")
		guard(s.log, func() { result, err = work() })
		reply(ctx, conn, request, result, err)
	}
	answer(func() (any, error) {
		result, err := s.dispatch(ctx, conn, request)
		if later, ok := result.(awaited); ok {
			go answer(later)
			return nil, errAnsweredLater
		}
		return result, err
	})
}

// An awaited is a result that takes time, during which other messages are handled.
type awaited func() (any, error)

var errAnsweredLater = errors.New("answered later")

func reply(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request, result any, err error) {
	// If the editor cannot be written to, it is gone, and the end of its messages ends the session.
	switch fault, isCoded := errors.AsType[*jsonrpc2.Error](err); {
	case request.Notif || errors.Is(err, errAnsweredLater):
	case isCoded:
		_ = conn.ReplyWithError(ctx, request.ID, fault)
	case err != nil:
		_ = conn.ReplyWithError(ctx, request.ID, &jsonrpc2.Error{Code: protocol.CodeRequestFailed, Message: err.Error()})
	default:
		_ = conn.Reply(ctx, request.ID, result)
	}
}

// guard keeps a panic on one text from ending the session.
func guard(errorLog *log.Logger, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			errorLog.Printf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	work()
}

func (s *server) dispatch(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	switch method := request.Method; {
	case method == "exit":
		s.wasCut.Store(!s.isShutDown)
		return nil, conn.Close()
	case method == "initialize" && s.checker == nil:
		return handle(request, func(p protocol.InitializeParams) (any, error) { return s.initialize(ctx, conn, p), nil })
	case s.checker == nil:
		return nil, &jsonrpc2.Error{Code: protocol.CodeServerNotInitialized, Message: "initialize must come first"}
	case method == "initialize" || s.isShutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "it is too late for " + method}
	}
	switch request.Method {
	case "initialized":
		return nil, s.watchFiles(ctx, conn)
	case "shutdown":
		s.isShutDown = true
		return nil, nil
	case "workspace/didChangeWatchedFiles":
		return handle(request, s.didChangeOnDisk)
	case "workspace/didChangeWorkspaceFolders":
		return handle(request, func(p protocol.WorkspaceFoldersParams) (any, error) {
			s.changeFolders(p.Event.Added, p.Event.Removed)
			return nil, nil
		})
	case "workspace/symbol":
		return handle(request, s.workspaceSymbols)
	case "textDocument/didOpen":
		return handle(request, s.didOpen)
	case "textDocument/didChange":
		return handle(request, s.didChange)
	case "textDocument/didClose":
		return handle(request, s.didClose)
	case "textDocument/codeAction":
		return handle(request, s.codeAction)
	case "textDocument/definition":
		return handle(request, s.asking(ownFamily, (*query).definition))
	case "textDocument/references":
		return handle(request, s.asking(allKin, (*query).references))
	case "textDocument/prepareRename":
		return handle(request, s.asking(ownFamily, (*query).prepareRename))
	case "textDocument/rename":
		return handle(request, s.asking(allKin, (*query).rename))
	case "textDocument/hover":
		return handle(request, s.asking(ownFamily, (*query).hover))
	case "textDocument/completion":
		return handle(request, s.asking(ownFamily, (*query).completion))
	case "textDocument/documentSymbol":
		return handle(request, s.asking(ownFamily, (*query).outline))
	case "textDocument/documentHighlight":
		return handle(request, s.asking(ownFamily, (*query).highlights))
	case "textDocument/formatting":
		return handle(request, s.asking(ownFamily, (*query).format))
	case "textDocument/foldingRange":
		return handle(request, s.asking(ownFamily, (*query).folds))
	case "textDocument/semanticTokens/full":
		return handle(request, s.asking(ownFamily, (*query).semanticTokens))
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "weft has no method " + request.Method}
}

// handle calls a method with the parameters of a request.
func handle[Params any](request *jsonrpc2.Request, method func(Params) (any, error)) (any, error) {
	var params Params
	if request.Params != nil {
		if err := json.Unmarshal(*request.Params, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	return method(params)
}

// An object is JSON that is written once, and so needs no type of its own.
type object = map[string]any

func (s *server) initialize(ctx context.Context, conn *jsonrpc2.Conn, params protocol.InitializeParams) object {
	s.abilities = abilities(params.Capabilities)
	s.canWatch = params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	s.checker = startChecker(ctx, s.cache, s.log, func(p protocol.PublishDiagnosticsParams) {
		_ = conn.Notify(ctx, "textDocument/publishDiagnostics", p) // it fails only if the editor is gone
	})
	if params.WorkspaceFolders == nil && params.RootURI != "" {
		params.WorkspaceFolders = []protocol.WorkspaceFolder{{URI: params.RootURI}}
	}
	s.changeFolders(params.WorkspaceFolders, nil)
	return object{"serverInfo": object{"name": "weft", "version": s.version}, "capabilities": s.abilities.offers()}
}

func (s *server) changeFolders(added, removed []protocol.WorkspaceFolder) {
	s.folders = slices.DeleteFunc(slices.Clone(s.folders), func(path string) bool {
		return slices.ContainsFunc(removed, func(f protocol.WorkspaceFolder) bool { return s.documents.pathOf(f.URI, "") == path })
	})
	for _, folder := range added {
		s.folders = append(s.folders, s.documents.pathOf(folder.URI, ""))
	}
}

// watchFiles asks to be told of files that change while they are not open, as on a change of branch.
func (s *server) watchFiles(ctx context.Context, conn *jsonrpc2.Conn) error {
	if !s.canWatch {
		return nil
	}
	s.canWatch = false
	watchers := object{"watchers": []object{{"globPattern": "**/*.{y,l,fsc,go}"}}}
	registration := object{"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": watchers}
	_, err := conn.DispatchCall(ctx, "client/registerCapability", object{"registrations": []object{registration}})
	return err
}
