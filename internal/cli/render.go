package cli

import (
	"bytes"

	"github.com/spf13/cobra"

	"krm-authentik.dev/krm-authentik/internal/pipeline"
	"krm-authentik.dev/krm-authentik/internal/yamldoc"
)

func newRenderCommand(p Process) *cobra.Command {
	var emit emitFlag
	cmd := &cobra.Command{
		Use:   "render PATH...",
		Short: "Print the manifests of the bundles",
		Long: `Render reads files, folders, or - for stdin, and prints what the bundles expand to. Other
objects pass through; the Platform, the bundles and local-config objects are left out.
After an error it prints no manifests.`,
		Example: `  krm-authentik render platform.yaml apps/
  kustomize build overlays/prod | krm-authentik render -
  krm-authentik render --emit authentik .`,
		Args: needPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			out := pipeline.Files(paths, p.Stdin, emit.side)
			if err := report(p, out.Problems); err != nil {
				return err
			}
			return printManifests(p, out.Manifests())
		},
	}
	emit.addTo(cmd)
	return cmd
}

// printManifests writes all or nothing, since a pruning apply would take a part for the whole.
func printManifests(p Process, manifests []pipeline.Entry) error {
	var all bytes.Buffer
	for i, entry := range manifests {
		text, err := yamldoc.Marshal(entry.Node())
		if err != nil {
			return err
		}
		if i > 0 {
			all.WriteString("---\n")
		}
		all.Write(text)
	}
	_, err := all.WriteTo(p.Stdout)
	return err
}
