apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2026.8"}
  secrets: {backend: generated}
  outposts:
    proxy: {extraProviders: [web-provider]}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: same, namespace: one}
spec:
  volumes: {data: {}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: same, namespace: two}
spec:
  volumes: {data: {}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: a, namespace: one}
spec:
  host: a.example.com
  volumes: {b-data: {}}
  auth:
    roles: {admin: Admin}
    ldap: {}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: a-admin, namespace: one}
spec:
  auth:
    oauth2: {clientType: public, redirectURIs: [https://example.com], clientID: shared}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: a-ldap, namespace: one}
spec:
  auth:
    oauth2: {clientType: public, redirectURIs: [https://example.com], clientID: shared, secret: false}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: a-b, namespace: one}
spec:
  volumes: {data: {}}
  auth:
    ldap: {baseDN: "DC=a,DC=example,DC=com"}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: web, namespace: team}
spec:
  host: web.example.com
  service: {port: 80}
  route:
    middlewares: [{name: gatekeeper, spec: {compress: {}}}]
  auth: {forwardAuth: {}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: web-open, namespace: other}
spec:
  host: WEB.example.com
  service: {port: 80}
  auth: none
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: z, namespace: x-y}
spec:
  host: z.example.com
  service: {port: 80}
  auth: {forwardAuth: {}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: y-z, namespace: x}
spec:
  host: y-z.example.com
  service: {port: 80}
  auth: {forwardAuth: {}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: cache, namespace: one}
spec:
  redis: {}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: cache-redis, namespace: one}
spec:
  service: {port: 6379}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: cache, namespace: one}
spec:
  redis: {}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: second}
spec:
  authentik: {url: https://auth.example.com}
