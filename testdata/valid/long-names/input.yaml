apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2026.8"}
  secrets: {backend: generated}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: an-application-with-a-name-that-goes-on-and-on-and-on, namespace: apps}
spec:
  component: and-a-component-that-does-too
  host: long.example.com
  service: {port: 80}
  postgresql: {}
  redis: {}
  auth: {forwardAuth: {}}
