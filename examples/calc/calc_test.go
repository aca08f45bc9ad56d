package calc_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-lr/weft/examples/calc"
)

func Example() {
	vars := map[string]float64{}
	for _, line := range []string{"let r = 3", "2r^2", "(r + 1)(r - 1)", "1 / (r - 3)", "2 * * r"} {
		value, err := calc.Parse([]byte(line), vars)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(value)
	}
	// Output:
	// 3
	// 18
	// 8
	// 1:5: division by zero
	// 1:5: unexpected '*', expected '(', '-', NAME or NUMBER (in expr, called from calc at 1:1)
}

func ExampleParseError() {
	_, err := calc.Parse([]byte("(1 +\n 2 ="), nil)
	if e, ok := errors.AsType[*calc.ParseError](err); ok {
		fmt.Println(e.Line, e.Column, e.Found.Kind, e.Expected)
	}
	// Output: 2 4 '=' ['(' ')' '*' '+' '-' '/' '^' NAME NUMBER]
}

func TestValues(t *testing.T) {
	vars := map[string]float64{"x": 5, "π": 3, "letter": 1}
	for line, want := range map[string]float64{
		"1 + 2 * 3": 7,
		"8 - 2 - 1": 5,
		"2^3^2":     512,
		"-2^2":      -4,
		"2^-1":      0.5,
		"2x":        10,
		"2 π x^2":   150,
		"x -2":      3,
		"x(-2)":     -10,
		"1/2x":      2.5,
		"letter":    1,
	} {
		if got, err := calc.Parse([]byte(line), vars); got != want || err != nil {
			t.Errorf("%s = %v, %v; want %v", line, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for line, want := range map[string]string{
		"":         `1:1: unexpected end of input, expected '(', '-', "let", NAME or NUMBER`,
		"let 1":    `1:5: unexpected NUMBER "1", expected NAME`,
		"let let":  `1:5: unexpected "let", expected NAME`,
		"let €":    `1:5: unexpected "€", expected NAME`,
		"let \xff": `1:5: unexpected "\xff", expected NAME`,
		"1 + y":    `1:5: no number is called y`,
	} {
		if _, err := calc.Parse([]byte(line), nil); fmt.Sprint(err) != want {
			t.Errorf("%q: got %v, want %s", line, err, want)
		}
	}
}

func TestAnActionsErrorIsTheCause(t *testing.T) {
	if _, err := calc.Parse([]byte(strings.Repeat("9", 400)), nil); !errors.Is(err, strconv.ErrRange) {
		t.Errorf("got %v", err)
	}
}

func TestMaxDepth(t *testing.T) {
	nested := []byte(strings.Repeat("(", 100) + "1" + strings.Repeat(")", 100))
	for depth, want := range map[int]error{1: calc.ErrTooDeep, 99: calc.ErrTooDeep, 102: nil, 0: nil} {
		if _, err := calc.ParseWith(nested, calc.ParseOptions{MaxDepth: depth}, nil); !errors.Is(err, want) {
			t.Errorf("MaxDepth %d: got %v, want %v", depth, err, want)
		}
	}
}
