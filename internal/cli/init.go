package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"krm-authentik.dev/krm-authentik/internal/scaffold"
)

func newInitCommand(p Process) *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a Platform, a bundle and a kustomization to start from",
		Long: `Init writes a Platform, a bundle, a kustomization and the schema for editors into DIR, or into
the current folder. It overwrites nothing: if one of the files exists, it writes none.`,
		Example: `  krm-authentik init apps
  krm-authentik render apps`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := "."
			if len(args) == 1 {
				dir = filepath.Clean(args[0])
			}
			paths, err := scaffold.Write(dir)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(p.Stdout, `Wrote
  %s

Set your Authentik's address and release in the Platform, and your app in the bundle. Then print
the manifests with either of:
  krm-authentik render %[2]s
  kustomize build --enable-alpha-plugins --enable-exec %[2]s
`, strings.Join(paths, "\n  "), shellWord(dir))
			return err
		},
	}
}

// shellWord writes a path so that it can be pasted as one argument.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if strings.ContainsFunc(path, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != filepath.Separator && !strings.ContainsRune("./-_:", r)
	}) {
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return path
}
