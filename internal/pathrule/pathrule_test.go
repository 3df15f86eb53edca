package pathrule

import (
	"math/rand/v2"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// isPublic matches as both outposts do: any line, anywhere in the path.
func isPublic(t *testing.T, r Rules) func(string) bool {
	t.Helper()
	var patterns []*regexp.Regexp
	for line := range strings.SplitSeq(r.Regex(), "\n") {
		patterns = append(patterns, regexp.MustCompile(line))
	}
	return func(p string) bool {
		return slices.ContainsFunc(patterns, func(re *regexp.Regexp) bool { return re.MatchString(p) })
	}
}

// within is the plain prefix matcher that the patterns must agree with.
func within(p string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(p+"/", prefix+"/") })
}

func randomPath(rng *rand.Rand, pieces []string, depth int) string {
	var p strings.Builder
	for range 1 + rng.IntN(depth) {
		p.WriteString("/" + pieces[rng.IntN(len(pieces))])
		if rng.IntN(3) == 0 {
			p.WriteString(pieces[rng.IntN(len(pieces))])
		}
	}
	return p.String()
}

func randomRules(rng *rand.Rand) (r Rules) {
	for range rng.IntN(3) {
		r.Prefixes = append(r.Prefixes, randomPath(rng, cleanPieces, 2))
	}
	for range 1 + rng.IntN(4) {
		r.Protected = append(r.Protected, randomPath(rng, cleanPieces, 3))
	}
	return r
}

var (
	cleanPieces  = []string{"a", "b", "ab", ".a", "a.", "-", "+", "$", "&&", "~"}
	trickyPieces = append([]string{"", ".", "..", "%2e", "%2E%2e", "%252e", "%2f", "%2F", "%5c", `\`, ";", ";x", "%61", "A", "%3b"}, cleanPieces...)
)

func TestProtectedPathsAgreeWithAPlainPrefixMatcher(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	counts := map[bool]int{}
	for range 300 {
		rules := randomRules(rng)
		public := isPublic(t, rules)
		paths := slices.Concat([]string{"/"}, rules.Protected)
		for range 200 {
			paths = append(paths, randomPath(rng, cleanPieces, 4), rules.Protected[0]+randomPath(rng, cleanPieces, 1)[rng.IntN(2):])
		}
		for _, p := range paths {
			for _, p := range []string{p, strings.TrimSuffix(p, "/") + "/"} {
				want := within(p, rules.Prefixes) || !within(p, rules.Protected)
				if counts[want]++; public(p) != want {
					t.Fatalf("%+v: %s is public: %v, want %v", rules, p, !want, want)
				}
			}
		}
	}
	if counts[true] < 10_000 || counts[false] < 10_000 {
		t.Errorf("the paths were too one-sided: %v", counts)
	}
}

// readings returns what a backend might take a path for.
func readings(p string) []string {
	all := []string{p}
	for _, step := range []func(string) string{
		unescape, unescape,
		func(p string) string { return strings.ReplaceAll(p, `\`, "/") },
		func(p string) string { return matrixParameter.ReplaceAllString(p, "") },
		strings.ToLower,
	} {
		for _, known := range all {
			if next := step(known); next != known {
				all = append(all, next)
			}
		}
	}
	for i := range all {
		all[i] = path.Clean(all[i])
	}
	return all
}

var matrixParameter = regexp.MustCompile(";[^/]*")

func unescape(p string) string {
	if decoded, err := url.PathUnescape(p); err == nil {
		return decoded
	}
	return p
}

func TestNoSpellingOfAPublicPathReachesAProtectedOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	opened := 0
	for i := range 200 {
		rules := randomRules(rng)
		if i%2 == 0 {
			rules.Prefixes = nil
		} else {
			rules = Rules{Prefixes: rules.Protected}
		}
		public := isPublic(t, rules)
		for range 300 {
			raw := slices.Concat(rules.Prefixes, []string{""})[0] + randomPath(rng, trickyPieces, 4)
			if !public(raw) && !public(unescape(raw)) { // the Rust outpost's view, and the Go one's
				continue
			}
			opened++
			for _, p := range readings(raw) {
				if within(p, rules.Protected) || rules.Prefixes != nil && !within(p, rules.Prefixes) {
					t.Fatalf("%+v: %s is public, but may be read as %s", rules, raw, p)
				}
			}
		}
	}
	if opened < 10_000 {
		t.Errorf("only %d paths were public", opened)
	}
}

func TestAPrefixOpensWholeSegmentsOnly(t *testing.T) {
	public := isPublic(t, Rules{Prefixes: []string{"/api"}, Exact: []string{"/a.b"}})
	for p, want := range map[string]bool{
		"/api": true, "/api/": true, "/api/v3/a%20b": true, "/api/Wait...mkv": true, "/api/.hidden": true, "/api/é": true, "/a.b": true,
		"/apikeys": false, "/x/api": false, "/api/../admin": false, "/api/..;/admin": false, "/api/%2e%2e/admin": false,
		`/api/..\admin`: false, "/api\n": false, "/axb": false, "/a.b/": false,
	} {
		if public(p) != want {
			t.Errorf("%q is public: %v", p, !want)
		}
	}
}

func TestAPatternThatCanLeadOutIsShownAPathThatDoes(t *testing.T) {
	for pattern, want := range map[string]string{
		`^/(api|feed)/.*`: "/api/../x", `^/api/.*$`: "/api/../x", `^/health`: "/health/../x", `^/s/[^/]+/[^/]+$`: "/s/../x",
		`^/share/[a-z0-9]+$`: "", `^/a(/[a-z]+)*$`: "",
	} {
		if got := Escapes(pattern); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestParseReadsBackWhatRegexWrote(t *testing.T) {
	want := Rules{Prefixes: []string{"/a+b", "/api"}, Exact: []string{"/"}, Regexes: []string{`^/[a-z]+\.css$`}, Protected: []string{"/.git", "/a/b", "/admin", "/admins"}}
	if diff := cmp.Diff(want, Parse(want.Regex())); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(Rules{Regexes: []string{"^/a", "", "^/b"}}, Parse("^/a\n\n^/b")); diff != "" {
		t.Errorf("an empty line opens everything, so it must be kept: %s", diff)
	}
}

func FuzzCheckedPathsMakeRulesThatReadBack(f *testing.F) {
	f.Add("/api", "/admin/.x", "^/a$")
	f.Fuzz(func(t *testing.T, prefix, protected, regex string) {
		Parse(regex)
		if CheckRegex(regex) == nil {
			Escapes(regex)
		}
		prefix, protected = strings.TrimSuffix(prefix, "/"), strings.TrimSuffix(protected, "/")
		if CheckPath(prefix) != nil || CheckPath(protected) != nil || strings.HasSuffix(prefix, "/") || strings.HasSuffix(protected, "/") {
			return
		}
		rules := Rules{Prefixes: []string{prefix}, Protected: []string{strings.ToLower(protected)}}
		if diff := cmp.Diff(rules, Parse(rules.Regex())); diff != "" {
			t.Error(diff)
		}
		if public := isPublic(t, rules); !public(prefix) || public(protected) != within(protected, rules.Prefixes) {
			t.Errorf("%+v matches wrongly", rules)
		}
	})
}
