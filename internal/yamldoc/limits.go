package yamldoc

import (
	"bytes"
	"fmt"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// The limits of one run.
const (
	MaxBytes = 64 << 20
	// MaxSeparators bounds the line breaks, commas and brackets, and so the parser's memory.
	MaxSeparators = 2_000_000
	MaxDepth      = 200
	// MaxAliased bounds what aliases expand to, in values. Long text counts as one per 64 bytes.
	MaxAliased = 1_000_000
)

// checkSize applies the limits that need no parsing.
func (r *Reader) checkSize(data []byte) error {
	const fix = "pass only the manifests, or split the render"
	if r.bytes += len(data); r.bytes > MaxBytes {
		r.Exhausted = true
		return &Error{Message: fmt.Sprintf("the input is larger than the limit of %d MiB; %s", MaxBytes>>20, fix)}
	}
	lines := max(bytes.Count(data, []byte("\n")), bytes.Count(data, []byte("\r")))
	r.separators += lines + bytes.Count(data, []byte(",")) + bytes.Count(data, []byte("[")) + bytes.Count(data, []byte("{"))
	if r.separators > MaxSeparators {
		r.Exhausted = true
		return &Error{Message: fmt.Sprintf("the input has more than the limit of %d lines, commas and brackets; %s", MaxSeparators, fix)}
	}
	return nil
}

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
