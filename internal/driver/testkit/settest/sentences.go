package settest

import (
	"math/rand/v2"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// Sentences returns count sentences for a set's first entry. Half are derived from the rules, which
// does not mean that the set accepts them, and the others have a token put in, taken out or replaced.
func Sentences(set *weave.Set, seed uint64, count int) [][]weave.Token {
	d := &deriver{Set: set, random: rand.New(rand.NewPCG(seed, 3))}
	for _, thread := range set.Threads {
		sentences := grammartest.NewSentences(set.Grammars[thread.Grammar].Grammar, d.random.Uint64())
		sentences.Start, d.sentences = thread.Symbol, append(d.sentences, sentences)
	}
	sentences := make([][]weave.Token, count)
	for i := range sentences {
		d.calls = 0
		sentences[i] = d.derive(nil, set.Entries()[0])
		if i%2 == 1 {
			sentences[i] = d.damage(sentences[i])
		}
	}
	return sentences
}

type deriver struct {
	*weave.Set
	random    *rand.Rand
	sentences []*grammartest.Sentences
	calls     int
}

// maxCalls cuts short a sentence of threads that never stop calling one another.
const maxCalls = 30

func (d *deriver) derive(sentence []weave.Token, id weave.ThreadID) []weave.Token {
	d.calls++
	if d.calls > maxCalls {
		return sentence
	}
	g := d.Grammars[d.Threads[id].Grammar]
	for _, s := range d.sentences[id].Next(d.random.IntN(7)) {
		switch g.Symbols[s].Kind {
		case lr.Thread:
			sentence = d.derive(sentence, g.ThreadOf[s])
		case lr.Any:
			sentence = append(sentence, d.token())
		case lr.Token:
			sentence = append(sentence, g.TokenOf[s])
		}
	}
	return sentence
}

func (d *deriver) token() weave.Token {
	return weave.Invalid + 1 + weave.Token(d.random.IntN(len(d.Tokens)-int(weave.Invalid)-1))
}

func (d *deriver) damage(sentence []weave.Token) []weave.Token {
	at := d.random.IntN(len(sentence) + 1)
	end := min(at+d.random.IntN(2), len(sentence))
	switch d.random.IntN(10) {
	case 0:
		return slices.Replace(sentence, at, end, weave.Invalid)
	case 1, 2, 3:
		return slices.Delete(sentence, at, min(at+1, len(sentence)))
	default:
		return slices.Replace(sentence, at, end, d.token())
	}
}
