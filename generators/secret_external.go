package generators

import (
	"strconv"
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/problem"
)

// fetchedValue is how an ExternalSecret's template refers to the one value that it fetches.
const fetchedValue = "{{ .value }}"

type (
	externalSecretSpec struct {
		RefreshInterval string                `yaml:"refreshInterval"`
		SecretStoreRef  *v1alpha1.SecretStore `yaml:"secretStoreRef"`
		Target          externalTarget        `yaml:"target"`
		Data            []externalData        `yaml:"data"`
	}
	externalTarget struct {
		Name     string         `yaml:"name"`
		Template secretTemplate `yaml:"template"`
	}
	secretTemplate struct {
		EngineVersion string            `yaml:"engineVersion"`
		Metadata      templateMetadata  `yaml:"metadata"`
		Data          map[string]string `yaml:"data"`
	}
	templateMetadata struct {
		Labels      map[string]string `yaml:"labels"`
		Annotations map[string]string `yaml:"annotations,omitempty"`
	}
	externalData struct {
		SecretKey string              `yaml:"secretKey"`
		RemoteRef *v1alpha1.RemoteKey `yaml:"remoteRef"`
	}
)

// externalCredential reads one remote key from both sides.
func (a *app) externalCredential(c credential) {
	a.externalSecret(v1alpha1.EmitAuthentik, a.authentik.Namespace, c.worker.Name, c.RemoteKey, secretTemplate{
		Metadata: templateMetadata{merged(c.labels, a.sidecarLabel()), a.sidecarFolder(secretFolder(c.worker.Name))},
		Data:     map[string]string{c.worker.Key: fetchedValue},
	}, nil, c.source)
	if c.Disabled {
		return
	}
	template := secretTemplate{Metadata: templateMetadata{Labels: c.appLabels}, Data: map[string]string{}}
	for key, value := range c.Data {
		template.Data[key] = a.fill(value, syntax{goTemplateText, func(string) string { return fetchedValue }})
	}
	// A changed annotation makes the operator fetch at once, as the worker's new ExternalSecret does.
	revision := map[string]string{names.RevisionAnnotation: strconv.Itoa(c.Revision)}
	a.externalSecret(v1alpha1.EmitApps, a.namespace, c.Name, c.RemoteKey, template, revision, c.source)
}

func (a *app) externalSecret(side v1alpha1.Emit, namespace, name string, remote *v1alpha1.RemoteKey, template secretTemplate, annotations map[string]string, source problem.Reporter) {
	template.EngineVersion = "v2"
	a.claim(secretKind.kind, namespace+"/"+name, source)
	a.addOwn(side, kind{"external-secrets.io/v1", "ExternalSecret"}, namespace, name, manifest{
		annotations: annotations,
		body:        withSpec{externalSecretSpec{"1h0m0s", a.platform.Secrets.Store, externalTarget{name, template}, []externalData{{"value", remote}}}},
	}, source)
}

// goTemplateText escapes each brace that could open an action.
func goTemplateText(text string, beforeReference bool) string {
	var b strings.Builder
	for i := range len(text) {
		rest := text[i+1:]
		opens := strings.HasPrefix(rest, "{") || rest == "" && beforeReference
		if text[i] == '{' && opens {
			b.WriteString(`{{ "{" }}`)
		} else {
			b.WriteByte(text[i])
		}
	}
	return b.String()
}
