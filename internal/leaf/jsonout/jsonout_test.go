package jsonout

import (
	"io"
	"os"
	"testing"
)

func Example() {
	out := New(os.Stdout)
	out.Object(func() {
		out.Key(`"<"`).Value([]int{1})
		out.Key("none").Array(func() {})
		out.Key("rows").Array(func() {
			out.Element().Compact([]int{1, 2})
			out.Element().InlineObject(func() {
				out.Key("a").Raw(Quote("&\n"))
				out.Key("b").InlineArray(func() {})
			})
		})
	})
	_ = out.Finish()
	// Output:
	// {
	//   "\"<\"": [
	//     1
	//   ],
	//   "none": [],
	//   "rows": [
	//     [1,2],
	//     {"a": "&\n", "b": []}
	//   ]
	// }
}

func TestTheFirstErrorIsKept(t *testing.T) {
	out := New(io.Discard)
	out.Array(func() {
		out.Element().Value(func() {})
		out.Element().Value(1)
	})
	if out.Finish() == nil {
		t.Error("a value that cannot be encoded gives no error")
	}
}
