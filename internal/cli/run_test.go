package cli

import (
	"bytes"
	"strings"
)

// outcome is what one command line did.
type outcome struct {
	code           int
	stdout, stderr string
}

func runWith(stdin string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	code := Run(Process{
		Args: args, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr, Getenv: func(string) string { return "" },
	})
	return outcome{code, stdout.String(), stderr.String()}
}
