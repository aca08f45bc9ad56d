package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// startChromium starts Chromium through ChromeDriver, which speaks WebDriver over HTTP on loopback.
func startChromium(t *testing.T) driver {
	program, home := testenv.Program(t, "chromium"), t.TempDir()
	port := launch(t, home, `started successfully on port (\d+)`, testenv.Program(t, "chromedriver"), "--port=0")
	arguments := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--remote-debugging-pipe", "--hide-scrollbars",
		"--host-resolver-rules=MAP * ^NOTFOUND", // with the older ~NOTFOUND it still probes for a route to IPv6
		"--disable-ipc-flooding-protection",     // which drops changes of the address that come faster than a person's

		// These spare it processes that no test needs.
		"--process-per-site", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,RenderDocument",
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // without which it refuses to run as root
	}

	address := "http://127.0.0.1:" + port + "/session"
	value, err := request("POST", address, object{"capabilities": object{"alwaysMatch": object{
		"timeouts":           object{"script": patience.Milliseconds()},
		"goog:chromeOptions": object{"binary": program, "args": arguments},
	}}})
	var session struct{ SessionID string }
	if err == nil {
		err = json.Unmarshal(value, &session)
	}
	if err != nil {
		t.Fatal(err)
	}
	address += "/" + session.SessionID
	t.Cleanup(func() {
		if _, err := request("DELETE", address, nil); err != nil {
			t.Error(err)
		}
	})
	return func(c command, parameters object) (json.RawMessage, error) {
		return request(c.method, address+c.path, parameters)
	}
}

func request(method, address string, parameters object) (json.RawMessage, error) {
	var body bytes.Buffer
	if method == "POST" {
		if err := json.NewEncoder(&body).Encode(parameters); err != nil {
			return nil, err
		}
	}
	r, err := http.NewRequest(method, address, &body)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: patience}).Do(r)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%.1000s", answer.Value)
	}
	return answer.Value, nil
}
