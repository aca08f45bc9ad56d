package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
)

// pollInterval is how often the disk is looked at. Many editors do not tell of changes there, and none of those outside its folders.
const pollInterval = 500 * time.Millisecond

// A disk holds how the files of some folders were last seen: by folder, and then by path.
type disk map[string]map[string]workspace.Stamp

func stampsIn(folder string) map[string]workspace.Stamp {
	stamps := map[string]workspace.Stamp{}
	entries, _ := os.ReadDir(folder) // one that is gone has no files
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); workspace.IsOurs(path) || filepath.Ext(path) == ".go" {
			stamps[path] = workspace.StampOf(path)
		}
	}
	return stamps
}

// watching returns the disk for the folders of some families.
func (d disk) watching(families map[string]*workspace.Family) disk {
	next := disk{}
	for _, family := range families {
		for _, path := range family.Paths {
			folder := filepath.Dir(path)
			if next[folder] == nil {
				next[folder] = d[folder]
			}
			if next[folder] == nil {
				next[folder] = stampsIn(folder)
			}
		}
	}
	return next
}

// changes returns the files that were made, changed or deleted since the last call.
func (d disk) changes() (paths []string) {
	for folder, before := range d {
		d[folder] = stampsIn(folder)
		for _, stamps := range []map[string]workspace.Stamp{before, d[folder]} {
			for path := range stamps {
				if before[path] != d[folder][path] && !slices.Contains(paths, path) {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}
