apiVersion: v1
kind: Service
metadata:
  name: sonarr-web
  namespace: acme-media
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: sonarr
    krm-authentik.dev/bundle: sonarr-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=apps,bundle=sonarr-web
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: sonarr
  ports:
  - name: http
    port: 8989
    targetPort: 8989
    protocol: TCP
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: sonarr-web
  namespace: acme-media
  labels:
    app.kubernetes.io/component: pvc
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: sonarr
    krm-authentik.dev/bundle: sonarr-web
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    k8up.io/backup: "true"
    krm-authentik.dev/owner: platform=acme,side=apps,bundle=sonarr-web
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    resize.kubesphere.io/storage-limit: 10Gi
    resize.kubesphere.io/storage_limit: 10Gi
spec:
  accessModes:
  - ReadWriteOnce
  volumeMode: Filesystem
  resources:
    requests:
      storage: 2Gi
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata:
  name: sonarr-web-gatekeeper
  namespace: acme-media
  labels:
    app.kubernetes.io/component: ak-gatekeeper
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: sonarr
    krm-authentik.dev/bundle: sonarr-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=apps,bundle=sonarr-web
spec:
  forwardAuth:
    address: http://ak-acme-proxy-outpost.acme-auth.svc:9000/outpost.goauthentik.io/auth/traefik
    trustForwardHeader: false
    authResponseHeaders:
    - X-authentik-username
    - X-authentik-groups
    - X-authentik-entitlements
    - X-authentik-email
    - X-authentik-name
    - X-authentik-uid
    - X-authentik-jwt
    - X-authentik-meta-jwks
    - X-authentik-meta-outpost
    - X-authentik-meta-provider
    - X-authentik-meta-app
    - X-authentik-meta-version
    authResponseHeadersRegex: (?i)^x[^a-z0-9]authentik[^a-z0-9]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: sonarr-web-outpost
  namespace: acme-auth
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: sonarr
    krm-authentik.dev/bundle: sonarr-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=authentik,bundle=sonarr-web
    traefik.ingress.kubernetes.io/router.entrypoints: websecure
    traefik.ingress.kubernetes.io/router.tls: "true"
spec:
  ingressClassName: traefik
  tls:
  - hosts:
    - sonarr.example.com
  rules:
  - host: sonarr.example.com
    http:
      paths:
      - path: /outpost.goauthentik.io/
        pathType: Prefix
        backend:
          service:
            name: ak-acme-proxy-outpost
            port:
              number: 9000
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: sonarr-web
  namespace: acme-media
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: sonarr
    krm-authentik.dev/bundle: sonarr-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=apps,bundle=sonarr-web
    traefik.ingress.kubernetes.io/router.entrypoints: websecure
    traefik.ingress.kubernetes.io/router.middlewares: acme-media-sonarr-web-gatekeeper@kubernetescrd
    traefik.ingress.kubernetes.io/router.tls: "true"
spec:
  ingressClassName: traefik
  tls:
  - hosts:
    - sonarr.example.com
  rules:
  - host: sonarr.example.com
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: sonarr-web
            port:
              number: 8989
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sonarr-web-outputs
  namespace: acme-media
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: sonarr
    krm-authentik.dev/bundle: sonarr-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=apps,bundle=sonarr-web
data:
  forwardAuth.middleware: acme-media-sonarr-web-gatekeeper@kubernetescrd
---
apiVersion: v1
kind: Service
metadata:
  name: wiki-web
  namespace: acme-apps
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: wiki
    krm-authentik.dev/bundle: wiki-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=apps,bundle=wiki-web
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: wiki
  ports:
  - name: http
    port: 3000
    targetPort: 3000
    protocol: TCP
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wiki-web
  namespace: acme-apps
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: wiki
    krm-authentik.dev/bundle: wiki-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=apps,bundle=wiki-web
    traefik.ingress.kubernetes.io/router.entrypoints: websecure
    traefik.ingress.kubernetes.io/router.tls: "true"
spec:
  ingressClassName: traefik
  tls:
  - hosts:
    - wiki.example.com
  rules:
  - host: wiki.example.com
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: wiki-web
            port:
              number: 3000
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: acme-oauth2-wiki-web
  namespace: acme-auth
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: wiki
    krm-authentik.dev/blueprint: "true"
    krm-authentik.dev/bundle: wiki-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=authentik,bundle=wiki-web
