package cli

import (
	"github.com/spf13/cobra"

	"krm-authentik.dev/krm-authentik/internal/pipeline"
)

func newValidateCommand(p Process) *cobra.Command {
	var emit emitFlag
	cmd := &cobra.Command{
		Use:   "validate PATH...",
		Short: "Report every problem of the bundles, and print nothing else",
		Long: `Validate runs every check that render runs, and prints only the diagnostics, on stderr.
It exits 1 if any is an error.`,
		Example: "  krm-authentik validate .",
		Args:    needPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			return report(p, pipeline.Files(paths, p.Stdin, emit.side).Problems)
		},
	}
	emit.addTo(cmd)
	return cmd
}
