package input

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"krm-authentik.dev/krm-authentik/internal/problem"
)

// RenderedMarker is the file by which a rendered folder is known. A search for input does not
// descend into such a folder.
const RenderedMarker = ".krm-authentik"

// Load reads files, folders and "-" for stdin. Below a folder it takes each .yaml, .yml and .json
// file, except hidden ones, those of rendered folders, and those of the folders to skip.
func Load(paths []string, stdin io.Reader, skip ...string) ([]Document, []problem.Problem) {
	l := loader{stdin: stdin, seen: map[string]bool{}}
	for _, path := range skip {
		if info, err := os.Stat(path); err == nil {
			l.skip = append(l.skip, info)
		}
	}
	for _, path := range paths {
		l.path(path, true)
	}
	return l.documents, l.Problems
}

type loader struct {
	Reader
	stdin     io.Reader
	seen      map[string]bool
	skip      []os.FileInfo
	documents []Document
}

// IsManifest reports whether a search takes a file of this name.
func IsManifest(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

func (l *loader) path(path string, named bool) {
	if l.Exhausted() {
		return
	}
	if path == "-" && named {
		l.read("<stdin>", l.stdin)
		return
	}
	manifest := IsManifest(path)
	info, err := os.Stat(path)
	switch {
	case err != nil && (named || manifest):
		l.fail(path, err)
	case err != nil, !named && slices.ContainsFunc(l.skip, func(other os.FileInfo) bool { return os.SameFile(info, other) }):
	case info.IsDir():
		l.folder(path, named)
	case named || manifest && info.Mode().IsRegular():
		l.file(path)
	}
}

// firstVisit is false for what has been read under this or another name, which also ends link loops.
func (l *loader) firstVisit(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	seen := l.seen[path]
	l.seen[path] = true
	return !seen
}

func (l *loader) folder(path string, named bool) {
	entries, err := os.ReadDir(path)
	if err != nil {
		l.fail(path, err)
		return
	}
	rendered := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == RenderedMarker })
	if rendered && !named || !l.firstVisit(path) {
		return
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			l.path(filepath.Join(path, entry.Name()), false)
		}
	}
}

func (l *loader) file(path string) {
	if !l.firstVisit(path) {
		return
	}
	f, err := os.Open(path)
	if err != nil {
		l.fail(path, err)
		return
	}
	l.read(path, f)
	if err := f.Close(); err != nil {
		l.fail(path, err)
	}
}

func (l *loader) read(name string, in io.Reader) {
	for _, root := range l.Stream(name, in) {
		l.sort(Document{Node: root, File: name, Verbatim: true})
	}
}
