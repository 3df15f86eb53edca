package yamldoc

import (
	"bytes"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// Marshal prints one document. Each gets an encoder of its own, since an encoder keeps every
// event that it has written.
func Marshal(n *yaml.Node) ([]byte, error) {
	yamlnode.Scalars(n, mend)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	if err := encoder.Encode(n); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	return bytes.Clone(out.Bytes()), nil // without the buffer's spare room
}

// mend restyles the scalars that the library would print with another meaning or look.
func mend(n *yaml.Node) {
	switch {
	case yamlnode.IsMerge(n):
		n.Tag = "" // else printed as !!merge <<
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		// Folded blocks gain line breaks, and blocks that start with white space get a wrong indentation.
		style := yaml.LiteralStyle
		if n.Value == "" || strings.ContainsAny(n.Value[:1], " \t\n") {
			style = yaml.DoubleQuotedStyle
		} else if n.Style&yaml.FoldedStyle != 0 && !strings.Contains(n.Value[:len(n.Value)-1], "\n") {
			style = yaml.FoldedStyle
		}
		n.Style = n.Style&yaml.TaggedStyle | style
	case n.Tag == yaml.NodeTagNull && n.Value == "":
		n.Value = "null" // inside { } the empty form is printed as '', which is text
	}
}
