package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"krm-authentik.dev/krm-authentik/internal/testenv"
)

func TestInitWritesAFolderThatRendersWithoutAWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	got := runWith("", "init", "my apps")
	if got.code != 0 || !strings.Contains(got.stdout, "krm-authentik render 'my apps'\n") {
		t.Fatalf("init gave %+v", got)
	}
	rendered := runWith("", "render", "my apps")
	if rendered.code != 0 || !strings.Contains(rendered.stdout, "name: whoami-gatekeeper") ||
		strings.Contains(rendered.stderr, "warning") || strings.Contains(rendered.stderr, "skipped") {
		t.Errorf("render gave %+v", rendered)
	}
	if again := runWith("", "init", "my apps"); again.code != 1 || again.stdout != "" || !strings.Contains(again.stderr, "nothing was written") {
		t.Errorf("a second init gave %+v", again)
	}
}

func TestInitPointsEditorsAtWhatSchemaPrints(t *testing.T) {
	t.Chdir(t.TempDir())
	runWith("", "init")
	for _, name := range []string{"platform.yaml", "whoami.yaml"} {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		first, _, _ := strings.Cut(string(text), "\n")
		saved, err := os.ReadFile(strings.TrimSpace(strings.TrimPrefix(first, "# yaml-language-server: $schema=")))
		if printed := runWith("", "schema"); err != nil || printed != (outcome{stdout: string(saved)}) {
			t.Errorf("%s starts with %q, which does not name the schema: %v", name, first, err)
		}
	}
}

func TestInitWritesAFolderThatKustomizeBuilds(t *testing.T) {
	kustomize, bin, dir := testenv.Tool(t, "kustomize"), t.TempDir(), t.TempDir()
	build := exec.Command("go", "build", "-o", bin, filepath.Join(testenv.Root(t), "cmd", "krm-authentik"))
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	runWith("", "init", dir)

	built, err := exec.Command(kustomize, "build", "--enable-alpha-plugins", "--enable-exec", dir).Output()
	if err != nil {
		t.Fatal(err)
	}
	got, want := strings.Count(string(built), "\nkind: "), strings.Count(runWith("", "render", dir).stdout, "\nkind: ")
	if got != want || !strings.Contains(string(built), "name: whoami-gatekeeper") || strings.Contains(string(built), "kind: AppBundle") {
		t.Errorf("kustomize built %d objects, and render %d:\n%s", got, want, built)
	}
}
