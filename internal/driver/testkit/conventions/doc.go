// Package conventions has only tests. They hold the whole tree to its layout, and the diagnostics to their page.
package conventions
