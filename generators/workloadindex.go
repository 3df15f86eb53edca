package generators

import (
	"cmp"
	"slices"
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/suggest"
)

// workloadIndex finds workloads by identity and by pod label, so that a render stays linear.
type workloadIndex struct {
	byObject map[problem.Object]*item
	byName   map[string]*item
	byLabel  map[podLabel][]*item
}

type podLabel struct {
	namespace, key, value string
}

func indexWorkloads(workloads []*item) workloadIndex {
	index := workloadIndex{map[problem.Object]*item{}, map[string]*item{}, map[podLabel][]*item{}}
	for _, w := range workloads {
		index.byObject[w.Object], index.byName[w.Name] = w, w
		for key, value := range w.podLabels {
			label := podLabel{w.Namespace, key, value}
			index.byLabel[label] = append(index.byLabel[label], w)
		}
	}
	return index
}

// find also takes a workload with no namespace, which whoever applies it will give one.
func (index workloadIndex) find(wanted problem.Object) *item {
	return cmp.Or(index.byObject[wanted], index.byObject[problem.Object{Kind: wanted.Kind, Name: wanted.Name}])
}

// namesake returns a workload that serves and has the name, or nil.
func (index workloadIndex) namesake(namespace, name string) *item {
	of := func(kind string) *item {
		return index.find(problem.Object{Kind: kind, Namespace: namespace, Name: name})
	}
	return cmp.Or(of("Deployment"), of("StatefulSet"), of("DaemonSet"))
}

func (index workloadIndex) missingFix(namespace string, w *v1alpha1.Workload) string {
	if other := index.byName[w.Name]; other != nil {
		return "there is " + other.String() + ", so correct workload.kind or the namespace"
	}
	const fewEnoughToCompare = 200
	if len(index.byName) < fewEnoughToCompare {
		if meant := suggest.Closest(w.Name, sortedKeys(index.byName)); meant != "" {
			return "did you mean the name " + meant + "?"
		}
	}
	return "add it to the input in " + namespace + " (under kustomize, run the function as a transformer), or set workload.name"
}

// anySelected looks only at the workloads that have the selector's rarest label.
func (index workloadIndex) anySelected(namespace string, selector map[string]string) bool {
	var candidates [][]*item
	for key, value := range selector {
		candidates = append(candidates, index.byLabel[podLabel{namespace, key, value}])
	}
	fewest := slices.MinFunc(candidates, func(a, b []*item) int { return cmp.Compare(len(a), len(b)) })
	return slices.ContainsFunc(fewest, func(w *item) bool { return selects(selector, w.podLabels) })
}

func selects(selector, labels map[string]string) bool {
	for key, want := range selector {
		if value, found := labels[key]; !found || value != want {
			return false
		}
	}
	return len(selector) > 0
}

// checkSelector reports a Service that selects no pod, given the workload that it was probably meant for.
func (a *app) checkSelector(meant *item, index workloadIndex, report func(string, ...any)) {
	if s := a.spec.Service; meant != nil && s != nil && len(s.Selector) > 0 &&
		!index.anySelected(a.namespace, s.Selector) && !index.anySelected("", s.Selector) {
		report("%s matches no pod template, so the Service would have no backend; set it to labels of %s, which has %s",
			describeLabels(s.Selector), meant.Object, describeLabels(meant.podLabels))
	}
}

func describeLabels(labels map[string]string) string {
	var pairs []string
	for _, key := range sortedKeys(labels) {
		pairs = append(pairs, key+": "+labels[key])
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}
