apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: web, namespace: apps}
spec:
  host: web.example.com
  service: {port: 80}
  route:
    middlewares: [{name: gzip, spec: {compress: {}}}]
  volumes: {data: {}}
  redis: {}
  auth: none
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: apps}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: web-data, namespace: apps}
---
apiVersion: v1
kind: Service
metadata: {name: web-redis, namespace: apps}
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: {name: gzip, namespace: apps-web}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: apps
  annotations: {krm-authentik.dev/owner: "platform=other,side=apps,bundle=site"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web-outputs}
