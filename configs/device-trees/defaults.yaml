description: Which bundled device stands in for what a device tree leaves out. The first rule that fits applies
# `compatible` lists beginnings of the node's compatible strings; `only` is the beginning of the cluster's name.
rules:
  - {kind: cpu, compatible: "arm,cortex-a72", device: cortex-a72}
  - {kind: cpu, compatible: "arm,cortex-a73", device: cortex-a73}
  - {kind: cpu, compatible: "arm,cortex-a75", device: cortex-a75}
  - {kind: cpu, compatible: ["arm,cortex-a76", "arm,cortex-a77", "arm,cortex-a78", "arm,cortex-a71", "arm,cortex-x"], device: cortex-a76}
  - {kind: cpu, compatible: "arm,cortex-a57", device: cortex-a72}
  - {kind: cpu, compatible: ["arm,cortex-a53", "arm,cortex-a35"], device: cortex-a53}
  - {kind: cpu, compatible: ["arm,cortex-a55", "arm,cortex-a51", "arm,cortex-a52"], device: cortex-a55}
  - {kind: cpu, compatible: ["arm,cortex-a15", "arm,cortex-a17", "arm,cortex-a12"], device: cortex-a15}
  - {kind: cpu, compatible: ["arm,cortex-a7", "arm,cortex-a5"], device: cortex-a7}
  - {kind: cpu, compatible: "qcom,kryo", only: little, device: cortex-a55}
  - {kind: cpu, only: big, device: cortex-a75}
  - {kind: cpu, only: mid, device: cortex-a75}
  - {kind: cpu, device: cortex-a53}
  - {kind: gpu, compatible: "arm,mali-t628", device: mali-midgard, cores: {assumed: 6}}
  - {kind: gpu, compatible: ["arm,mali-t", "arm,mali-4"], device: mali-midgard}
  - {kind: gpu, compatible: "arm,mali-valhall", device: mali-valhall}
  - {kind: gpu, compatible: "qcom,adreno", device: adreno}
  - {kind: gpu, device: mali-bifrost}
  - {kind: memory, device: lpddr4}
