package yamldoc

import (
	"fmt"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// The limits of one run.
const (
	MaxBytes = 64 << 20
	MaxDepth = 200
	// MaxAliased bounds what aliases expand to, in values. Long text counts as one per 64 bytes.
	MaxAliased = 1_000_000
)

func tooDeep(line int) error {
	return &Error{line, fmt.Sprintf("nests deeper than the limit of %d levels, or holds an alias of itself; flatten it", MaxDepth)}
}

// CheckLimits walks the document as if its aliases were written out, and stops at the first limit.
func (r *Reader) CheckLimits(root *yaml.Node) error {
	var walk func(n, alias *yaml.Node, depth int) error
	walk = func(n, alias *yaml.Node, depth int) error {
		if n.Kind == yaml.AliasNode {
			if alias == nil {
				alias = n
			}
			n = n.Alias
		}
		if depth > MaxDepth {
			return tooDeep(n.Line)
		}
		if alias != nil {
			if r.aliased += 1 + len(n.Value)/64; r.aliased > MaxAliased {
				r.Exhausted = true
				return &Error{alias.Line, fmt.Sprintf("aliases expand to more than the limit of %d values; nest fewer of them", MaxAliased)}
			}
		}
		for _, child := range n.Content {
			if err := walk(child, alias, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return walk(root, nil, 1)
}
