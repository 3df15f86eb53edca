package generators

import (
	"cmp"
	"strings"
)

const (
	generatorPrefix = "secret-generator.v1.mittwald.de/"
	reflectorPrefix = "reflector.v1.k8s.emberstack.com/"
)

func generatorAnnotations(key string) map[string]string {
	return map[string]string{
		generatorPrefix + "autogenerate": key,
		generatorPrefix + "length":       "64",
		// Hex needs no escaping in a URL, in JSON or in a shell.
		generatorPrefix + "encoding": "hex",
		// Without this, the generator's chart replaces a value that was restored from a backup.
		generatorPrefix + "secure": "yes",
	}
}

// generatedCredential has kubernetes-secret-generator make the value in Authentik's namespace, and
// Reflector mirror it. Reflector copies all keys and renames none, so the source has the app's keys.
func (a *app) generatedCredential(c *credential) {
	c.worker.Key = cmp.Or(c.appKey, c.worker.Key)
	for _, key := range sortedKeys(c.Data) {
		reachesWorker := key == c.worker.Key || a.sidecar()
		if reachesWorker && strings.HasSuffix(key, ".yaml") || a.sidecar() && strings.HasSuffix(key, ".url") {
			c.source.At("data").Key(key).Errorf("reaches the worker as a file, where this ending marks a blueprint or a download; rename the key")
		}
	}
	annotations := merged(generatorAnnotations(c.worker.Key), a.sidecarFolder(secretFolder(c.worker.Name)))
	if !c.Disabled {
		annotations[reflectorPrefix+"reflection-allowed"] = "true"
		annotations[reflectorPrefix+"reflection-allowed-namespaces"] = a.namespace
		a.inApp(secretKind, c.Name, manifest{
			labels:      c.appLabels,
			annotations: map[string]string{reflectorPrefix + "reflects": a.authentik.Namespace + "/" + c.worker.Name},
			body:        secretBody{Type: "Opaque"},
		}, c.source)
	}
	a.inAuthentik(secretKind, c.worker.Name, manifest{
		labels: merged(c.labels, a.sidecarLabel()), annotations: annotations,
		body: secretBody{"Opaque", a.plainData(c.Data, c.worker.Key)},
	}, c.source)
}
