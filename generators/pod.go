package generators

// The parts of a pod that are generated, for workloads and for Authentik's worker.
type (
	envVar struct {
		Name      string     `yaml:"name"`
		Value     *string    `yaml:"value,omitempty"`
		ValueFrom *envSource `yaml:"valueFrom,omitempty"`
	}
	envSource struct {
		SecretKeyRef secretKeyRef `yaml:"secretKeyRef"`
	}
	secretKeyRef struct {
		Key      secretKey `yaml:",inline"`
		Optional bool      `yaml:"optional,omitempty"`
	}
	podVolume struct {
		Name      string           `yaml:"name"`
		Claim     *claimSource     `yaml:"persistentVolumeClaim,omitempty"`
		Projected *projectedVolume `yaml:"projected,omitempty"`
		EmptyDir  *struct{}        `yaml:"emptyDir,omitempty"`
	}
	claimSource struct {
		ClaimName string `yaml:"claimName"`
	}
	projectedVolume struct {
		Sources []projection `yaml:"sources"`
	}
	projection struct {
		ConfigMap *projectedObject `yaml:"configMap,omitempty"`
		Secret    *projectedObject `yaml:"secret,omitempty"`
	}
	projectedObject struct {
		Name     string      `yaml:"name"`
		Optional bool        `yaml:"optional"`
		Items    []keyToPath `yaml:"items,omitempty"`
	}
	keyToPath struct {
		Key  string `yaml:"key"`
		Path string `yaml:"path"`
	}
	volumeMount struct {
		Name      string `yaml:"name"`
		MountPath string `yaml:"mountPath"`
		ReadOnly  bool   `yaml:"readOnly,omitempty"`
	}
	volumeDevice struct {
		Name       string `yaml:"name"`
		DevicePath string `yaml:"devicePath"`
	}
	container struct {
		Name            string           `yaml:"name"`
		Image           string           `yaml:"image"`
		Command         []string         `yaml:"command,omitempty"`
		Env             []envVar         `yaml:"env"`
		VolumeMounts    []volumeMount    `yaml:"volumeMounts,omitempty"`
		SecurityContext *securityContext `yaml:"securityContext"`
	}
	securityContext struct {
		RunAsUser                int                 `yaml:"runAsUser"`
		RunAsNonRoot             bool                `yaml:"runAsNonRoot"`
		AllowPrivilegeEscalation bool                `yaml:"allowPrivilegeEscalation"`
		Capabilities             map[string][]string `yaml:"capabilities"`
		SeccompProfile           map[string]string   `yaml:"seccompProfile"`
	}
)

func plainEnv(name, value string) envVar {
	return envVar{Name: name, Value: &value}
}

func secretEnv(name string, key secretKey) envVar {
	return envVar{Name: name, ValueFrom: &envSource{secretKeyRef{Key: key}}}
}

// restricted meets the Pod Security Standard of that name.
func restricted(user int) *securityContext {
	return &securityContext{
		RunAsUser: user, RunAsNonRoot: true,
		Capabilities: map[string][]string{"drop": {"ALL"}}, SeccompProfile: map[string]string{"type": "RuntimeDefault"},
	}
}
