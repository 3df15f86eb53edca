//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// cost is the least that a command took over several runs. The zero cost was not measured.
type cost struct {
	wall, cpu time.Duration
	megabytes float64
}

func (c cost) String() string {
	if c == (cost{}) {
		return "not run"
	}
	return fmt.Sprintf("%.3f s, %.3f s, %.0f MB", c.wall.Seconds(), c.cpu.Seconds(), c.megabytes)
}

// job is a command with its streams in files. A child's peak memory counts its parent's, so this
// program must never hold a large output.
type job struct {
	args          []string
	stdin, stdout string
	// before prepares each run, and is not timed.
	before func() error
}

var errTooSlow = errors.New("over the time limit")

func (j job) measure(runs int, limit time.Duration) (cost, error) {
	var best cost
	for i := range runs {
		c, err := j.once(limit)
		if err != nil {
			return cost{}, err
		}
		if i == 0 {
			best = c
		}
		best = cost{min(best.wall, c.wall), min(best.cpu, c.cpu), min(best.megabytes, c.megabytes)}
	}
	return best, nil
}

func (j job) once(limit time.Duration) (c cost, err error) {
	if j.before != nil {
		if err := j.before(); err != nil {
			return c, err
		}
	}
	in, err := os.Open(j.stdin)
	if err != nil {
		return c, err
	}
	defer func() { err = errors.Join(err, in.Close()) }()
	out, err := os.Create(j.stdout)
	if err != nil {
		return c, err
	}
	defer func() { err = errors.Join(err, out.Close()) }()

	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, j.args[0], j.args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, &stderr
	start := time.Now()
	if err := cmd.Run(); ctx.Err() != nil {
		return c, errTooSlow
	} else if err != nil {
		return c, fmt.Errorf("%v: %w\n%.2000s", j.args, err, stderr.String())
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return cost{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak / 1e6}, nil
}
