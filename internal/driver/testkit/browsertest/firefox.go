package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"testing"
	"time"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// preferences ask for dark colours, keep Firefox off the network from its first moment, and spare it work that no test needs.
// Marionette turns off updates, telemetry and the like by itself.
const preferences = `
user_pref("marionette.port", 0);
user_pref("layout.css.prefers-color-scheme.content-override", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("dom.push.connection.enabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("browser.startup.page", 0);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("fission.autostart", false);
user_pref("places.history.enabled", false);
user_pref("ui.prefersReducedMotion", 1);
user_pref("ui.caretBlinkTime", 0);
user_pref("extensions.webextensions.remote", false);
`

// startFirefox starts Firefox with Marionette, its own server for WebDriver's commands, on loopback.
func startFirefox(t *testing.T) driver {
	program := testenv.Program(t, "firefox-esr")
	home := testenv.WriteFiles(t, map[string]string{"user.js": preferences})
	port := launch(t, home, `Listening on port (\d+)`, program, "--headless", "--marionette", "--no-remote", "--profile", home, "about:blank")
	connection, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		t.Fatal(err)
	}
	m := &marionette{connection, bufio.NewReader(connection)}
	if _, err := m.receive(); err != nil { // its greeting
		t.Fatal(err)
	}
	if _, err := m.send(command{marionette: "WebDriver:NewSession"}, object{"timeouts": object{"script": patience.Milliseconds()}}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := m.send(command{marionette: "Marionette:Quit"}, object{}); err != nil {
			t.Error(err)
		}
		_, _ = io.Copy(io.Discard, connection) // until Firefox hangs up
		_ = connection.Close()
	})
	return m.send
}

// In Marionette's protocol a message is its length, a colon and JSON.
// A command is [0, id, name, parameters], and its answer [1, id, error, result].
type marionette struct {
	connection net.Conn
	reader     *bufio.Reader
}

func (m *marionette) send(c command, parameters object) (json.RawMessage, error) {
	message, err := json.Marshal([]any{0, 0, c.marionette, parameters})
	if err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(m.connection, "%d:%s", len(message), message); err != nil {
		return nil, err
	}
	if message, err = m.receive(); err != nil {
		return nil, err
	}
	var failure *struct{ Error, Message string }
	var result struct{ Value json.RawMessage }
	if err := json.Unmarshal(message, &[]any{new(int), new(int), &failure, &result}); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, fmt.Errorf("%s: %s", failure.Error, failure.Message)
	}
	return result.Value, nil
}

func (m *marionette) receive() ([]byte, error) {
	if err := m.connection.SetDeadline(time.Now().Add(patience)); err != nil {
		return nil, err
	}
	var length int
	if _, err := fmt.Fscanf(m.reader, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(m.reader, message)
	return message, err
}
