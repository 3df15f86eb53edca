apiVersion: apps/v1
kind: Deployment
metadata:
  name: paperless
  namespace: documents
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: paperless}
  template:
    metadata:
      labels: {app.kubernetes.io/name: paperless}
    spec:
      enableServiceLinks: false
      containers:
      - name: paperless
        image: ghcr.io/paperless-ngx/paperless-ngx:latest
        ports:
        - containerPort: 8000
