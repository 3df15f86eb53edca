package status

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// State is the outcome of one check. It is empty where the check does not apply.
type State string

const (
	applied    State = "applied"
	failed     State = "failed"
	stale      State = "stale"
	neverSeen  State = "never-seen"
	disabled   State = "disabled"
	asRendered State = "ok"
	drifted    State = "drifted"
	missing    State = "missing"
	removed    State = "removed"
	stillLive  State = "still-live"
	undeclared State = "undeclared"
	healthy    State = "healthy"
	down       State = "down"
	outdated   State = "outdated"
	detached   State = "detached"
	unchecked  State = "unchecked"
)

// Report compares one Platform with Authentik. Text from the server is made printable before it enters.
type Report struct {
	Platform      string        `json:"platform"`
	ServerVersion string        `json:"serverVersion"`
	OK            bool          `json:"ok"`
	Applications  []Application `json:"applications"`
	Blueprints    []Blueprint   `json:"blueprints"`
	Outposts      []Outpost     `json:"outposts"`
	Faults        []Finding     `json:"faults"`
	Warnings      []Finding     `json:"warnings"`
}

// Application is the state of one protocol of a bundle, of an outpost's guard, or of a leftover.
type Application struct {
	Slug      string `json:"slug"`
	Bundle    string `json:"bundle,omitempty"`
	Blueprint State  `json:"blueprint,omitempty"`
	// Objects covers the application and its provider, and Access its policy and bindings.
	Objects State `json:"objects"`
	Access  State `json:"access,omitempty"`
	Outpost State `json:"outpost,omitempty"`
}

// Blueprint is the state of one file.
type Blueprint struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	// ComparedBy is sha512 or, where that cannot be computed, label.
	ComparedBy string `json:"comparedBy"`
}

// Outpost is the state of one outpost.
type Outpost struct {
	Name      string `json:"name"`
	State     State  `json:"state"`
	Instances int    `json:"instances"`
}

// Finding is something that is wrong, or that could not be checked.
type Finding struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Message string `json:"message"`
	// Hint gives the likely cause, and the fix.
	Hint string `json:"hint"`
}

func (f Finding) String() string { return f.Kind + " " + f.Name + ": " + f.Message }

// WriteJSON writes the report as one JSON object.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// WriteText writes a table of the applications, the findings and a summary.
func (r *Report) WriteText(w io.Writer) error {
	var b strings.Builder
	if len(r.Applications) > 0 {
		table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "BUNDLE\tAPPLICATION\tBLUEPRINT\tOBJECTS\tACCESS\tOUTPOST")
		for _, a := range r.Applications {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", cell(a.Bundle), a.Slug, cell(a.Blueprint), a.Objects, cell(a.Access), cell(a.Outpost))
		}
		if err := table.Flush(); err != nil {
			return err
		}
		b.WriteString("\n")
	}
	for _, f := range r.Faults {
		fmt.Fprintf(&b, "fault: %s\n  %s\n\n", f, f.Hint)
	}
	for _, f := range r.Warnings {
		fmt.Fprintf(&b, "warning: %s\n  %s\n\n", f, f.Hint)
	}
	fmt.Fprintf(&b, "Platform %s on Authentik %s: %s.\n", r.Platform, r.ServerVersion, r.summary())
	_, err := io.WriteString(w, b.String())
	return err
}

func (r *Report) summary() string {
	done := 0
	for _, b := range r.Blueprints {
		if b.State == applied {
			done++
		}
	}
	return fmt.Sprintf("%d of %s applied, %s", done, count(len(r.Blueprints), "blueprint"), count(len(r.Faults), "fault"))
}

func cell[T ~string](value T) T {
	if value == "" {
		return "-"
	}
	return value
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
