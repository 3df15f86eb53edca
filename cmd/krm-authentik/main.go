// Command krm-authentik expands AppBundles into Kubernetes objects and Authentik blueprints.
package main

import (
	"os"

	"krm-authentik.dev/krm-authentik/internal/cli"
)

// version is set by a release build, with -ldflags "-X main.version=...".
var version string

func main() {
	os.Exit(cli.Run(cli.Process{
		Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Version: version,
	}))
}
