package authentik

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	outpostPath   = "/outpost.goauthentik.io"
	authorizePath = "/application/o/authorize/"
	sessionCookie = "authentik_proxy"
)

// ErrDenied is Authentik's refusal of a user whom the application's policies do not admit.
var ErrDenied = errors.New("denied by the application's policies")

// Outpost stands in for a proxy outpost in forward_single mode. It follows Authentik's source in
// how it picks an application, what it lets through and which headers it answers with.
type Outpost struct {
	Embedded               bool   // part of the server, with no Service of its own
	Namespace, ServiceName string // of the Service that Authentik would make

	name, authentikURL string
	server             *Server
	implementation     Implementation
	apps               map[string]application // by host
	sessions           sync.Map               // token to session
}

type application struct {
	slug, provider string
	external       *url.URL
	publicPaths    []*regexp.Regexp
}

type session struct {
	provider, username string
	extraHeaders       map[string]string
}

func (o *Outpost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	app, known := o.lookUp(cmp.Or(r.Header.Get("X-Forwarded-Host"), r.Host))
	switch {
	case r.URL.Path == outpostPath+"/ping":
		w.WriteHeader(http.StatusNoContent)
	case !known:
		http.Error(w, "no app for hostname", http.StatusBadRequest)
	case r.URL.Path == outpostPath+"/auth/traefik":
		o.forwardAuth(w, r, app)
	// The real outpost also takes a callback that arrives as a forward-auth request. This one
	// does not, so a login proves that the outpost has its own route.
	case r.URL.Path == outpostPath+"/callback":
		http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: r.FormValue("code"), Path: "/", Secure: true})
		http.Redirect(w, r, r.FormValue("state"), http.StatusFound)
	default:
		http.NotFound(w, r)
	}
}

// lookUp finds a host's application. An outpost with only one uses it for every host.
func (o *Outpost) lookUp(host string) (application, bool) {
	for appHost, app := range o.apps {
		if appHost == host || len(o.apps) == 1 {
			return app, true
		}
	}
	return application{}, false
}

func (o *Outpost) forwardAuth(w http.ResponseWriter, r *http.Request, app application) {
	forwarded, err := url.Parse(r.Header.Get("X-Forwarded-Proto") + "://" + r.Header.Get("X-Forwarded-Host") + r.Header.Get("X-Forwarded-Uri"))
	if err != nil {
		http.Error(w, "configuration error", http.StatusInternalServerError)
		return
	}
	if cookie, err := r.Cookie(sessionCookie); err == nil {
		if found, ok := o.sessions.Load(cookie.Value); ok && found.(session).provider == app.provider {
			o.addHeaders(w.Header(), app, found.(session))
			return
		}
	}
	path := o.implementation.path(forwarded)
	if slices.ContainsFunc(app.publicPaths, func(pattern *regexp.Regexp) bool { return pattern.MatchString(path) }) {
		return
	}
	query := url.Values{
		"redirect_uri": {app.external.JoinPath(outpostPath, "callback").String()},
		"state":        {forwarded.String()},
	}
	http.Redirect(w, r, strings.TrimSuffix(o.authentikURL, "/")+authorizePath+"?"+query.Encode(), http.StatusFound)
}

func (o *Outpost) addHeaders(header http.Header, app application, s session) {
	for _, claim := range []string{"groups", "entitlements", "email", "name", "uid", "jwt", "meta-jwks", "meta-version"} {
		header.Set("X-authentik-"+claim, claim+" of "+s.username)
	}
	header.Set("X-authentik-username", s.username)
	header.Set("X-authentik-meta-outpost", o.name)
	header.Set("X-authentik-meta-provider", app.provider)
	header.Set("X-authentik-meta-app", app.slug)
	for name, value := range s.extraHeaders {
		header.Set(name, value)
	}
}

// Authorize plays Authentik's login page, at an address to which the outpost sent a browser.
// It returns the callback to which Authentik would send the user.
func (o *Outpost) Authorize(loginURL, username string) (string, error) {
	login, err := url.Parse(loginURL)
	if err != nil || login.Path != authorizePath {
		return "", fmt.Errorf("%q is not the login page", loginURL)
	}
	callback, err := url.Parse(login.Query().Get("redirect_uri"))
	if err != nil {
		return "", err
	}
	result, err := o.server.judge(o.name, callback.Host, username)
	if err != nil {
		return "", err
	}
	if !result.Admitted {
		return "", ErrDenied
	}
	token := rand.Text()
	o.sessions.Store(token, session{provider: o.apps[callback.Host].provider, username: username, extraHeaders: result.Headers})
	callback.RawQuery = url.Values{"code": {token}, "state": {login.Query().Get("state")}}.Encode()
	return callback.String(), nil
}

// Serves reports whether the outpost has an application for a host.
func (o *Outpost) Serves(host string) bool {
	_, has := o.apps[host]
	return has
}
