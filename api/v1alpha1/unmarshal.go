package v1alpha1

import (
	"errors"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/shape"
	"krm-authentik.dev/krm-authentik/internal/yamldoc"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// UnmarshalYAML decodes strictly: an unknown key or a wrong type is an error.
func (p *Platform) UnmarshalYAML(n *yaml.Node) error { return unmarshal(n, KindPlatform, p) }

// UnmarshalYAML decodes strictly: an unknown key or a wrong type is an error.
func (b *AppBundle) UnmarshalYAML(n *yaml.Node) error { return unmarshal(n, KindAppBundle, b) }

func unmarshal(n *yaml.Node, kind string, target any) error {
	if err := new(yamldoc.Reader).CheckLimits(n); err != nil {
		return err
	}
	if yamlnode.String(n, "apiVersion") != APIVersion || yamlnode.String(n, "kind") != kind {
		return errors.New("expected apiVersion " + APIVersion + " and kind " + kind)
	}
	var problems []Problem
	shape.Decode(n, target, problem.For(&problems, problem.Object{Kind: kind}))
	errs := make([]error, len(problems))
	for i, p := range problems {
		errs[i] = errors.New(p.Field + ": " + p.Message)
	}
	return errors.Join(errs...)
}
