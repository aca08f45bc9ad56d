package conventions_test

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range filesEndingIn(t, ".md") {
		for _, link := range linksOf(t, page) {
			file, anchor, _ := strings.Cut(link, "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link)
			} else if anchor != "" && !slices.Contains(anchorsOf(t, target), anchor) {
				t.Errorf("%s links to %s, which is no heading there", page, link)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	_, manual, _ := strings.Cut(testenv.ReadFile(t, root, "README.md"), "\n## Manual\n")
	for _, page := range filesEndingIn(t, ".md") {
		if strings.HasPrefix(page, "docs/") && !strings.Contains(manual, "]("+page+")") {
			t.Errorf("the manual's table in README.md lacks %s", page)
		}
	}
}

// proseOf returns a page without its fenced blocks.
func proseOf(t *testing.T, page string) string {
	return regexp.MustCompile("(?ms)^```.*?^```").ReplaceAllString(testenv.ReadFile(t, root, page), "")
}

// linksOf returns the targets of a page's links within the project.
func linksOf(t *testing.T, page string) []string {
	withoutCode := regexp.MustCompile("`[^`\n]*`").ReplaceAllString(proseOf(t, page), "")
	return captured(regexp.MustCompile(`\]\(([^):]+)\)`), withoutCode)
}

// anchorsOf returns the names that GitHub gives to a page's headings.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range captured(regexp.MustCompile(`(?m)^#+ (.*)$`), proseOf(t, page)) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
	}
	return anchors
}
