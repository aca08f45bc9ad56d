package english

import "fmt"

func ExampleCount() {
	fmt.Println(Count(0, "state"), Count(1, "state"), Count(2, "state"))
	// Output: 0 states 1 state 2 states
}

func ExampleList() {
	for n := range 4 {
		fmt.Printf("%q\n", List([]string{"a", "b", "c"}[:n], "or"))
	}
	// Output:
	// ""
	// "a"
	// "a or b"
	// "a, b or c"
}

func ExampleAbridge() {
	words := []string{"a", "b", "c"}
	fmt.Println(Abridge(words, 1), Abridge(words, 3))
	// Output: [a (2 more)] [a b c]
}
