package flux

import (
	"fmt"
	"html"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	rawhtml "github.com/yuin/goldmark/renderer/html"

	"krm-authentik.dev/krm-authentik/e2e/internal/product"
	"krm-authentik.dev/krm-authentik/internal/problem"
)

// The plan of any group name must be the plan of a harmless one, but for what stands in code.
func TestAnyTextComesBackUnchangedThroughMarkdown(t *testing.T) {
	base := fleet(t, "{}")
	dir := filepath.Join(render(t, base).root, "rendered")
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(rawhtml.WithUnsafe()))
	planOf := func(group, image string) string {
		input := strings.NewReplacer("guests", "guests, "+quoted(group), `"wiki:1"`, quoted(image+"\n"+image)).Replace(base)
		got := product.Run(t, input, "plan", "-", "--against", dir, "--format", "markdown")
		var page strings.Builder
		if err := markdown.Convert([]byte(got.Stdout), &page); err != nil || got.ExitCode != 0 {
			t.Fatalf("%q: %v\n%s", group, err, got.Stderr)
		}
		return page.String()
	}
	code := regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)
	want := code.ReplaceAllString(planOf("harmless", "harmless"), "CODE")
	for seed := range uint64(100) {
		dice := rand.New(rand.NewPCG(seed, 1))
		group := strings.TrimSpace(anyText(dice) + "x" + anyText(dice))
		page := planOf(group, anyText(dice))
		if got := code.ReplaceAllString(page, "CODE"); got != want {
			t.Errorf("%q changes the page:\n%s", group, page)
		}
		if finding := fmt.Sprintf("group <code>%s</code> gains access", problem.Printable(group)); !strings.Contains(html.UnescapeString(page), finding) {
			t.Errorf("want %s in:\n%s", finding, page)
		}
	}
}
