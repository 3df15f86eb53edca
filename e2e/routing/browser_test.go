package routing

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"krm-authentik.dev/krm-authentik/e2e/internal/authentik"
)

// browser keeps cookies, follows no redirect, and sends paths and header names as typed.
type browser struct {
	*site
	client *http.Client
	header http.Header
}

func (s *site) newBrowser() *browser {
	s.t.Helper()
	jar, err := cookiejar.New(nil)
	if err != nil {
		s.t.Fatal(err)
	}
	return &browser{site: s, header: http.Header{}, client: &http.Client{
		Transport: s.traefik.Transport(), Jar: jar, Timeout: 30 * time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

type page struct {
	status   int
	location string
	app      *received // nil unless an app answered
}

func (p page) String() string {
	if p.app != nil {
		return fmt.Sprintf("%s answering %s", p.app.App, p.app.URI)
	}
	return strings.TrimSpace(fmt.Sprintf("status %d %s", p.status, p.location))
}

func (b *browser) get(app, path string) page {
	b.t.Helper()
	target := &url.URL{Scheme: "https", Host: b.host(app), Opaque: path}
	if strings.HasPrefix(path, "//") {
		// Go would take the first segment for a host.
		target.Opaque = "//" + target.Host + path
	}
	return b.fetch(target)
}

func (b *browser) open(address string) page {
	b.t.Helper()
	target, err := url.Parse(address)
	if err != nil {
		b.t.Fatal(err)
	}
	return b.fetch(target)
}

func (b *browser) fetch(target *url.URL) page {
	b.t.Helper()
	response, err := b.client.Do(&http.Request{Method: http.MethodGet, URL: target, Header: b.header.Clone()})
	if err != nil {
		b.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	result := page{status: response.StatusCode, location: response.Header.Get("Location")}
	if response.Header.Get("Content-Type") == "application/json" {
		if err := json.NewDecoder(response.Body).Decode(&result.app); err != nil {
			b.t.Fatal(err)
		}
	}
	return result
}

// reach requests a path that the app must answer, and returns what the app saw.
func (b *browser) reach(app, path string) received {
	b.t.Helper()
	result := b.get(app, path)
	if result.app == nil {
		b.t.Fatalf("%s%s: got %s, want the app's answer", app, path, result)
	}
	return *result.app
}

// isLogin reports whether a page sends the browser to the site's Authentik.
func (s *site) isLogin(p page) bool {
	return p.status == http.StatusFound && strings.HasPrefix(p.location, "https://"+s.host("auth")+"/")
}

// tryLogIn follows the whole login, from a protected path back to it.
func (b *browser) tryLogIn(app, path, username string) (page, error) {
	b.t.Helper()
	first := b.get(app, path)
	if !b.isLogin(first) {
		b.t.Fatalf("%s%s: got %s, want the login page", app, path, first)
	}
	callback, err := b.outpostOf(app).Authorize(first.location, username)
	if err != nil {
		return page{}, err
	}
	back := b.open(callback)
	if back.status != http.StatusFound || b.isLogin(back) {
		b.t.Fatalf("the callback did not reach the outpost: got %s", back)
	}
	return b.open(back.location), nil
}

// logIn adds a user and returns their browser, signed in to an app.
func (s *site) logIn(app string, user authentik.User) *browser {
	s.t.Helper()
	s.authentik.AddUser(s.t, user)
	b := s.newBrowser()
	if result, err := b.tryLogIn(app, "/admin", user.Username); err != nil || result.app == nil {
		s.t.Fatalf("%s could not log in to %s: %s, %v", user.Username, app, result, err)
	}
	return b
}

func (s *site) outpostOf(app string) *authentik.Outpost {
	s.t.Helper()
	for _, outpost := range s.outposts {
		if outpost.Serves(s.host(app)) {
			return outpost
		}
	}
	s.t.Fatalf("no outpost serves %s", app)
	return nil
}
