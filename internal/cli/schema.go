package cli

import (
	"io"

	"github.com/spf13/cobra"

	"krm-authentik.dev/krm-authentik/internal/schema"
)

func newSchemaCommand(p Process) *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of Platform and AppBundle, for editors",
		Long: `Schema prints one JSON Schema that takes both kinds, with descriptions, defaults and enums.
An editor with yaml-language-server uses it for a file that starts with this line:

  # yaml-language-server: $schema=./.krm-authentik.schema.json

Keep the file's name hidden, so that render passes over it, and write it again after an upgrade.`,
		Example: "  krm-authentik schema > .krm-authentik.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := io.WriteString(p.Stdout, schema.JSON)
			return err
		},
	}
}
