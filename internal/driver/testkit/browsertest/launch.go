package browsertest

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
)

// launch starts a server that lives as long as the test, and returns the port that it announces.
func launch(t *testing.T, home, announcement, program string, arguments ...string) (port string) {
	t.Helper()
	output, input, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	server := exec.Command(program, arguments...)
	server.Env = append(os.Environ(), "HOME="+home)
	server.Stdout, server.Stderr = input, input
	err = server.Start()
	input.Close()
	if err != nil {
		t.Fatal(err)
	}

	// The pipe ends when the server's children have gone too. Only then can their folder be removed.
	ports, ended := make(chan string, 1), make(chan struct{})
	var said strings.Builder
	go func() {
		defer close(ended)
		pattern := regexp.MustCompile(announcement)
		for lines := bufio.NewScanner(output); lines.Scan(); said.WriteString(lines.Text() + "\n") {
			if match := pattern.FindStringSubmatch(lines.Text()); match != nil {
				ports <- match[1]
				break
			}
		}
		_, _ = io.Copy(io.Discard, output)
	}()
	t.Cleanup(func() {
		_ = server.Process.Kill() // it may have left by itself
		_ = server.Wait()
		_ = output.SetReadDeadline(time.Now().Add(patience))
		<-ended
		output.Close()
	})

	select {
	case port = <-ports:
	case <-ended:
		t.Fatalf("%s did not start:\n%s", program, &said)
	case <-time.After(patience):
		t.Fatalf("%s announced no port", program)
	}
	return port
}
