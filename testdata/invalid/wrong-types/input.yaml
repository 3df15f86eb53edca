apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: 2025.10}
  endpoints: EndpointSlice
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: types, namespace: apps}
spec:
  host: [a.example.com]
  labels: {version: 1.10}
  service: {port: eighty}
  volumes:
  - config
  route: {redirectHTTP: yes}
  redis:
  auth:
    allow: {groups: [010, true], users: ada}
    display: {name: !Env NAME}
    forwardAuth:
    oauth2: {secret: true}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: zeroes, namespace: apps}
spec:
  service: {ports: {a: 0, b: 010}}
  volumes: {data: {class: ""}}
  auth: false
