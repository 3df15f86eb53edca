package blueprint

import (
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// Tag is a value that Authentik works out while it applies the file. A nil *Tag is null.
type Tag struct {
	name  string
	value any
}

// YAMLNode implements yamlnode.Builder.
func (t Tag) YAMLNode() *yaml.Node {
	n := yamlnode.Of(t.value)
	n.Tag, n.Style = t.name, yaml.TaggedStyle
	return n
}

// KeyOf refers to the object of an earlier entry of the same file.
func KeyOf(id string) *Tag { return &Tag{"!KeyOf", id} }

// Find looks an object up. It gives null if there is none, so guard it where null is accepted.
func Find(model Model, field string, value any) *Tag {
	return &Tag{"!Find", []any{model, []any{field, value}}}
}

// FileContent reads a file of the worker.
func FileContent(path string) *Tag { return &Tag{"!File", path} }

// Env reads a variable of the worker.
func Env(name string) *Tag { return &Tag{"!Env", name} }

// OrFail gives the value, and fails the file if it is null or empty. It does so by referring to an
// entry that does not exist, whose id, missing-<what>, appears in Authentik's error.
func OrFail(value *Tag, what string) *Tag {
	return &Tag{"!If", []*Tag{value, value, KeyOf("missing-" + what)}}
}
