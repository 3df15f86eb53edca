package generators

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/output"
	"krm-authentik.dev/krm-authentik/internal/owner"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/wiring"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

func (x *expansion) planWorkloads(workloads []*item) {
	index := indexWorkloads(workloads)
	for _, a := range x.apps {
		if !a.present() {
			continue
		}
		if w := a.spec.Workload; w == nil {
			a.checkSelector(index.namesake(a.namespace, a.bundle), index, a.at.At("service.selector").Warnf)
		} else if target := index.find(problem.Object{Kind: w.Kind, Namespace: a.namespace, Name: w.Name}); target == nil {
			a.at.At("workload").Absentf("the input has no %s %s/%s; %s", w.Kind, a.namespace, w.Name, index.missingFix(a.namespace, w))
		} else {
			target.plans = append(target.plans, a.workloadPlan())
			a.checkSelector(target, index, a.at.At("service.selector").Errorf)
		}
	}
}

func (a *app) workloadPlan() wiring.Plan {
	w := a.spec.Workload
	plan := wiring.Plan{
		Owner:     owner.Owner{Platform: a.name, Side: string(v1alpha1.EmitApps), Bundle: a.slug},
		Container: w.Container, Source: a.at.At("workload"), Env: a.podNodes(appendAny(nil, a.workloadEnv())),
	}
	for _, key := range sortedKeys(a.spec.Volumes) {
		v, name := a.spec.Volumes[key], a.named("-"+key, names.MaxLabel)
		if v.MountPath == "" {
			continue
		}
		plan.Volumes = append(plan.Volumes, a.podNode(podVolume{Name: name, Claim: &claimSource{v.ClaimName}}))
		if v.VolumeMode == "Block" {
			plan.Devices = append(plan.Devices, a.podNode(volumeDevice{name, v.MountPath}))
		} else {
			plan.Mounts = append(plan.Mounts, a.podNode(volumeMount{name, v.MountPath, v.AccessMode == "ReadOnlyMany"}))
		}
	}
	// Each run of a CronJob reads its Secrets anew, and Reloader would start an extra one.
	if w.Kind != "CronJob" {
		for _, at := range a.secrets {
			plan.Reload = append(plan.Reload, at.Name)
		}
		plan.Reload = slices.Compact(slices.Sorted(slices.Values(plan.Reload)))
	}
	return plan
}

// workloadEnv puts the secret references first, since $(NAME) sees only earlier variables.
func (a *app) workloadEnv() []envVar {
	env := a.spec.Workload.Env
	var references, values []envVar
	variableOf := map[string]string{}
	for _, name := range sortedKeys(env) {
		if from := env[name].From; output.IsSecret(from) {
			references, variableOf[from] = append(references, secretEnv(name, a.secrets[from])), name
		}
	}
	kubernetes := syntax{kubernetesText, func(secret string) string {
		if variableOf[secret] == "" {
			variableOf[secret] = variableName("KRM", a.slug, secret)
			references = append(references, secretEnv(variableOf[secret], a.secrets[secret]))
		}
		return "$(" + variableOf[secret] + ")"
	}}
	for _, name := range sortedKeys(env) {
		if !output.IsSecret(env[name].From) {
			values = append(values, plainEnv(name, a.fill(env[name], kubernetes)))
		}
	}
	return append(references, values...)
}

// kubernetesText doubles each dollar that the kubelet would take for an escape or a reference.
func kubernetesText(text string, beforeReference bool) string {
	var b strings.Builder
	for i := range len(text) {
		b.WriteByte(text[i])
		if rest := text[i+1:]; text[i] == '$' && (rest == "" && beforeReference || rest != "" && strings.ContainsAny(rest[:1], "$(")) {
			b.WriteByte('$')
		}
	}
	return b.String()
}

func (x *expansion) podNode(part any) *yaml.Node {
	n := yamlnode.Of(part)
	if x.platform.Flux.Substitution {
		escapeForFlux(n)
	}
	return n
}

func (x *expansion) podNodes(parts []any) []*yaml.Node {
	nodes := make([]*yaml.Node, len(parts))
	for i, part := range parts {
		nodes[i] = x.podNode(part)
	}
	return nodes
}
