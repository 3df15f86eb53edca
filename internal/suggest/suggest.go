// Package suggest turns a misspelt word into the fix for it.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

const longestWord = 100

// Closest returns the choice that word most likely means, or "".
func Closest(word string, choices []string) string {
	if word == "" || len(word) > longestWord {
		return ""
	}
	best, bestDistance := "", min(3, len(word)/4+1)+1
	for _, choice := range choices {
		if d := distance(strings.ToLower(word), strings.ToLower(choice)); d < bestDistance {
			best, bestDistance = choice, d
		}
	}
	return best
}

// distance is the edit distance, with two swapped neighbours counted as one slip.
func distance(a, b string) int {
	for i := 1; i < len(a) && len(a) == len(b); i++ {
		if a != b && a[:i-1]+a[i:i+1]+a[i-1:i]+a[i+1:] == b {
			return 1
		}
	}
	return levenshtein.ComputeDistance(a, b)
}

// Fix returns "did you mean x?" or, with no near miss, all the choices.
func Fix(word string, choices []string) string {
	if best := Closest(word, choices); best != "" {
		return "did you mean " + best + "?"
	}
	return OneOf(choices)
}

// OneOf returns the fix that lists all the choices.
func OneOf(choices []string) string {
	if len(choices) == 1 {
		return "use " + choices[0]
	}
	return "use one of " + strings.Join(choices, ", ")
}
