// Package plan says what a render would change in a rendered folder: first what that means for
// users and data, then object by object.
package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/folder"
)

// jsonVersion is raised when a field of the JSON form changes its meaning or goes.
const jsonVersion = 1

// Plan is what a render would change.
type Plan struct {
	Version  int       `json:"version"`
	Summary  summary   `json:"summary"`
	Findings []Finding `json:"findings"`
	Objects  []change  `json:"objects"`
}

type summary struct {
	Add     int `json:"add"`
	Change  int `json:"change"`
	Remove  int `json:"remove"`
	Dangers int `json:"dangers"`
}

// HasChanges reports whether any object would differ.
func (p Plan) HasChanges() bool { return len(p.Objects)+len(p.Findings) > 0 }

type level string

const (
	danger  level = "danger"
	warning level = "warning"
	info    level = "info"
)

func (l level) rank() int { return slices.Index([]level{danger, warning, info}, l) }

// topic lets a script pick findings without reading their messages.
type topic string

const (
	aboutAccess    topic = "access"
	aboutData      topic = "data"
	aboutIdentity  topic = "identity"
	aboutSecret    topic = "secret"
	aboutLifecycle topic = "lifecycle"
	aboutAbandoned topic = "abandoned"
	aboutUnknown   topic = "unreadable"
)

// Finding is one consequence, in the user's terms.
type Finding struct {
	Level level `json:"level"`
	Topic topic `json:"topic"`
	// App is a bundle's slug, or empty for what belongs to no one bundle.
	App     string `json:"app,omitempty"`
	Message string `json:"message"`

	format string
	args   []any
}

// words is the program's own text in a finding. Any string or []string is taken for users' text.
type words string

// phrase returns the message, with users' text passed through quote.
func (f Finding) phrase(quote func(string) string) string {
	args := slices.Clone(f.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case words:
		case []string:
			quoted := make([]string, len(arg))
			for j, text := range arg {
				quoted[j] = quote(text)
			}
			args[i] = strings.Join(quoted, ", ")
		default:
			args[i] = quote(fmt.Sprint(arg))
		}
	}
	return fmt.Sprintf(f.format, args...)
}

type action string

const (
	add    action = "add"
	update action = "change"
	remove action = "remove"
	// forget is for a blueprint entry that is no longer written, which leaves its object as it is.
	forget action = "forget"
)

// change is what happens to one Kubernetes object.
type change struct {
	Action    action `json:"action"`
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	File      string `json:"file"`
	// MovedFrom is the folder that held it, if that is another.
	MovedFrom string        `json:"movedFrom,omitempty"`
	Fields    []fieldChange `json:"fields,omitempty"`
	Entries   []entryChange `json:"entries,omitempty"`
}

// planner is the state of one comparison.
type planner struct {
	diff    *folder.Diff
	bundles map[string]*v1alpha1.AppBundle
	// bundleOf gives the bundle of each application slug.
	bundleOf map[string]string
	findings []Finding

	before, after side
}

// side is what is remembered of the changed objects, as they were or as they will be.
type side struct {
	entries entrySet
	// routes is keyed by app for generated routes, and by object for the user's own.
	routes map[string]*route
	// stores names the claims and databases that only this side has, by app and kind.
	stores map[[2]string][]store
}

func newSide() side {
	return side{entrySet{byKey: map[string]*entry{}}, map[string]*route{}, map[[2]string][]store{}}
}

func newPlanner(diff *folder.Diff, bundles []*v1alpha1.AppBundle) *planner {
	p := &planner{diff: diff, bundles: map[string]*v1alpha1.AppBundle{}, bundleOf: map[string]string{}, before: newSide(), after: newSide()}
	for _, b := range bundles {
		p.bundles[b.Spec.Slug] = b
		for _, protocol := range protocols(b) {
			p.bundleOf[protocol.ApplicationSlug] = b.Spec.Slug
		}
	}
	return p
}

func protocols(b *v1alpha1.AppBundle) (all []v1alpha1.Protocol) {
	auth := cmp.Or(b.Spec.Auth, &v1alpha1.Auth{})
	if auth.ForwardAuth != nil {
		all = append(all, auth.ForwardAuth.Protocol)
	}
	if auth.OAuth2 != nil {
		all = append(all, auth.OAuth2.Protocol)
	}
	if auth.LDAP != nil {
		all = append(all, auth.LDAP.Protocol)
	}
	if auth.SAML != nil {
		all = append(all, auth.SAML.Protocol)
	}
	return all
}

// Make compares the files that differ. The bundles are those of the render, with their defaults.
func Make(diff *folder.Diff, bundles []*v1alpha1.AppBundle) Plan {
	p := newPlanner(diff, bundles)
	plan := Plan{Version: jsonVersion, Objects: p.compareObjects(diff.Old, diff.New)}
	p.reviewLogins()
	p.reviewEntries()
	p.reviewRoutes()
	p.reviewRemovedStores()
	plan.Findings = p.sortedFindings()
	for _, c := range plan.Objects {
		switch c.Action {
		case add:
			plan.Summary.Add++
		case remove:
			plan.Summary.Remove++
		default:
			plan.Summary.Change++
		}
	}
	for _, f := range plan.Findings {
		if f.Level == danger {
			plan.Summary.Dangers++
		}
	}
	return plan
}

// Abandoned returns only the findings about applications that stay live in Authentik although
// nothing declares them any more. It parses no file but the blueprints that differ.
func Abandoned(diff *folder.Diff, bundles []*v1alpha1.AppBundle) []Finding {
	old := blueprintFiles(diff.Old)
	if len(old) == 0 {
		return nil
	}
	p := newPlanner(diff, bundles)
	p.compareObjects(old, blueprintFiles(diff.New))
	p.reviewLogins()
	return slices.DeleteFunc(p.sortedFindings(), func(f Finding) bool { return f.Topic != aboutAbandoned })
}

// sortedFindings puts the worst first, and says once what holds for several protocols of an app.
func (p *planner) sortedFindings() []Finding {
	order := func(a, b Finding) int {
		return cmp.Or(a.Level.rank()-b.Level.rank(), strings.Compare(a.App, b.App), strings.Compare(a.Message, b.Message))
	}
	slices.SortFunc(p.findings, order)
	return append([]Finding{}, slices.CompactFunc(p.findings, func(a, b Finding) bool { return order(a, b) == 0 })...)
}

// reporter adds findings about one app and topic.
type reporter struct {
	p     *planner
	app   string
	topic topic
}

func (p *planner) about(app string, t topic) reporter { return reporter{p, app, t} }

func (r reporter) say(l level, message string, args ...any) {
	f := Finding{Level: l, Topic: r.topic, App: r.app, format: message, args: args}
	f.Message = f.phrase(func(text string) string { return text })
	r.p.findings = append(r.p.findings, f)
}
