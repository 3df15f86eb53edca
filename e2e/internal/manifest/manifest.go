// Package manifest reads Kubernetes objects from YAML, as kubectl does.
package manifest

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// Objects are manifests, in the order they were written.
type Objects []*unstructured.Unstructured

// Parse reads a YAML stream. A duplicate key fails the test.
func Parse(t testing.TB, text string) Objects {
	t.Helper()
	var objects Objects
	reader := yaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return objects
		}
		object := &unstructured.Unstructured{}
		if err == nil {
			err = yaml.UnmarshalStrict(document, &object.Object)
		}
		if err != nil {
			t.Fatalf("%v in:\n%s", err, document)
		}
		if len(object.Object) > 0 {
			objects = append(objects, object)
		}
	}
}

// Where returns the objects that keep accepts.
func (objects Objects) Where(keep func(*unstructured.Unstructured) bool) Objects {
	return slices.DeleteFunc(slices.Clone(objects), func(object *unstructured.Unstructured) bool { return !keep(object) })
}

// OfKind returns the objects of any of the kinds.
func (objects Objects) OfKind(kinds ...string) Objects {
	return objects.Where(func(object *unstructured.Unstructured) bool { return slices.Contains(kinds, object.GetKind()) })
}

// Named returns the one object of that kind and name.
func (objects Objects) Named(t testing.TB, kind, name string) *unstructured.Unstructured {
	t.Helper()
	found := objects.OfKind(kind).Where(func(object *unstructured.Unstructured) bool { return object.GetName() == name })
	if len(found) != 1 {
		t.Fatalf("found %d of %s %s, want one", len(found), kind, name)
	}
	return found[0]
}

// As converts an object to its Go type.
func As[T any](t testing.TB, object *unstructured.Unstructured) *T {
	t.Helper()
	typed := new(T)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed); err != nil {
		t.Fatalf("%s: %v", ID(object), err)
	}
	return typed
}

// ID names an object in a message.
func ID(object *unstructured.Unstructured) string {
	return object.GetKind() + " " + object.GetNamespace() + "/" + object.GetName()
}
