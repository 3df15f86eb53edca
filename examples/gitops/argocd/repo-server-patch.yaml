# A strategic merge patch that adds the plugin's sidecar to Argo CD's repo server.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
  namespace: argocd
spec:
  template:
    spec:
      containers:
        - name: krm-authentik
          # Build this image from the repository's Dockerfile, and push it to your registry.
          image: registry.example.com/you/krm-authentik:VERSION
          command: [/var/run/argocd/argocd-cmp-server]
          securityContext: {runAsNonRoot: true, runAsUser: 999}
          volumeMounts:
            - {name: var-files, mountPath: /var/run/argocd}
            - {name: plugins, mountPath: /home/argocd/cmp-server/plugins}
            - {name: krm-authentik-plugin, mountPath: /home/argocd/cmp-server/config/plugin.yaml, subPath: plugin.yaml}
            - {name: krm-authentik-tmp, mountPath: /tmp}
      volumes:
        - name: krm-authentik-plugin
          configMap: {name: krm-authentik-plugin}
        - name: krm-authentik-tmp
          emptyDir: {}