data:
  acme-oauth2-wiki-web.yaml: |
    version: 1
    metadata:
      name: "krm-authentik/acme/acme-oauth2-wiki-web"
      labels:
        "krm-authentik.dev/bundle": "wiki-web"
        "krm-authentik.dev/digest": "0c5d9b27526ab48563111677bc6e478e"
        "krm-authentik.dev/platform": "acme"
        "krm-authentik.dev/revision": "1"
    entries:
    - model: "authentik_crypto.certificatekeypair"
      id: "signing-key"
      identifiers: {name: "wiki-web Signing"}
      attrs:
        certificate_data: !If
        - !File "/blueprints/krm-authentik/acme/secrets/wiki-web-signing/tls.crt"
        - !File "/blueprints/krm-authentik/acme/secrets/wiki-web-signing/tls.crt"
        - !KeyOf "missing-signing-certificate"
        key_data: !If
        - !File "/blueprints/krm-authentik/acme/secrets/wiki-web-signing/tls.key"
        - !File "/blueprints/krm-authentik/acme/secrets/wiki-web-signing/tls.key"
        - !KeyOf "missing-signing-key"
    - model: "authentik_providers_oauth2.scopemapping"
      id: "mapping/wiki-web"
      identifiers: {name: "wiki-web"}
      attrs:
        scope_name: "wiki-web"
        description: ""
        expression: |
          return {"wiki_groups": [group.name for group in request.user.all_groups()]}
    - model: "authentik_providers_oauth2.oauth2provider"
      id: "provider/wiki-web"
      identifiers: {name: "wiki-web"}
      attrs:
        authentication_flow: !If
        - !Find ["authentik_flows.flow", ["slug", "default-authentication-flow"]]
        - !Find ["authentik_flows.flow", ["slug", "default-authentication-flow"]]
        - !KeyOf "missing-authentication-flow"
        authorization_flow: !Find ["authentik_flows.flow", ["slug", "default-provider-authorization-implicit-consent"]]
        invalidation_flow: !Find ["authentik_flows.flow", ["slug", "default-provider-invalidation-flow"]]
        client_type: "confidential"
        client_id: "3f0c9a52-7c1e-4d0b-9a56-0d1b7e6c2f44"
        client_secret: !If
        - !File "/blueprints/krm-authentik/acme/secrets/wiki-web-oauth2-r1/client_secret"
        - !File "/blueprints/krm-authentik/acme/secrets/wiki-web-oauth2-r1/client_secret"
        - !KeyOf "missing-oauth2-secret"
        grant_types: ["authorization_code", "refresh_token"]
        redirect_uris: [{matching_mode: "strict", url: "https://wiki.example.com/login/callback"}]
        property_mappings:
        - !Find ["authentik_providers_oauth2.scopemapping", ["managed", "goauthentik.io/providers/oauth2/scope-email"]]
        - !Find ["authentik_providers_oauth2.scopemapping", ["managed", "goauthentik.io/providers/oauth2/scope-openid"]]
        - !Find ["authentik_providers_oauth2.scopemapping", ["managed", "goauthentik.io/providers/oauth2/scope-profile"]]
        - !KeyOf "mapping/wiki-web"
        signing_key: !KeyOf "signing-key"
        sub_mode: "user_username"
        issuer_mode: "per_provider"
        include_claims_in_id_token: true
        access_token_validity: "hours=1"
        refresh_token_validity: "days=30"
        logout_uri: ""
        logout_method: "backchannel"
    - model: "authentik_policies_expression.expressionpolicy"
      id: "policy/wiki-web"
      identifiers: {name: "wiki-web-access"}
      attrs:
        expression: |-
          groups = ["kydah-wiki-web", "kydah-wiki-web-admin"]
          users = []
          if request.user.username in users:
              return True
          return any(ak_is_group_member(request.user, name=group) for group in groups)
    - model: "authentik_core.application"
      id: "application/wiki-web"
      identifiers: {slug: "wiki-web"}
      attrs:
        name: "wiki-web"
        provider: !KeyOf "provider/wiki-web"
        policy_engine_mode: "all"
        group: ""
        meta_description: ""
        meta_publisher: "krm-authentik (acme)"
        meta_launch_url: "https://wiki.example.com"
    - model: "authentik_policies.policybinding"
      identifiers: {target: !KeyOf "application/wiki-web", order: 0}
      attrs:
        policy: !KeyOf "policy/wiki-web"
        group: null
        user: null
        enabled: true
        negate: false
        failure_result: false
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: wiki-web-outputs
  namespace: acme-apps
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: wiki
    krm-authentik.dev/bundle: wiki-web
  annotations:
    krm-authentik.dev/owner: platform=acme,side=apps,bundle=wiki-web
