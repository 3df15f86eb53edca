package yamldoc

import (
	"bytes"
	"strconv"
	"strings"
)

// syntaxError names the cause of the parser's error where it is one that people cannot see.
func syntaxError(err error, data []byte) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	line := 0 // the parser names none for the first line, and for some errors anywhere
	if number, rest, ok := strings.Cut(strings.TrimPrefix(message, "line "), ": "); ok {
		if n, err := strconv.Atoi(number); err == nil {
			line, message = n, rest
		}
	}
	if strings.Contains(message, "exceeded max depth") {
		return tooDeep(line)
	}
	number := 0
	for text := range bytes.Lines(data) {
		if number++; number > line+2 {
			break
		} else if cause := hiddenCause(string(text)); cause != "" && number >= line-1 {
			return &Error{number, cause}
		}
	}
	fix := "check the indentation and quotes"
	switch {
	case strings.Contains(message, "incompatible YAML document"):
		fix = "remove the %YAML line"
	case strings.Contains(message, "control characters"):
		fix = "remove them, or write them as escapes in double quotes"
	case line > 0:
		fix += " at or just after this line"
	}
	return &Error{line, "is not valid YAML: " + message + "; " + fix + ", or move the file out of the input if it is no manifest"}
}

func hiddenCause(line string) string {
	const noBreakSpace = "\u00a0"
	content := strings.TrimLeft(line, " \t")
	switch {
	case strings.Contains(line[:len(line)-len(content)], "\t"):
		return "is indented with a tab, which YAML forbids; indent with spaces"
	case strings.HasPrefix(content, noBreakSpace) || strings.Contains(content, ":"+noBreakSpace):
		return "has a no-break space, as text copied from a web page may; replace it with a plain space"
	case strings.HasPrefix(line, "```"):
		return "has a Markdown fence; remove the lines that start with ```"
	}
	return ""
}
