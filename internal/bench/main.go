//go:build unix

// Command bench measures the program on fleets of growing size, beside two baselines, and prints
// the costs and their ratios as Markdown. Run it from the repository: go run ./internal/bench
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// The rows of the report.
const (
	version   = "`version`"
	function  = "the function"
	renderDir = "`render -o`, into a new folder"
	plan      = "`plan`, with one app changed"
	noop      = "a do-nothing kyaml function, over our output"
	kustomize = "`kustomize build`, over our output"
)

var rows = []string{version, function, renderDir, plan, noop, kustomize}

// results holds the cost of each row, by the number of bundles.
type results map[int]map[string]cost

func main() {
	largest := flag.Int("largest", 10_000, "the largest fleet: 100, 1000 or 10000 bundles")
	limit := flag.Duration("kustomize-limit", 5*time.Minute, "stop kustomize after this long, and skip it for larger fleets")
	flag.Parse()
	if err := run(*largest, *limit); err != nil {
		log.Fatal(err)
	}
}

func run(largest int, kustomizeLimit time.Duration) (err error) {
	dir, err := os.MkdirTemp("", "krm-authentik-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", dir, "./cmd/krm-authentik", "./internal/bench/noop")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err := errors.Join(build.Run(), os.Chdir(dir)); err != nil {
		return err
	}
	if _, err := exec.LookPath("kustomize"); err != nil {
		log.Print("kustomize is not on PATH, so its baseline is left out")
		kustomizeLimit = 0
	}
	all, sizes := results{}, []int{1}
	for size := 100; size <= largest; size *= 10 {
		sizes = append(sizes, size)
	}
	for _, size := range sizes {
		log.Printf("measuring %d bundles", size)
		if all[size], err = measureFleet(size, kustomizeLimit); err != nil {
			return err
		}
		// kustomize is quadratic, so ten times the objects take it about a hundred times as long.
		if c := all[size][kustomize]; c == (cost{}) || size > 1 && c.wall*50 > kustomizeLimit {
			kustomizeLimit = 0
		}
	}
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	printReport(sizes, all)
	return nil
}

func measureFleet(size int, kustomizeLimit time.Duration) (map[string]cost, error) {
	if err := writeInputs(size); err != nil {
		return nil, err
	}
	const program = "./krm-authentik"
	runs := map[int]int{1: 200, 100: 20, 1000: 5, 10_000: 3}[size]
	costs := map[string]cost{}
	for _, step := range []struct {
		row string
		job job
	}{
		{version, job{args: []string{program, "version"}, stdin: os.DevNull, stdout: os.DevNull}},
		{function, job{args: []string{program}, stdin: "list.yaml", stdout: "output.yaml"}},
		{renderDir, job{args: []string{program, "render", "fleet.yaml", "-o", "rendered"}, stdin: os.DevNull, stdout: os.DevNull, before: func() error { return os.RemoveAll("rendered") }}},
		{plan, job{args: []string{program, "plan", "changed.yaml", "--against", "rendered"}, stdin: os.DevNull, stdout: os.DevNull}},
		{noop, job{args: []string{"./noop"}, stdin: "output.yaml", stdout: os.DevNull}},
	} {
		var err error
		if costs[step.row], err = step.job.measure(runs, time.Hour); err != nil {
			return nil, err
		}
	}
	if kustomizeLimit == 0 {
		return costs, nil
	}
	_, err := job{args: []string{program, "render", "fleet.yaml"}, stdin: os.DevNull, stdout: filepath.Join("built", "all.yaml")}.once(time.Hour)
	if err == nil {
		costs[kustomize], err = job{args: []string{"kustomize", "build", "built"}, stdin: os.DevNull, stdout: os.DevNull}.measure(max(1, runs/10), kustomizeLimit)
	}
	if errors.Is(err, errTooSlow) {
		log.Printf("kustomize was stopped after %s", kustomizeLimit)
		err = nil
	}
	return costs, err
}

func writeInputs(size int) error {
	write := func(name, text string) error { return os.WriteFile(name, []byte(text), 0o600) }
	return errors.Join(
		write("list.yaml", asResourceList(fleet(size, "staff"))),
		write("fleet.yaml", asStream(fleet(size, "staff"))),
		write("changed.yaml", asStream(fleet(size, "guests"))),
		os.MkdirAll("built", 0o700),
		write(filepath.Join("built", "kustomization.yaml"), "resources: [all.yaml]\n"),
	)
}
