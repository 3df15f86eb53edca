package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/suggest"
)

// emitFlag is --emit, which overrides the Platform's emit.
type emitFlag struct {
	side v1alpha1.Emit
}

func emitChoices() []string {
	return []string{string(v1alpha1.EmitAll), string(v1alpha1.EmitApps), string(v1alpha1.EmitAuthentik)}
}

func (f *emitFlag) String() string { return string(f.side) }
func (f *emitFlag) Type() string   { return "side" }

func (f *emitFlag) Set(value string) error {
	if !slices.Contains(emitChoices(), value) {
		return errors.New(suggest.Fix(value, emitChoices()))
	}
	f.side = v1alpha1.Emit(value)
	return nil
}

func (f *emitFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(f, "emit", "write only one side: all, apps or authentik (default: the Platform's emit)")
	completeFlag(cmd, "emit", emitChoices())
}

func completeFlag(cmd *cobra.Command, flag string, choices []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// needPaths is the argument rule of the commands that read manifests.
func needPaths(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("give at least one file or folder, or - for stdin, as in: %s apps/", cmd.CommandPath())
	}
	return nil
}
