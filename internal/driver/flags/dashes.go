package flags

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"
)

// WithLongFlags returns args with two dashes before each long flag. Go's own tools take one,
// and pflag would read -output=x as -o with the value "utput=x".
func WithLongFlags(flags *pflag.FlagSet, args []string) ([]string, error) {
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if !looksLikeFlag(args[i]) {
			continue
		}
		spelled, _, hasValue := strings.Cut(args[i], "=")
		name := strings.TrimLeft(spelled, "-")
		var flag *pflag.Flag
		switch {
		case len(name) == 1:
			flag = flags.ShorthandLookup(name)
		case flags.Lookup(name) != nil:
			flag = flags.Lookup(name)
			args[i] = "--" + strings.TrimLeft(args[i], "-")
		case hasValue && !strings.HasPrefix(spelled, "--"):
			return nil, fmt.Errorf("unknown flag: %s", spelled)
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasValue && i+1 < len(args) {
			i++
			if err := checkValue(spelled, args[i]); err != nil {
				return nil, err
			}
		}
	}
	return args, nil
}

// checkValue refuses the next flag as the value of one, so that "-o --check" writes no file called --check.
func checkValue(flag, value string) error {
	if looksLikeFlag(value) {
		return fmt.Errorf("%s needs a value, and %s is a flag", flag, value)
	}
	return nil
}

func looksLikeFlag(arg string) bool {
	name := strings.TrimLeft(arg, "-")
	return name != arg && name != "" && unicode.IsLetter(rune(name[0]))
}
