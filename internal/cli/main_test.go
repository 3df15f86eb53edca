package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets a runner start this test binary as the program, through a link named after it.
func TestMain(m *testing.M) {
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "krm-authentik" {
		os.Exit(Run(Process{Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv}))
	}
	os.Exit(m.Run())
}

// putProgramOnPath makes krm-authentik a command, for the rest of the test.
func putProgramOnPath(t *testing.T) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	if err := os.Symlink(self, filepath.Join(bin, "krm-authentik"+filepath.Ext(strings.TrimSuffix(self, ".test")))); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
}
