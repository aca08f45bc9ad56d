package protocol

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/weft-lr/weft/diag"
)

// MaxMessage is the size of the largest message, in bytes: that of the largest file.
const MaxMessage = diag.MaxFileSize

// maxHeader is how much of the end of a line is kept in the search for a header.
const maxHeader = 256

// A Stream is a [jsonrpc2.ObjectStream] that outlives malformed messages, where the library's own
// would end the connection. It answers each with an error, and goes on at the next Content-Length.
type Stream struct {
	in *bufio.Reader

	writing sync.Mutex
	out     io.Writer
}

// NewStream returns a stream of messages over in and out. It closes neither.
func NewStream(in io.Reader, out io.Writer) *Stream {
	return &Stream{in: bufio.NewReader(in), out: out}
}

// ReadObject decodes the next sound message into v. It fails only if the input does.
func (s *Stream) ReadObject(v any) error {
	for {
		size, err := s.readHeader()
		if err != nil {
			return err
		}
		var body bytes.Buffer // grows with what arrives, not with what the header promises
		if _, err := io.CopyN(&body, s.in, size); err != nil {
			return err
		}
		fault := decode(body.Bytes(), v)
		if fault == nil {
			return nil
		}
		if err := s.refuse(fault); err != nil {
			return err
		}
	}
}

func decode(body []byte, v any) *jsonrpc2.Error {
	if !json.Valid(body) {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "the message is not JSON"}
	}
	// The library would keep a part of a faulty message in v, so the envelope is tried apart.
	var envelope struct {
		ID     *jsonrpc2.ID
		Method string
		Error  *jsonrpc2.Error
	}
	err := json.Unmarshal(body, &envelope)
	if err == nil {
		err = json.Unmarshal(body, v)
	}
	if err != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the message is no request, notification or response"}
	}
	return nil
}

// readHeader reads up to the empty line after a Content-Length, and returns that length.
func (s *Stream) readHeader() (size int64, err error) {
	const unknown = -1
	for size = unknown; ; {
		line, err := s.readLine()
		if err != nil {
			return 0, err
		}
		if line == "" && size != unknown {
			return size, nil
		}
		// After a wrong length, the next header comes in the middle of a line.
		_, number, found := strings.Cut(strings.ToLower(line), "content-length:")
		if !found {
			continue
		}
		size, err = strconv.ParseInt(strings.TrimSpace(number), 10, 64)
		if err != nil || size < 0 || size > MaxMessage {
			size = unknown
			fault := &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: fmt.Sprintf("Content-Length must be a number up to %d", MaxMessage)}
			if err := s.refuse(fault); err != nil {
				return 0, err
			}
		}
	}
}

// readLine returns the end of the next line, without blanks around it.
func (s *Stream) readLine() (string, error) {
	var line []byte
	for {
		part, err := s.in.ReadSlice('\n')
		line = append(line, part...)
		line = line[max(0, len(line)-maxHeader):]
		if !errors.Is(err, bufio.ErrBufferFull) {
			return string(bytes.TrimSpace(line)), err
		}
	}
}

// refuse answers a message whose id is not known.
func (s *Stream) refuse(fault *jsonrpc2.Error) error {
	return s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": fault})
}

// WriteObject sends v as one message.
func (s *Stream) WriteObject(v any) error {
	var message bytes.Buffer
	if err := (jsonrpc2.VSCodeObjectCodec{}).WriteObject(&message, v); err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := message.WriteTo(s.out)
	return err
}

// Close does nothing.
func (s *Stream) Close() error { return nil }