data:
  oauth2.authorizeURL: https://auth.example.com/application/o/authorize/
  oauth2.clientID: "3f0c9a52-7c1e-4d0b-9a56-0d1b7e6c2f44"
  oauth2.discoveryURL: https://auth.example.com/application/o/wiki-web/.well-known/openid-configuration
  oauth2.issuer: https://auth.example.com/application/o/wiki-web/
  oauth2.jwksURL: https://auth.example.com/application/o/wiki-web/jwks/
  oauth2.logoutURL: https://auth.example.com/application/o/wiki-web/end-session/
  oauth2.tokenURL: https://auth.example.com/application/o/token/
  oauth2.userinfoURL: https://auth.example.com/application/o/userinfo/
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: acme-groups
  namespace: acme-auth
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    krm-authentik.dev/blueprint: "true"
  annotations:
    krm-authentik.dev/owner: platform=acme,side=authentik
data:
  acme-groups.yaml: |
    version: 1
    metadata:
      name: "krm-authentik/acme/acme-groups"
      labels:
        "krm-authentik.dev/digest": "d81d8b68df453c66811720208b15e6a8"
        "krm-authentik.dev/platform": "acme"
    entries:
    - model: "authentik_core.group"
      id: "group/sonarr-web"
      state: "created"
      identifiers: {name: "kydah-sonarr-web"}
      attrs: {attributes: {"sonarr-web": {kydah_component: "web", kydah_instance: "sonarr"}}}
    - model: "authentik_core.group"
      id: "group/wiki-web"
      state: "created"
      identifiers: {name: "kydah-wiki-web"}
      attrs: {attributes: {"wiki-web": {kydah_component: "web", kydah_instance: "wiki"}}}
    - model: "authentik_core.group"
      state: "created"
      identifiers: {name: "kydah-wiki-web-admin"}
      attrs:
        parent: !KeyOf "group/wiki-web"
        parents: [!KeyOf "group/wiki-web"]
        attributes: {"wiki-web": {kydah_app_group: "Administrators", kydah_component: "web", kydah_instance: "wiki"}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: acme-outpost-proxy
  namespace: acme-auth
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    krm-authentik.dev/blueprint: "true"
  annotations:
    krm-authentik.dev/owner: platform=acme,side=authentik
data:
  acme-outpost-proxy.yaml: |
    version: 1
    metadata:
      name: "krm-authentik/acme/acme-outpost-proxy"
      labels:
        "krm-authentik.dev/digest": "4035b6af8de88ba9b8fac942e741cf4f"
        "krm-authentik.dev/platform": "acme"
    entries:
    - model: "authentik_providers_proxy.proxyprovider"
      id: "provider/sonarr-web-gatekeeper"
      identifiers: {name: "sonarr-web-provider"}
      attrs:
        mode: "forward_single"
        external_host: "https://sonarr.example.com"
        authentication_flow: !If
        - !Find ["authentik_flows.flow", ["slug", "default-authentication-flow"]]
        - !Find ["authentik_flows.flow", ["slug", "default-authentication-flow"]]
        - !KeyOf "missing-authentication-flow"
        authorization_flow: !Find ["authentik_flows.flow", ["slug", "default-provider-authorization-implicit-consent"]]
        invalidation_flow: !Find ["authentik_flows.flow", ["slug", "default-provider-invalidation-flow"]]
        property_mappings:
        - !Find ["authentik_providers_oauth2.scopemapping", ["managed", "goauthentik.io/providers/oauth2/scope-openid"]]
        - !Find ["authentik_providers_oauth2.scopemapping", ["managed", "goauthentik.io/providers/proxy/scope-proxy"]]
        access_token_validity: "hours=10"
        intercept_header_auth: true
        basic_auth_enabled: false
        basic_auth_user_attribute: ""
        basic_auth_password_attribute: ""
        skip_path_regex: ""
    - model: "authentik_policies_expression.expressionpolicy"
      id: "policy/sonarr-web-gatekeeper"
      identifiers: {name: "sonarr-web-gatekeeper-access"}
      attrs:
        expression: |-
          groups = ["kydah-sonarr-web"]
          users = []
          if request.user.username in users:
              return True
          return any(ak_is_group_member(request.user, name=group) for group in groups)
    - model: "authentik_core.application"
      id: "application/sonarr-web-gatekeeper"
      identifiers: {slug: "sonarr-web-gatekeeper"}
      attrs:
        name: "sonarr-web"
        provider: !KeyOf "provider/sonarr-web-gatekeeper"
        policy_engine_mode: "all"
        group: ""
        meta_description: ""
        meta_publisher: "krm-authentik (acme)"
        meta_launch_url: "https://sonarr.example.com"
    - model: "authentik_policies.policybinding"
      identifiers: {target: !KeyOf "application/sonarr-web-gatekeeper", order: 0}
      attrs:
        policy: !KeyOf "policy/sonarr-web-gatekeeper"
        group: null
        user: null
        enabled: true
        negate: false
        failure_result: false
    - model: "authentik_providers_proxy.proxyprovider"
      id: "provider/acme-proxy-guard"
      identifiers: {name: "acme-proxy-guard"}
      attrs:
        mode: "forward_single"
        external_host: "https://acme-proxy-guard.invalid"
        authentication_flow: !If
        - !Find ["authentik_flows.flow", ["slug", "default-authentication-flow"]]
        - !Find ["authentik_flows.flow", ["slug", "default-authentication-flow"]]
        - !KeyOf "missing-authentication-flow"
        authorization_flow: !Find ["authentik_flows.flow", ["slug", "default-provider-authorization-implicit-consent"]]
        invalidation_flow: !Find ["authentik_flows.flow", ["slug", "default-provider-invalidation-flow"]]
        property_mappings:
        - !Find ["authentik_providers_oauth2.scopemapping", ["managed", "goauthentik.io/providers/oauth2/scope-openid"]]
        - !Find ["authentik_providers_oauth2.scopemapping", ["managed", "goauthentik.io/providers/proxy/scope-proxy"]]
        access_token_validity: "hours=1"
        intercept_header_auth: false
        basic_auth_enabled: false
        basic_auth_user_attribute: ""
        basic_auth_password_attribute: ""
        skip_path_regex: ""
    - model: "authentik_policies_expression.expressionpolicy"
      id: "policy/acme-proxy-guard"
      identifiers: {name: "acme-proxy-guard-access"}
      attrs: {expression: "return False"}
    - model: "authentik_core.application"
      id: "application/acme-proxy-guard"
      identifiers: {slug: "acme-proxy-guard"}
      attrs:
        name: "acme-proxy-guard"
        provider: !KeyOf "provider/acme-proxy-guard"
        policy_engine_mode: "all"
        group: ""
        meta_description: ""
        meta_publisher: "krm-authentik (acme)"
        meta_launch_url: "blank://blank"
    - model: "authentik_policies.policybinding"
      identifiers: {target: !KeyOf "application/acme-proxy-guard", order: 0}
      attrs:
        policy: !KeyOf "policy/acme-proxy-guard"
        group: null
        user: null
        enabled: true
        negate: false
        failure_result: false
    - model: "authentik_outposts.outpost"
      identifiers: {name: "acme-proxy-outpost"}
      attrs:
        type: "proxy"
        service_connection: !If
        - !Find ["authentik_outposts.kubernetesserviceconnection", ["local", true]]
        - !Find ["authentik_outposts.kubernetesserviceconnection", ["local", true]]
        - !KeyOf "missing-kubernetes-service-connection"
        providers:
        - !KeyOf "provider/sonarr-web-gatekeeper"
        - !KeyOf "provider/acme-proxy-guard"
        - !Find ["authentik_providers_proxy.proxyprovider", ["name", "radarr-web-provider"]]
        config:
          authentik_host: "http://authentik-authentik.acme-auth.svc:80"
          authentik_host_browser: "https://auth.example.com"
          kubernetes_disabled_components: ["ingress", "traefik middleware", "httproute"]
          kubernetes_namespace: "acme-auth"
          kubernetes_replicas: 1
          object_naming_template: "ak-%(name)s"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: acme-authentik-values
  namespace: acme-auth
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    reconcile.fluxcd.io/watch: Enabled
  annotations:
    krm-authentik.dev/owner: platform=acme,side=authentik
data:
  values.yaml: |
    worker:
      volumes:
      - name: krm-authentik-acme
        projected:
          sources:
          - configMap:
              name: acme-groups
              optional: true
          - configMap:
              name: acme-oauth2-wiki-web
              optional: true
          - configMap:
              name: acme-outpost-proxy
              optional: true
          - secret:
              name: wiki-web-oauth2-r1
              optional: true
              items:
              - key: client_secret
                path: secrets/wiki-web-oauth2-r1/client_secret
          - secret:
              name: wiki-web-signing
              optional: true
              items:
              - key: tls.crt
                path: secrets/wiki-web-signing/tls.crt
              - key: tls.key
                path: secrets/wiki-web-signing/tls.key
      volumeMounts:
      - name: krm-authentik-acme
        mountPath: /blueprints/krm-authentik/acme
        readOnly: true
