package main

import (
	"strings"
	"testing"
)

func TestSettings(t *testing.T) {
	const src = "# The server.\n\n# Its name.\nhost = a  # or b\n\n# Its port.\nport=80 # open\n"
	for arguments, want := range map[string]string{
		"host=c":          "# The server.\n\n# Its name.\nhost = c  # or b\n\n# Its port.\nport=80 # open\n",
		"host=":           "# The server.\n\n# Its port.\nport=80 # open\n",
		`user="me"`:       src + "\nuser = \"me\"\n",
		"port= user=":     "# The server.\n\n# Its name.\nhost = a  # or b\n",
		"host= port= a=1": "# The server.\na = 1\n",
		"host=a=b":        "",
		"host":            "",
	} {
		for _, end := range []string{"\n", "\r\n"} {
			var out strings.Builder
			err := run(strings.NewReader(strings.ReplaceAll(src, "\n", end)), &out, strings.Fields(arguments))
			if want := strings.ReplaceAll(want, "\n", end); out.String() != want || (err != nil) != (want == "") {
				t.Errorf("%s: got %q, %v; want %q", arguments, &out, err, want)
			}
		}
	}
}
