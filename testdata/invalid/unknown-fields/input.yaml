apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, verison: "2026.8"}
  colour: blue
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: sonarr, namespace: media}
spec:
  host: sonarr.example.com
  host: other.example.com
  service: {prot: 8989}
  auth:
    alow: {groups: [media]}
    forwardauth: {}
---
apiVersion: krm-authentik.dev/v1
kind: AppBundel
metadata: {name: radarr, namespace: media}
spec:
  service: {port: 70000}
---
apiVersion: krm-authentik.io/v1alpha1
kind: AppBundle
metadata: {name: lidarr, namepsace: media}
spec:
  service: {port: 80}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: Database
metadata: {name: x}
