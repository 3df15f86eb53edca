package problem

import (
	"strconv"
	"strings"
)

// KeyPath extends a field path by a key, quoted where it would read as more than one step.
func KeyPath(path, key string) string {
	const longestKey = 320 // above any valid one, so that a huge key is not copied into every path below it
	key = strings.ToValidUTF8(key[:min(len(key), longestKey)], "")
	switch {
	case key == "" || strings.ContainsAny(key, ".[]\" \t\n"):
		return path + "[" + strconv.Quote(key) + "]"
	case path == "":
		return key
	}
	return path + "." + key
}

// IndexPath extends a field path by a list index.
func IndexPath(path string, i int) string {
	return path + "[" + strconv.Itoa(i) + "]"
}

// Parent shortens a field path. A quoted key may take several calls to go.
func Parent(path string) string {
	return path[:max(0, strings.LastIndexAny(path, ".["))]
}
