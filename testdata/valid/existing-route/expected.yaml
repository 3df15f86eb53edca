# What a Helm chart rendered.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: chart-web
  namespace: apps
  annotations:
    traefik.ingress.kubernetes.io/router.middlewares: infra-hsts@kubernetescrd, apps-chart-gatekeeper@kubernetescrd
spec:
  rules:
  - host: chart.example.com
    http:
      paths:
      - {path: /, pathType: Prefix, backend: {service: {name: chart-web, port: {number: 80}}}}
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata:
  name: chart-gatekeeper
  namespace: apps
  labels:
    app.kubernetes.io/component: ak-gatekeeper
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: chart
    krm-authentik.dev/bundle: chart
  annotations:
    krm-authentik.dev/owner: platform=home,side=apps,bundle=chart
spec:
  forwardAuth:
    address: http://ak-home-proxy-outpost.authentik.svc:9000/outpost.goauthentik.io/auth/traefik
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
  name: chart-outpost
  namespace: authentik
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: chart
    krm-authentik.dev/bundle: chart
  annotations:
    krm-authentik.dev/owner: platform=home,side=authentik,bundle=chart
    traefik.ingress.kubernetes.io/router.entrypoints: websecure
    traefik.ingress.kubernetes.io/router.priority: "1000000"
    traefik.ingress.kubernetes.io/router.tls: "true"
spec:
  ingressClassName: traefik
  tls:
  - hosts:
    - chart.example.com
  rules:
  - host: chart.example.com
    http:
      paths:
      - path: /outpost.goauthentik.io/
        pathType: Prefix
        backend:
          service:
            name: ak-home-proxy-outpost
            port:
              number: 9000
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: chart-outputs
  namespace: apps
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: chart
    krm-authentik.dev/bundle: chart
  annotations:
    krm-authentik.dev/owner: platform=home,side=apps,bundle=chart
data:
  forwardAuth.middleware: apps-chart-gatekeeper@kubernetescrd
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: home-groups
  namespace: authentik
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    krm-authentik.dev/blueprint: "true"
  annotations:
    krm-authentik.dev/owner: platform=home,side=authentik
data:
  home-groups.yaml: |
    version: 1
    metadata:
      name: "krm-authentik/home/home-groups"
      labels:
        "krm-authentik.dev/digest": "efa4363d345e10ff22216dfe4678c22a"
        "krm-authentik.dev/platform": "home"
    entries:
    - model: "authentik_core.group"
      id: "group/chart"
      state: "created"
      identifiers: {name: "app-chart"}
      attrs: {attributes: {chart: {app_component: "", app_instance: "chart"}}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: home-outpost-proxy
  namespace: authentik
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    krm-authentik.dev/blueprint: "true"
  annotations:
    krm-authentik.dev/owner: platform=home,side=authentik
data:
  home-outpost-proxy.yaml: |
    version: 1
    metadata:
      name: "krm-authentik/home/home-outpost-proxy"
      labels:
        "krm-authentik.dev/digest": "eedb8d9acdba6953132053c9fe5bd13e"
        "krm-authentik.dev/platform": "home"
    entries:
    - model: "authentik_providers_proxy.proxyprovider"
      id: "provider/chart-gatekeeper"
      identifiers: {name: "chart-provider"}
      attrs:
        mode: "forward_single"
        external_host: "https://chart.example.com"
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
      id: "policy/chart-gatekeeper"
      identifiers: {name: "chart-gatekeeper-access"}
      attrs:
        expression: |-
          groups = ["app-chart"]
          users = []
          if request.user.username in users:
              return True
          return any(ak_is_group_member(request.user, name=group) for group in groups)
    - model: "authentik_core.application"
      id: "application/chart-gatekeeper"
      identifiers: {slug: "chart-gatekeeper"}
      attrs:
        name: "chart"
        provider: !KeyOf "provider/chart-gatekeeper"
        policy_engine_mode: "all"
        group: ""
        meta_description: ""
        meta_publisher: "krm-authentik (home)"
        meta_launch_url: "https://chart.example.com"
        meta_icon: ""
        meta_hide: false
    - model: "authentik_policies.policybinding"
      identifiers: {target: !KeyOf "application/chart-gatekeeper", order: 0}
      attrs:
        policy: !KeyOf "policy/chart-gatekeeper"
        group: null
        user: null
        enabled: true
        negate: false
        failure_result: false
    - model: "authentik_providers_proxy.proxyprovider"
      id: "provider/home-proxy-guard"
      identifiers: {name: "home-proxy-guard"}
      attrs:
        mode: "forward_single"
        external_host: "https://home-proxy-guard.invalid"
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
      id: "policy/home-proxy-guard"
      identifiers: {name: "home-proxy-guard-access"}
      attrs: {expression: "return False"}
    - model: "authentik_core.application"
      id: "application/home-proxy-guard"
      identifiers: {slug: "home-proxy-guard"}
      attrs:
        name: "home-proxy-guard"
        provider: !KeyOf "provider/home-proxy-guard"
        policy_engine_mode: "all"
        group: ""
        meta_description: ""
        meta_publisher: "krm-authentik (home)"
        meta_launch_url: "blank://blank"
        meta_icon: ""
        meta_hide: true
    - model: "authentik_policies.policybinding"
      identifiers: {target: !KeyOf "application/home-proxy-guard", order: 0}
      attrs:
        policy: !KeyOf "policy/home-proxy-guard"
        group: null
        user: null
        enabled: true
        negate: false
        failure_result: false
    - model: "authentik_outposts.outpost"
      identifiers: {name: "home-proxy-outpost"}
      attrs:
        type: "proxy"
        service_connection: !If
        - !Find ["authentik_outposts.kubernetesserviceconnection", ["local", true]]
        - !Find ["authentik_outposts.kubernetesserviceconnection", ["local", true]]
        - !KeyOf "missing-kubernetes-service-connection"
        providers: [!KeyOf "provider/chart-gatekeeper", !KeyOf "provider/home-proxy-guard"]
        config:
          authentik_host: "http://authentik-server.authentik.svc:80"
          authentik_host_browser: "https://auth.example.com"
          kubernetes_disabled_components: ["ingress", "traefik middleware", "httproute"]
          kubernetes_namespace: "authentik"
          kubernetes_replicas: 1
          object_naming_template: "ak-%(name)s"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: home-authentik-values
  namespace: authentik
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    reconcile.fluxcd.io/watch: Enabled
  annotations:
    krm-authentik.dev/owner: platform=home,side=authentik
data:
  values.yaml: |
    worker:
      volumes:
      - name: krm-authentik-home
        projected:
          sources:
          - configMap:
              name: home-groups
              optional: true
          - configMap:
              name: home-outpost-proxy
              optional: true
      volumeMounts:
      - name: krm-authentik-home
        mountPath: /blueprints/krm-authentik/home
        readOnly: true
