package pathrule

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// trie holds the protected paths, a node per character.
type trie struct {
	next      map[byte]*trie
	protected bool
}

func (t *trie) child(c byte) *trie {
	if t.next[c] == nil {
		t.next[c] = &trie{next: map[byte]*trie{}}
	}
	return t.next[c]
}

// departures lists the ways in which a path leaves the trie without having met a protected path.
type departures struct {
	ends     []string // the path ends here
	subtrees []string // the path ends here, or goes on with a slash
	forks    []string // the segment goes on with a character that no protected path has
}

// unreadable are the characters that a backend may decode, or cut a segment at. A path that
// leaves the trie with one of them could still mean a protected path.
const unreadable = `/;%\\`

// complement returns one pattern for every path outside the protected ones. It ignores case, as
// many backends do.
func complement(protected []string) string {
	root := &trie{next: map[byte]*trie{}}
	for _, path := range protected {
		node := root
		for _, c := range []byte(strings.ToLower(path)) {
			node = node.child(c)
		}
		node.protected = true
	}
	var d departures
	d.collect(root.child('/'), "/")
	open := append(slices.Clone(d.subtrees), "(?:"+strings.Join(d.forks, "|")+")"+restOfSegment)
	return "(?i)^(?:(?:" + strings.Join(d.ends, "|") + ")$|(?:" + strings.Join(open, "|") + ")" + segments + ")"
}

func (d *departures) collect(node *trie, path string) {
	// An empty segment or a lone dot could be cleaned away, and two dots could lead back up.
	atSegmentStart, afterLeadingDot := strings.HasSuffix(path, "/"), strings.HasSuffix(path, "/.")
	if atSegmentStart {
		node.child('.')
	}
	quoted := regexp.QuoteMeta(path)
	switch {
	case node.protected:
		delete(node.next, '/')
	case afterLeadingDot:
	case atSegmentStart || node.next['/'] != nil:
		d.ends = append(d.ends, quoted)
	default:
		d.subtrees = append(d.subtrees, quoted)
	}
	taken := slices.Sorted(maps.Keys(node.next))
	class := unreadable
	if afterLeadingDot {
		class += `\.`
	}
	for _, c := range taken {
		class += classMember(c)
	}
	d.forks = append(d.forks, quoted+"[^"+class+"]")
	for _, c := range taken {
		d.collect(node.next[c], path+string(c))
	}
}

// classMember escapes what Go or Rust gives a meaning inside brackets.
func classMember(c byte) string {
	switch {
	case c == '/':
		return ""
	case strings.IndexByte(`-&~^[].`, c) >= 0:
		return `\` + string(c)
	}
	return string(c)
}

// parseComplement returns the protected paths of a pattern that complement wrote, or nil. They
// are the forks at which a path may not end.
func parseComplement(line string) []string {
	body, isComplement := strings.CutPrefix(line, "(?i)^(?:(?:")
	body, hasTail := strings.CutSuffix(body, ")"+restOfSegment+")"+segments+")")
	if !isComplement || !hasTail {
		return nil
	}
	var protected []string
	mayEnd := map[string]bool{}
	for alternative := range strings.SplitSeq(strings.Replace(body, ")$|", "|", 1), "|") {
		quoted, _, isFork := strings.Cut(strings.ReplaceAll(alternative, "(?:", ""), "[^")
		path := strings.ReplaceAll(quoted, `\`, "")
		if !isFork {
			mayEnd[path] = true
		} else if !mayEnd[path] && !strings.HasSuffix(path, "/.") {
			protected = append(protected, path)
		}
	}
	if len(protected) == 0 || complement(protected) != line {
		return nil
	}
	return protected
}
