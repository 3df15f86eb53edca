apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: Home.Lab}
spec:
  authentik: {url: auth.example.com, version: "2024.8", delivery: sidcar}
  traefik: {apiGroup: traefik.containo.us, version: 3.7.1, entryPoints: []}
  secrets: {backend: externalSecrets}
  outposts:
    proxy: {config: {authentik_host_insecure: "true", kubernetes_namespace: other}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: my.app}
spec:
  host: http://app.example.com
  labels: {krm-authentik.dev/blueprint: "true", team: not valid}
  service:
    ports: {Web: 80, again: 80, node: {port: 81, nodePort: 30000}}
    external: {addresses: [127.0.0.1, 10.0.0.300, 10.0.0.0/8, "fe80::1"]}
  volumes:
    a: {size: 5GB}
    b: {size: 500m}
    c: {size: 10Gi, maxSize: 5Gi, accessMode: RWO}
    d: {mountPath: data}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: 2fa, namespace: apps}
spec:
  host: "*.example.com"
  service: {port: 80, selector: {}}
  auth: none
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: placeholder, namespace: apps}
spec:
  host: app.${DOMAIN}
  service: {port: 80}
  auth: none
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: empty, namespace: apps}
spec:
  host: empty.example.com
