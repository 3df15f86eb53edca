package generators

import (
	"strconv"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/blueprint"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/problem"
)

var secretKind = kind{"v1", "Secret"}

// secretKey is one key of a Secret.
type secretKey struct {
	Name string `yaml:"name"`
	Key  string `yaml:"key"`
}

type secretBody struct {
	Type       string            `yaml:"type"`
	StringData map[string]string `yaml:"stringData,omitempty"`
}

// secretPurpose says which secret of a bundle is meant.
type secretPurpose struct {
	protocol, output, defaultKey string
}

// credential is a secret value that the worker and the app must both have.
type credential struct {
	v1alpha1.Secret
	// worker is where the worker reads it, in Authentik's namespace.
	worker secretKey
	// appKey is the key of the app's Secret that holds it alone, if there is one.
	appKey            string
	labels, appLabels map[string]string
	source            problem.Reporter
}

// sharedSecret adds what the backend needs on both sides, and returns how a blueprint reads the value.
func (a *app) sharedSecret(s v1alpha1.Secret, purpose secretPurpose, source problem.Reporter) *blueprint.Tag {
	c := credential{Secret: s, labels: a.labelsOf("authentik-" + purpose.protocol), source: source}
	c.appLabels = merged(c.labels, s.Labels)
	// The revision is in the name, so Authentik cannot record a new revision with the old value.
	c.worker = secretKey{a.named("-"+purpose.protocol+"-r"+strconv.Itoa(s.Revision), names.MaxSubdomain), purpose.defaultKey}
	for _, key := range sortedKeys(s.Data) {
		if s.Data[key].From == purpose.output && c.appKey == "" {
			c.appKey = key
		}
	}
	if !s.Disabled {
		a.secrets[purpose.output] = secretKey{s.Name, c.appKey}
	}
	switch a.platform.Secrets.Backend {
	case "generated":
		a.generatedCredential(&c)
	case "externalSecrets":
		a.externalCredential(c)
	case "existing":
		a.existingCredential(c)
	}
	return a.readSecret(workerKey{secretKey: c.worker}, purpose.protocol+"-secret", source)
}

// plainSecret is the Secret of a public client, which holds nothing secret and so needs no backend.
func (a *app) plainSecret(s v1alpha1.Secret, component string, source problem.Reporter) {
	if !s.Disabled {
		body := secretBody{"Opaque", a.plainData(s.Data, "")}
		a.inApp(secretKind, s.Name, manifest{labels: merged(a.labelsOf(component), s.Labels), body: body}, source)
	}
}

func (a *app) plainData(data map[string]v1alpha1.Value, except string) map[string]string {
	plain := map[string]string{}
	for key, value := range data {
		if key != except {
			plain[key] = a.plainText(value)
		}
	}
	return plain
}

// localSecret provides a secret that only the app's namespace needs.
func (a *app) localSecret(at secretKey, remote *v1alpha1.RemoteKey, annotations map[string]string, source problem.Reporter) {
	switch a.platform.Secrets.Backend {
	case "generated":
		a.inApp(secretKind, at.Name, manifest{annotations: merged(annotations, generatorAnnotations(at.Key)), body: secretBody{Type: "Opaque"}}, source)
	case "externalSecrets":
		a.externalSecret(v1alpha1.EmitApps, a.namespace, at.Name, remote, secretTemplate{
			Metadata: templateMetadata{Labels: a.labels}, Data: map[string]string{at.Key: fetchedValue},
		}, annotations, source)
	case "existing":
		a.mustExist(v1alpha1.EmitApps, a.namespace, at.Name, "the key "+at.Key, source)
	}
}
