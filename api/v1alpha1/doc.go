// Package v1alpha1 defines the two kinds, Platform and AppBundle, with their defaults and rules.
//
// Decode them with a YAML library that honours yaml.Unmarshaler of go.yaml.in/yaml/v3, or fill the
// structs directly. A zero field takes its default.
//
// The JSON Schema and the field reference are generated from these types and their comments.
package v1alpha1

import "krm-authentik.dev/krm-authentik/internal/problem"

// The group, version and kinds of the API.
const (
	Group         = "krm-authentik.dev"
	APIVersion    = Group + "/v1alpha1"
	KindPlatform  = "Platform"
	KindAppBundle = "AppBundle"
)

// Problem is one diagnostic: its Severity, the Object and Field it is about, and a Message with the fix.
type Problem = problem.Problem

// The severities of a Problem. Only an error fails a run.
const (
	SeverityError   = problem.Error
	SeverityWarning = problem.Warning
	SeverityInfo    = problem.Info
)

// None turns off a setting that would otherwise be inherited or have a default.
const None = "none"
