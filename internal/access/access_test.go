package access

import (
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func TestParseRefusesAPolicyThatWasEdited(t *testing.T) {
	written := List{Groups: []string{"a"}}.Expression()
	for _, edited := range []string{"", written + " or True", "return True\n" + written, "return  True"} {
		if l, ok := Parse(edited); ok {
			t.Errorf("%q was read as %+v", edited, l)
		}
	}
	for _, l := range []List{{}, {AnyUser: true}} {
		if got, ok := Parse(l.Expression()); !ok || !cmp.Equal(got, l) {
			t.Errorf("%+v was read as %+v", l, got)
		}
	}
}

func FuzzAnyNameReadsBack(f *testing.F) {
	f.Add(`a"); return True #`, "two\nlines \U0001F600")
	f.Fuzz(func(t *testing.T, group, user string) {
		Parse(group)
		want := List{Groups: []string{group}, Users: []string{user}}
		if got, ok := Parse(want.Expression()); utf8.ValidString(group) && utf8.ValidString(user) && (!ok || !cmp.Equal(got, want)) {
			t.Errorf("%+v was read as %+v", want, got)
		}
	})
}
