// Package webpage holds what weft's HTML pages share.
package webpage

import _ "embed" // for the script

// History is a script that defines keepPlaces, with which Back, Forward and reload return to the place that was left.
//
//go:embed history.js
var History string
