package cli

import (
	"errors"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestOnATerminalItPrintsHelpInsteadOfWaiting(t *testing.T) {
	controller, terminal, err := pty.Open()
	if errors.Is(err, pty.ErrUnsupported) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = errors.Join(terminal.Close(), controller.Close()) })
	var out strings.Builder
	if code := Run(Process{Stdin: terminal, Stdout: &out, Stderr: &out}); code != 0 {
		t.Errorf("exit code %d", code)
	}
	wantText(t, out.String(), "Usage:", "render")
}

func TestHelpServesKptFnDocAndItsExampleRenders(t *testing.T) {
	got := runWith(listOf(""), "--help")
	_, example, _ := strings.Cut(got.stdout, "\n\n  apiVersion")
	example, _, _ = strings.Cut(example, "\n\n")
	if got.code != 0 {
		t.Fatalf("%+v", got)
	}
	wantText(t, mustRender(t, "apiVersion"+strings.ReplaceAll(example, "\n  ", "\n")), "name: sonarr-gatekeeper")
}

func TestVersionTellsTheBuild(t *testing.T) {
	var out strings.Builder
	Run(Process{Args: []string{"version"}, Stdout: &out, Version: "v1.2.3"})
	wantText(t, out.String(), "krm-authentik v1.2.3 (go1.", "for Authentik 2024.10 to 2026.8")
}

func TestCompletionOffersCommandsAndSides(t *testing.T) {
	wantText(t, runWith("", "completion", "bash").stdout, "__start_krm-authentik")
	wantText(t, runWith("", "__complete", "render", "--emit", "").stdout, "all\napps\nauthentik\n")
}

func TestAMistakeOnTheCommandLineSaysTheFix(t *testing.T) {
	for fix, args := range map[string][]string{
		"Did you mean this?\n\trender":             {"rendr", "."},
		"did you mean apps?":                       {"render", "--emit", "app", "."},
		"give at least one file or folder":         {"validate"},
		"see krm-authentik render --help":          {"render", "--force", "."},
		"no-such-file.yaml: error: cannot be read": {"render", "no-such-file.yaml"},
	} {
		got := runWith("", args...)
		if got.code != 1 || got.stdout != "" {
			t.Errorf("%v: %+v", args, got)
		}
		wantText(t, got.stderr, fix)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWrittenFailsTheRun(t *testing.T) {
	for stdin, args := range map[string][]string{listOf(inlinePlatform, inlineBundle): nil, inlinePlatform + "\n---\n" + inlineBundle: {"render", "-"}} {
		var stderr strings.Builder
		if code := Run(Process{Args: args, Stdin: strings.NewReader(stdin), Stdout: fullDisk{}, Stderr: &stderr}); code != 1 {
			t.Errorf("%v: exit code %d", args, code)
		}
		wantText(t, stderr.String(), "no space left")
	}
}
