package generators

import (
	"fmt"
	"strconv"
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/output"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/subst"
)

// existingCredential emits nothing, and says what the user must bring.
func (a *app) existingCredential(c credential) {
	a.claim(secretKind.kind, a.authentik.Namespace+"/"+c.worker.Name, c.source)
	a.mustExistForWorker(c.worker.Name, "the key "+c.worker.Key, c.source)
	if c.Disabled {
		return
	}
	var keys []string
	for _, key := range sortedKeys(c.Data) {
		if value := c.Data[key]; output.IsSecret(value.From) {
			keys = append(keys, fmt.Sprintf("%s (the same value as %s in %s/%s)", key, c.worker.Key, a.authentik.Namespace, c.worker.Name))
		} else {
			keys = append(keys, key+" ("+strconv.Quote(subst.Unmark(a.plainText(value)))+")")
		}
	}
	contents := "the keys " + strings.Join(keys, ", ")
	for _, key := range sortedKeys(c.Labels) {
		contents += ", the label " + key + "=" + c.Labels[key]
	}
	a.mustExist(v1alpha1.EmitApps, a.namespace, c.Name, contents, c.source)
}

func (a *app) mustExist(side v1alpha1.Emit, namespace, name, contents string, source problem.Reporter) {
	if side == v1alpha1.EmitApps {
		a.claim(secretKind.kind, namespace+"/"+name, source)
	}
	if a.emits(side) {
		source.Infof("the Secret %s/%s must exist, with %s", namespace, name, contents)
	}
}

func (a *app) mustExistForWorker(name, contents string, source problem.Reporter) {
	if a.sidecar() {
		contents += fmt.Sprintf(", the label %s=true and the annotation %s=%s",
			names.BlueprintLabel, sidecarFolderAnnotation, a.sidecarFolder(secretFolder(name))[sidecarFolderAnnotation])
	}
	a.mustExist(v1alpha1.EmitAuthentik, a.authentik.Namespace, name, contents, source)
}
