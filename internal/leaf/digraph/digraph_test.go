package digraph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-lr/weft/internal/leaf/bitset"
)

func ExampleGraph_Cycles() {
	fmt.Println(Graph{{1}, {2, 3}, {3}, {1}, {4}}.Cycles())
	// Output: [[1 3] [4]]
}

const far = 1 << 20

// distances returns the length of the shortest path of at least one edge between any two nodes (Floyd and Warshall).
func distances(g Graph) [][]int {
	d := make([][]int, len(g))
	for i := range g {
		d[i] = slices.Repeat([]int{far}, len(g))
		for _, j := range g[i] {
			d[i][j] = 1
		}
	}
	for k := range g {
		for i := range g {
			for j := range g {
				d[i][j] = min(d[i][j], d[i][k]+d[k][j])
			}
		}
	}
	return d
}

func TestAgainstDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		g := make(Graph, random.IntN(25))
		sets := bitset.NewMatrix(len(g), len(g))
		for node := range g {
			sets.Row(node).Add(node)
			for range random.IntN(4) {
				g[node] = append(g[node], random.Int32N(int32(len(g))))
			}
		}
		d, back := distances(g), distances(g.Reverse())
		g.Close(sets)

		var lowest []int // of each component that has a cycle
		for i := range g {
			isLowest := d[i][i] < far
			for j := range g {
				if sets.Row(i).Has(j) != (i == j || d[i][j] < far) || d[i][j] != back[j][i] {
					t.Fatalf("%v: Close or Reverse is wrong from %d to %d", g, i, j)
				}
				isLowest = isLowest && (j >= i || d[i][j]+d[j][i] >= far)
			}
			if isLowest {
				lowest = append(lowest, i)
			}
		}
		if !slices.EqualFunc(g.Cycles(), lowest, func(cycle []int32, start int) bool {
			for i, node := range cycle {
				if !slices.Contains(g[node], cycle[(i+1)%len(cycle)]) {
					return false
				}
			}
			return int(cycle[0]) == start && len(cycle) == d[start][start]
		}) {
			t.Fatalf("%v: the cycles are %v, want the shortest from each of %v", g, g.Cycles(), lowest)
		}
	}
}

func TestReached(t *testing.T) {
	first, second := Graph{{1}, {0}, {}, {2}}, Graph{{}, {2}, {}, {}}
	if got := Reached([]int32{0}, first); !slices.Equal(got, []bool{true, true, false, false}) {
		t.Errorf("one graph reaches %v", got)
	}
	if got := Reached([]int32{0}, first, second); !slices.Equal(got, []bool{true, true, true, false}) {
		t.Errorf("both reach %v", got)
	}
}
