package main

import "runtime/debug"

// release is set by the linker, in the archives that make dist builds.
var release string

// version returns the release, or else what the go command recorded of the source.
func version() string {
	if release != "" {
		return release
	}
	// The version under which a module was replaced says nothing of its replacement.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Replace == nil && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
