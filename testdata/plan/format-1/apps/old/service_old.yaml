# krm-authentik render wrote apps/old/service_old.yaml, and will overwrite or remove it.
apiVersion: v1
kind: Service
metadata:
  name: old
  namespace: a
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: old
    krm-authentik.dev/bundle: old
  annotations:
    krm-authentik.dev/owner: platform=home,side=apps,bundle=old
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: old
  ports:
  - name: http
    port: 80
    targetPort: 80
    protocol: TCP
