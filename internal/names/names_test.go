package names

import "testing"

func TestALongNameIsCutToAStableDistinctOne(t *testing.T) {
	for name, want := range map[string]string{
		"exactly-twenty-chars":       "exactly-twenty-chars",
		"application-with-long-name": "application-b3c72fb6",
		"application-with-long-tail": "application-2796ae4c",
		"ends-in-a--dash-when-cut":   "ends-in-a-f4aaf650",
	} {
		if got := Fit(name, 20); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestNamesFollowTraefikAndDjango(t *testing.T) {
	if got := TraefikRef("app", "dot.ted--x"); got != "app-dot-ted-x@kubernetescrd" {
		t.Error(got)
	}
	if got := OutpostService(" Edge.Outpost -- 2! "); got != "ak-edgeoutpost-2" {
		t.Error(got)
	}
}
