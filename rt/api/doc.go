// Package api is what users see of weft's run time. It is copied into every generated parser, under
// the user's prefix and with kinds.go replaced. As it stands, it serves languages that are only loaded.
package api
