package settings

import "fmt"

// A parser state knows which threads it calls, and starts only those that the next token allows.
func ExampleTerminal_AppendThreads() {
	var called ThreadMap
	called.Add(Thread_TH_call)
	called.Add(Thread_TH_number)

	threads := make([]Thread, 0, ThreadCount)
	for _, token := range []Terminal{Terminal_T_name, Terminal_T_digits, Terminal_T_string} {
		fmt.Println(token, token.AppendThreads(threads, &called))
	}
	// Output:
	// T_name [TH_call]
	// T_digits [TH_number]
	// T_string []
}
