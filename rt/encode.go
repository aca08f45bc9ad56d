package rt

// Tables are written into generated files as text, which is a third as long as a list of numbers and takes
// the compiler no time. Each number is stored as its difference from the one before, and a run of equal
// differences as a count. The digits are printable, and need no escape in a raw string.
const (
	firstLastDigit = '!' // the 31 characters from here end a number
	firstMoreDigit = '@' // the 32 from here are followed by more digits
	firstRepeat    = 'a' // the 30 from here repeat the last difference, 1 to 30 times

	lastDigits = firstMoreDigit - firstLastDigit
	moreDigits = 32
	maxRepeat  = 30
)

// Encode returns a table as text for [Decode].
func Encode(table []int32) string {
	var text []byte
	var last, step int32
	for i := 0; i < len(table); {
		run := 0
		for ; i < len(table) && run < maxRepeat && table[i]-last == step; i++ {
			last = table[i]
			run++
		}
		if run > 0 {
			text = append(text, byte(firstRepeat+run-1))
			continue
		}
		last, step = table[i], table[i]-last
		n := uint32(step<<1 ^ step>>31)
		for ; n >= lastDigits; n /= moreDigits {
			text = append(text, byte(firstMoreDigit+n%moreDigits))
		}
		text = append(text, byte(firstLastDigit+n))
		i++
	}
	return string(text)
}

// Decode returns the table that [Encode] wrote. Line ends in the text are passed over.
func Decode(text string) []int32 {
	table := make([]int32, 0, decodedLength(text))
	var last, step int32
	n, scale := uint32(0), uint32(1)
	for _, c := range []byte(text) {
		switch {
		case c >= firstRepeat:
			for ; c >= firstRepeat; c-- { // no range over a number: a lexer from weft lex needs only go 1.21
				last += step
				table = append(table, last)
			}
		case c >= firstMoreDigit:
			n, scale = n+uint32(c-firstMoreDigit)*scale, scale*moreDigits
		case c >= firstLastDigit:
			n += uint32(c-firstLastDigit) * scale
			step = int32(n>>1) ^ -int32(n&1)
			last += step
			table, n, scale = append(table, last), 0, 1
		}
	}
	return table
}

func decodedLength(text string) (length int) {
	for _, c := range []byte(text) {
		if c >= firstRepeat {
			length += int(c-firstRepeat) + 1
		} else if firstLastDigit <= c && c < firstMoreDigit {
			length++
		}
	}
	return length
}
