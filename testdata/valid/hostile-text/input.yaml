apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, adminGroups: [no]}
  emit: authentik
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: "1e3", namespace: apps}
spec:
  labels: {a: "on", b: "010"}
  auth:
    allow:
      groups: ["010", 'a"); return True #', "1:30", "=", "${HOME}", "back\\slash"]
      users: ["2024-13-45", "\U0001F600"]
    roles: {"no": "off"}
    display: {name: "two\nlines", description: "!Env X\x7f\u0085\u2028", section: "<<"}
    oauth2:
      clientType: public
      redirectURIs: ["https://example.com/cb?a=[b]&c=$$"]
