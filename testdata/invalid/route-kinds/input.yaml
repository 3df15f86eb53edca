apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: gateway, namespace: apps}
spec:
  host: gateway.example.com
  service:
    port: 443
    external: {hostname: nas.example.net}
  route:
    kind: HTTPRoute
    scheme: https
    insecureSkipVerify: true
    tlsSecret: cert
    middlewares: [{ref: infra/hsts}, {ref: secure@file}]
  auth: none
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: redirect, namespace: apps}
spec:
  host: redirect.example.com
  service: {existing: web}
  route: {kind: HTTPRoute, gateway: {name: edge}, redirectHTTP: true}
  auth: none
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: crd, namespace: apps}
spec:
  host: crd.example.com
  service: {ports: {web: 80, metrics: 9090}}
  route:
    kind: IngressRoute
    gateway: {name: edge}
    annotations: {traefik.ingress.kubernetes.io/router.priority: "5"}
    middlewares: [{ref: infra/hsts}]
  auth: none
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: ingress, namespace: apps}
spec:
  host: ingress.example.com
  service: {existing: other, port: 8443}
  route: {scheme: https}
  auth: none
