// Package pathrule writes public and protected paths as a proxy provider's skip_path_regex, and
// reads them back.
//
// The patterns suit both outposts. The Go one matches the decoded path and the Rust one the
// encoded path; neither cleans it, and neither has lookaround. So that no backend can take a
// public path for another one, a public path never holds a backslash, a segment that starts with
// two dots, or an escaped dot, slash, backslash or percent sign.
package pathrule

import (
	"regexp"
	"slices"
	"strings"
)

const (
	harmlessEscape = `%(?:[^25/\\%]|2[0-46-9a-dA-D]|5[^cC/\\%])`
	restOfSegment  = `(?:[^/\\%]|` + harmlessEscape + `)*`
	segments       = `(?:/\.?(?:(?:[^./\\%]|` + harmlessEscape + `)` + restOfSegment + `)?)*$`
)

// Rules says which paths of a host need no login.
type Rules struct {
	// Prefixes are public with everything below them. They have no slash at the end.
	Prefixes []string
	Exact    []string
	Regexes  []string
	// Protected, if any are given, make everything public that is not one of them or below one.
	Protected []string
}

// Regex returns the patterns, one per line. No line is empty: that would match every path.
func (r Rules) Regex() string {
	var lines []string
	for _, prefix := range set(r.Prefixes) {
		lines = append(lines, "^"+regexp.QuoteMeta(prefix)+segments)
	}
	for _, path := range set(r.Exact) {
		lines = append(lines, "^"+regexp.QuoteMeta(path)+"$")
	}
	lines = append(lines, set(r.Regexes)...)
	if len(r.Protected) > 0 {
		lines = append(lines, complement(r.Protected))
	}
	return strings.Join(lines, "\n")
}

func set(paths []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(p string) bool { return p == "" })
}

// Parse reads what Regex wrote. Any other line is returned among the Regexes, and protected
// paths come back in lower case, less those that lie below another.
func Parse(regex string) Rules {
	var r Rules
	for line := range strings.SplitSeq(regex, "\n") {
		if prefix, ok := literalBefore(line, segments); ok {
			r.Prefixes = append(r.Prefixes, prefix)
		} else if path, ok := literalBefore(line, "$"); ok {
			r.Exact = append(r.Exact, path)
		} else if protected := parseComplement(line); protected != nil {
			r.Protected = append(r.Protected, protected...)
		} else if regex != "" {
			r.Regexes = append(r.Regexes, line)
		}
	}
	return r
}

func literalBefore(line, suffix string) (string, bool) {
	literal := strings.ReplaceAll(strings.TrimPrefix(strings.TrimSuffix(line, suffix), "^"), `\`, "")
	return literal, literal != "" && line == "^"+regexp.QuoteMeta(literal)+suffix
}
