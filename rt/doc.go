// Package rt is the run time of weft's lexers and parsers. Generated code adds only data, the hot
// loops and typed views to it, and weft itself runs it on tables in memory, so the two cannot disagree.
//
// Its files are named after its parts: scanning, parsing, recovery by error rules, repair, and trees.
// It imports only the standard library, and what it exports is for generated code: the API that users
// see is package api.
package rt
