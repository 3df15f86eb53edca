// Package blueprint turns typed entries into text that Authentik's YAML 1.1 reader takes as meant,
// and reads such text back.
package blueprint

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"

	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// Model names a kind of Authentik object.
type Model string

// The models that the blueprints write or look up.
const (
	Application       Model = "authentik_core.application"
	Group             Model = "authentik_core.group"
	User              Model = "authentik_core.user"
	Role              Model = "authentik_rbac.role"
	Flow              Model = "authentik_flows.flow"
	KeyPair           Model = "authentik_crypto.certificatekeypair"
	Policy            Model = "authentik_policies_expression.expressionpolicy"
	Binding           Model = "authentik_policies.policybinding"
	Outpost           Model = "authentik_outposts.outpost"
	ServiceConnection Model = "authentik_outposts.kubernetesserviceconnection"
	ProxyProvider     Model = "authentik_providers_proxy.proxyprovider"
	OAuth2Provider    Model = "authentik_providers_oauth2.oauth2provider"
	ScopeMapping      Model = "authentik_providers_oauth2.scopemapping"
	LDAPProvider      Model = "authentik_providers_ldap.ldapprovider"
	SAMLProvider      Model = "authentik_providers_saml.samlprovider"
	SAMLMapping       Model = "authentik_providers_saml.samlpropertymapping"
)

// State says what an entry does to its object. The zero State creates or updates it.
type State string

// The other states.
const (
	Created State = "created"
	Absent  State = "absent"
)

// Identifiers selects the object of an entry. Exactly the fields that are set are matched.
type Identifiers struct {
	Name     string `yaml:"name,omitempty"`
	Slug     string `yaml:"slug,omitempty"`
	Username string `yaml:"username,omitempty"`
	Managed  string `yaml:"managed,omitempty"`
	Target   *Tag   `yaml:"target,omitempty"`
	Order    *int   `yaml:"order,omitempty"`
}

// Permission grants a role something on the entry's object.
type Permission struct {
	Permission string `yaml:"permission"`
	Role       *Tag   `yaml:"role"`
}

// Entry is one step of a blueprint.
type Entry struct {
	Model       Model       `yaml:"model"`
	ID          string      `yaml:"id,omitempty"`
	State       State       `yaml:"state,omitempty"`
	Conditions  []*Tag      `yaml:"conditions,omitempty"`
	Identifiers Identifiers `yaml:"identifiers"`
	// Attrs is a struct with yaml tags.
	Attrs       any          `yaml:"attrs,omitempty"`
	Permissions []Permission `yaml:"permissions,omitempty"`
}

// Delete returns an entry that deletes the object if it exists. Set one of name, slug and username.
func Delete(model Model, id Identifiers) Entry {
	key := yamlnode.Of(id).Content
	if len(key) == 0 { // only from input that validation refuses
		return Entry{Model: model, State: Absent}
	}
	return Entry{Model: model, State: Absent, Identifiers: id, Conditions: []*Tag{Find(model, key[0].Value, key[1].Value)}}
}

// File is a blueprint that is being written. Authentik applies it as one transaction.
type File struct {
	entries []byte
}

// Add appends entries, which run in order.
func (f *File) Add(entries ...Entry) {
	for _, entry := range entries {
		f.entries = appendBlock(append(f.entries, "- "...), yamlnode.Of(entry), 2)
	}
}

// Size returns the length of the entries so far, in bytes.
func (f *File) Size() int { return len(f.entries) }

// Text returns the blueprint. It gains a label with a digest of its content, which the API
// returns, so that a reader can tell which version Authentik has seen.
func (f *File) Text(name string, labels map[string]string) string {
	type metadata struct {
		Name   string            `yaml:"name"`
		Labels map[string]string `yaml:"labels"`
	}
	type header struct {
		Version  int      `yaml:"version"`
		Metadata metadata `yaml:"metadata"`
	}
	digest := sha256.New()
	digest.Write(appendFlow(nil, yamlnode.Of(labels)))
	digest.Write(f.entries)
	all := map[string]string{names.DigestLabel: hex.EncodeToString(digest.Sum(nil)[:16])}
	maps.Copy(all, labels)
	head := appendBlock(nil, yamlnode.Of(header{1, metadata{name, all}}), 0)
	if len(f.entries) == 0 {
		return string(head) + "entries: []\n"
	}
	return string(head) + "entries:\n" + string(f.entries)
}
