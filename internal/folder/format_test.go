package folder

import "testing"

func FuzzMarker(f *testing.F) {
	for _, seed := range []string{"version: 1\nplatform: home\nemit: all\n", "version: 1\r\nplatform: '010'\r\nemit: apps\r\n", "version: 2", "[", ""} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		read, err := parseMarker(data)
		if err != nil {
			return
		}
		text, err := read.text()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parseMarker(text); again != read || read.Version != formatVersion {
			t.Errorf("%+v came back as %+v (%v)", read, again, err)
		}
	})
}
