package apiserver

import (
	"strings"
	"testing"

	"krm-authentik.dev/krm-authentik/e2e/internal/product"
)

// borderline is a bundle at or just past one of the server's limits. Each part is YAML.
type borderline struct{ metadata, spec, platform string }

func (b borderline) input() string {
	return `
apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: "https://auth.example.com", version: "2026.8"}
  secrets: {backend: generated}
  backup: {endpoint: "https://s3.example.com", bucket: backups}
  ` + b.platform + `
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {` + b.metadata + `}
spec: {` + b.spec + `}
`
}

func long(length int) string { return strings.Repeat("x", length) }

func borderlineCases() map[string]borderline {
	const (
		metadata   = "name: app, namespace: apps"
		routed     = "host: app.example.com, service: {port: 80}, auth: {forwardAuth: {}}"
		everything = "host: app.example.com, service: {port: 80, external: {addresses: [192.0.2.1]}}, volumes: {data: {}}, " +
			"auth: {forwardAuth: {}, oauth2: {}, ldap: {}}, postgresql: {backup: {}}, redis: {password: true}"
		gateway = "kind: HTTPRoute, gateway: {name: gw, namespace: traefik, sectionName: websecure}"
	)
	cases := map[string]borderline{}
	add := func(topic string, build func(value string) borderline, values ...string) {
		for _, value := range values {
			cases[topic+" "+strings.ReplaceAll(value, long(40), "…")] = build(value)
		}
	}
	inSpec := func(before, after string) func(string) borderline {
		return func(value string) borderline { return borderline{metadata: metadata, spec: before + value + after} }
	}

	add("metadata", func(value string) borderline { return borderline{metadata: value, spec: everything} },
		"name: 2048-game, namespace: apps", "name: dot.ted, namespace: apps", "name: a--b, namespace: 1st",
		"name: Upper, namespace: apps", "name: "+long(64)+", namespace: apps", "name: "+long(253)+", namespace: apps",
		"name: "+long(44)+"-"+long(18)+", namespace: "+long(63), "name: app, namespace: "+long(64), "name: app, namespace: a.b", "name: app")
	add("platform", func(value string) borderline {
		return borderline{metadata: metadata, spec: everything, platform: value}
	},
		"traefik: {ingressClass: Not_A_Name}", "traefik: {entryPoints: []}", "route: {clusterIssuer: 'a b'}", "storage: {class: UPPER}",
		"outposts: {proxy: {name: "+long(70)+"}}", "outposts: {proxy: {name: a_b}}", "endpoints: []",
		"route: {kind: HTTPRoute, gateway: {name: gw, namespace: a.b, sectionName: x}}",
		"route: {kind: HTTPRoute, gateway: {name: gw, sectionName: Not_A_Name}}")
	add("bundle", inSpec(everything+", ", ""),
		"slug: 1st", "slug: a_b", "slug: "+long(63), "slug: "+long(64), "component: Web", "component: "+long(63), "component: "+long(64),
		"labels: {a: "+long(64)+"}", "labels: {'a b': c}", "labels: {a: '-b'}", "labels: {a: 1}", "labels: {a/b/c: d}",
		"labels: {kubernetes.io/service-name: other}", "labels: {"+long(64)+": a}")
	for kind, route := range map[string]string{"Ingress": "", "IngressRoute": "kind: IngressRoute, clusterIssuer: ca", "HTTPRoute": gateway} {
		add(kind+" host", inSpec("service: {port: 80}, auth: {forwardAuth: {}}, route: {"+route+"}, host: '", "'"),
			"*.example.com", "UPPER.example.com", "example.com.", "192.0.2.1", "a_b.example.com", "localhost", "example.com:8443",
			"bücher.example", long(64)+".example.com", strings.Repeat(long(60)+".", 4)+"example")
	}
	add("service", inSpec("service: {", "}"),
		"port: 0", "port: 65536", "port: 80, targetPort: 65536", "port: 80, targetPort: '8080'", "port: 80, targetPort: "+long(16),
		"port: 80, targetPort: a--b", "ports: {}", "type: Headless", "ports: {"+long(63)+": {port: 80}}", "ports: {"+long(64)+": {port: 80}}",
		"ports: {Web: {port: 80}}", "ports: {a: {port: 80}, b: {port: 80}}", "ports: {a: {port: 80, protocol: tcp}}",
		"ports: {a: {port: 80, appProtocol: 'a b'}}", "ports: {a: {port: 80, nodePort: 30080}}",
		"type: NodePort, ports: {a: {port: 80, nodePort: 30080}, b: {port: 81, nodePort: 30080}}",
		"type: NodePort, ports: {a: {port: 80, nodePort: 65536}}", "type: Headless, port: 80, targetPort: 8080",
		"port: 80, externalTrafficPolicy: Local", "port: 80, selector: {a: 'b c'}", "port: 80, selector: {}",
		"port: 80, type: LoadBalancer, external: {hostname: nas.example.com}", "port: 80, external: {hostname: Not_A_Name}",
		"port: 80, type: Headless, external: {addresses: [192.0.2.1]}", "port: 80, targetPort: web, external: {addresses: [192.0.2.1]}",
		"ports: {"+long(63)+": {port: 80}}, external: {addresses: [192.0.2.1]}")
	// These addresses are only ever stored. Nothing connects to them.
	add("addresses", inSpec("service: {port: 80, external: {addresses: [", "]}}"),
		"", "127.0.0.1", "0.0.0.0", "169.254.1.1", "224.0.0.1", "192.000.002.001", "192.0.2.1, 192.0.2.1", "192.0.2.0/24",
		"'::1'", "'::'", "'fe80::1'", "'ff02::1'", "'2001:db8::1%eth0'", "'::ffff:192.0.2.1'", "'2001:DB8:0::1'", "192.0.2.1, '2001:db8::1'")
	add("route", inSpec(routed+", route: {", "}"),
		"tlsSecret: Not_A_Name", "annotations: {'a b': c}", "annotations: {a: 1}", "annotations: {kubernetes.io/ingress.class: nginx}",
		"middlewares: [{name: Upper, spec: {compress: {}}}]", "middlewares: [{name: "+long(253)+", spec: {compress: {}}}]",
		"middlewares: [{name: a, spec: {compres: {}}}]", "middlewares: [{name: a, spec: {}}]",
		gateway+", middlewares: ["+strings.Repeat("{ref: apps/m}, ", 16)+"]")
	add("volume", inSpec("volumes: {", "}"),
		"a: {size: 0}", "a: {size: -1Gi}", "a: {size: 1000000000}", "a: {size: 1e9}", "a: {size: 100m}", "a: {size: 1GB}", "a: {size: 0.1Gi}",
		"a: {class: ''}", "a: {class: Not_A_Name}", "a: {claimName: Not_A_Name}", "a: {accessMode: RWO}", "Upper: {}", long(253)+": {}")
	add("secret", inSpec("host: app.example.com, auth: {oauth2: {secret: {", "}}}"),
		"name: Not_A_Name", "name: "+long(253), "revision: -1", "labels: {'a b': c}", "data: {'a b': {value: c}}", "data: {'..a': {value: c}}",
		"data: {"+long(254)+": {value: c}}", "data: {port: {value: 80}}", "data: {}")
	add("postgresql", inSpec("postgresql: {", "}"),
		"instances: 0", "instances: -1", "size: 0", "parameters: {max_connections: 200}", "resources: {limits: {cpu: lots}}",
		"resources: {limits: {cpu: 0.5}}", "resources: {limit: {cpu: 1}}", "backup: {method: barman, retention: 0d}",
		"backup: {method: barman, retention: 12h}", "backup: {method: barman, retention: 1y}", "backup: {secretName: Not_A_Name}")
	add("redis", inSpec("redis: {", "}"), "size: 0", "size: 1e9", "resources: {requests: {memory: 1GB}}")
	return cases
}

func TestWhatValidateAcceptsTheServerAccepts(t *testing.T) {
	accepted, refused := 0, 0
	for name, c := range borderlineCases() {
		t.Run(name, func(t *testing.T) {
			switch verdict := product.Run(t, c.input(), "validate", "-"); verdict.ExitCode {
			case 0:
				accepted++
				applyTwice(t, product.Render(t, c.input()))
			case 1:
				refused++
			default:
				t.Errorf("validate exited with %d:\n%s", verdict.ExitCode, verdict.Stderr)
			}
		})
	}
	t.Logf("%d accepted, %d refused", accepted, refused)
	if accepted+refused > 1 && (accepted == 0 || refused == 0) {
		t.Error("the cases no longer lie on both sides of the limits")
	}
}
