package authentik

import (
	"encoding/json"
	"fmt"
	"path"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
)

// BlueprintLabel marks the ConfigMaps that hold blueprints.
const BlueprintLabel = "krm-authentik.dev/blueprint"

const release = "2026.8"

// Server is one modelled Authentik.
type Server struct {
	model    *model
	instance int
}

// Install returns a fresh Authentik that has applied every blueprint among the objects.
func Install(t testing.TB, objects manifest.Objects) *Server {
	t.Helper()
	s := &Server{model: sharedModel(t)}
	s.mustCall(t, "install", args{"release": release}, &s.instance)
	s.mustCall(t, "add_stock", nil, nil)
	for _, configMap := range Blueprints(t, objects) {
		for key, text := range configMap.Data {
			var attempt struct{ Outcome, Reason string }
			file := path.Join(configMap.Name, key)
			s.mustCall(t, "discover", args{"path": file, "text": text, "env": nil, "files": nil, "force": false}, &attempt)
			if attempt.Outcome != "successful" {
				t.Fatalf("blueprint %s: %s: %s", file, attempt.Outcome, attempt.Reason)
			}
		}
	}
	return s
}

// Blueprints returns the ConfigMaps that are labelled as blueprints.
func Blueprints(t testing.TB, objects manifest.Objects) []*corev1.ConfigMap {
	t.Helper()
	var found []*corev1.ConfigMap
	for _, object := range objects.OfKind("ConfigMap") {
		if object.GetLabels()[BlueprintLabel] == "true" {
			found = append(found, manifest.As[corev1.ConfigMap](t, object))
		}
	}
	return found
}

// User is a person whom an administrator has added.
type User struct {
	Username   string            `json:"username"`
	Email      string            `json:"email,omitempty"`
	Groups     []string          `json:"groups,omitempty"`
	Attributes map[string]string `json:"attributes,omitempty"`
}

// AddUser adds a user, and those of their groups that no blueprint made.
func (s *Server) AddUser(t testing.TB, user User) {
	t.Helper()
	const groupModel = "authentik_core.group"
	groups := rows[struct{}](t, s, groupModel)
	for _, name := range user.Groups {
		if _, exists := groups[name]; !exists {
			s.mustCall(t, "add", args{"model": groupModel, "fields": args{"name": name}}, nil)
		}
	}
	s.mustCall(t, "add", args{"model": "authentik_core.user", "fields": user}, nil)
}

// verdict is what the policies and mappings make of one user on one host.
type verdict struct {
	Admitted bool
	Headers  map[string]string // basic auth and the custom headers
}

func (s *Server) judge(outpost, host, username string) (verdict, error) {
	var result struct {
		Value  verdict
		Faults []string
	}
	err := s.model.call(s.instance, "forward_auth", args{"outpost": outpost, "host": host, "username": username}, &result)
	if err == nil && len(result.Faults) > 0 {
		err = fmt.Errorf("an expression raised: %q", result.Faults)
	}
	return result.Value, err
}

// rows returns the objects of one model by name. References in them are names too.
func rows[Fields any](t testing.TB, s *Server, model string) map[string]Fields {
	t.Helper()
	var all []struct {
		Model, Name string
		Fields      json.RawMessage
	}
	s.mustCall(t, "objects", nil, &all)
	found := map[string]Fields{}
	for _, row := range all {
		if row.Model != model {
			continue
		}
		var fields Fields
		if err := json.Unmarshal(row.Fields, &fields); err != nil {
			t.Fatalf("%s %s: %v", model, row.Name, err)
		}
		found[row.Name] = fields
	}
	return found
}

func (s *Server) mustCall(t testing.TB, method string, arguments args, result any) {
	t.Helper()
	if err := s.model.call(s.instance, method, arguments, result); err != nil {
		t.Fatal(err)
	}
}
