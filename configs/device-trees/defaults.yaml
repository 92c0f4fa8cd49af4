description: Which bundled device stands in for what a device tree leaves out. The first rule that fits applies
# `compatible` lists whole compatible strings, with a shell's wildcards; `only` is the beginning of the cluster's name;
# `has` is a property of the node.
rules:
  - {kind: cpu, compatible: ["arm,cortex-a[5789]", "arm,arm[0-9]*", "marvell,sheeva-v7", "marvell,pj4*", "qcom,scorpion"],
     device: cortex-a7}
  - {kind: cpu, compatible: ["arm,cortex-a1[257]", "brcm,brahma-b15", "qcom,krait"], device: cortex-a15}
  - {kind: cpu, compatible: ["arm,cortex-a53", "arm,cortex-a3[245]", "arm,cortex-a320", "brcm,brahma-b53", "cavium,thunder"],
     device: cortex-a53}
  # The latest bundled cores also stand in for their successors.
  - {kind: cpu, compatible: "arm,cortex-a5[2-9]0*", device: cortex-a520}
  - {kind: cpu, compatible: "arm,cortex-a7[2-9][0-9]*", device: cortex-a720}
  - {kind: cpu, compatible: ["arm,cortex-x4", "arm,cortex-x9[0-9][0-9]"], device: cortex-x4}
  - {kind: cpu, compatible: ["arm,cortex-a55", "arm,cortex-a510*", "arm,cortex-a65*", "arm,neoverse-e1"], device: cortex-a55}
  - {kind: cpu, compatible: ["arm,cortex-a72", "arm,cortex-a57", "apm,potenza", "apm,strega", "nvidia,tegra*-denver"],
     device: cortex-a72}
  - {kind: cpu, compatible: "arm,cortex-a73", device: cortex-a73}
  # A plain Kryo is Qualcomm's own first core, or else Arm's cores in a later chip, which has frequency domains.
  - {kind: cpu, compatible: "qcom,kryo", has: "qcom,freq-domain", only: little, device: cortex-a55}
  - {kind: cpu, compatible: "qcom,kryo", has: "qcom,freq-domain", device: cortex-a76}
  - {kind: cpu, compatible: ["arm,cortex-a75", "nvidia,tegra*-carmel", "samsung,mongoose-*", "brcm,vulcan", "apple,icestorm*",
                             "apple,blizzard*", "qcom,kryo"], device: cortex-a75}
  # The A76 stands in for the other large cores since.
  - {kind: cpu, compatible: ["arm,cortex-a7[678]*", "arm,cortex-a71[0-9]*", "arm,cortex-x*", "arm,neoverse-[nv]*",
                             "qcom,oryon*", "apple,firestorm*", "apple,avalanche*"], device: cortex-a76}
  # One Kryo name covers a pair of Arm's cores.
  - {kind: cpu, compatible: "qcom,kryo2??", only: little, device: cortex-a53}
  - {kind: cpu, compatible: "qcom,kryo2??", device: cortex-a73}
  - {kind: cpu, compatible: "qcom,kryo[3-9]??", only: little, device: cortex-a55}
  - {kind: cpu, compatible: "qcom,kryo3??", device: cortex-a75}
  - {kind: cpu, compatible: "qcom,kryo[4-9]??", device: cortex-a76}
  # A PC has no device tree. The bridge gives its devices these names.
  - {kind: cpu, compatible: x86, device: x86-core}
  - {kind: memory, compatible: x86, device: ddr4}
  - {kind: gpu, compatible: ["nvidia,opencl", "nvidia,g[amvp][12][01]b"], device: nvidia-sm}
  - {kind: cpu, only: little, device: cortex-a53}
  - {kind: cpu, device: cortex-a75}
  - {kind: gpu, compatible: "arm,mali-t628", device: mali-midgard, cores: {assumed: 6}}
  - {kind: gpu, compatible: ["arm,mali-t*", "arm,malit*", "arm,mali-midgard", "arm,mali-[34][0-9][0-9]", "arm,mali-utgard"],
     device: mali-midgard}
  - {kind: gpu, compatible: ["arm,mali-g[679]2[05]", "arm,immortalis-g[79]2[05]"], device: mali-g720}
  - {kind: gpu, compatible: ["arm,mali-valhall*", "arm,mali-g57", "arm,mali-g68", "arm,mali-g7[78]*", "arm,mali-g[0-9][0-9][0-9]"],
     device: mali-valhall}
  - {kind: gpu, compatible: ["arm,mali-bifrost", "arm,mali-g[0-9][0-9]"], device: mali-bifrost}
  - {kind: gpu, compatible: "qcom,adreno*", device: adreno}
  - {kind: gpu, device: mali-bifrost}
  - {kind: memory, device: lpddr4}
