package lr_test

import (
	"slices"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

func TestWrittenItems(t *testing.T) {
	for rules, want := range map[string][]string{
		"s: A B":                     {"s: • A B", "s: A • B", "s: A B •"},
		"s: A? B":                    {"s: A? • B", "s: A? B •", "s: • A? B"},
		"s: A*[all] B":               {"s: A* • B", "s: A* B •", "s: • A* B"},
		"s: (A B | C)?":              {"s: (A B | C)? •", "s: • (A B | C)?", "s: (A • B | C)?"},
		"s: two C; %inline two: A B": {"s: • two C", "s: (A • B) C", "s: two • C", "s: two C •"},
	} {
		a := grammartest.Build(t, "%token A B C\n%%\n"+rules)
		var got []string
		for _, id := range a.RulesOf[a.Start()] {
			for dot := range int32(len(a.Rules[id].RHS) + 1) {
				if text := a.WrittenItem(lr.Item{Rule: id, Dot: dot}); !slices.Contains(got, text) {
					got = append(got, text)
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", rules, got, want)
		}
	}
}
