# The Cortex-A15 rail of an Odroid-XU3, from 200 to 1800 MHz. The measurements are Powmon's, by
# M. Walker et al., University of Southampton: github.com/mattw200/gemstone-applypower.
# A power model from performance counters, written by 'soctwin calibrate counters'.
device: big
data:
  file: asrtpm-A15-powmon-data.csv
  sha256: 35675f2217ef2d5648056e171fbbbda0986fd3fc5308624aeeb1af4bb1928674
clock: {fitted: 172.6 pF, error: 0.97 pF}
leakage:
  power: {fitted: 172.41 mW, error: 1.4 mW}
  voltage_exponent: {fitted: 5.307}
  doubling: {fitted: 17.88 K}
counters:
  0x14:
    capacitance: {fitted: 427.24 pF, error: 52 pF}
    slope: {fitted: -348.18 pF, error: 138 pF}
    most_per_cycle: {fitted: 0.46938}
  0x19:
    capacitance: {fitted: 1.0244 nF, error: 126 pF}
    slope: {fitted: -4.5224 nF, error: 702 pF}
    most_per_cycle: {fitted: 0.21419}
  0x1b:
    capacitance: {fitted: 194.9 pF, error: 11 pF}
    slope: {fitted: -9.2611 pF, error: 11 pF}
    most_per_cycle: {fitted: 2.7356}
  0x50:
    capacitance: {fitted: 1.2509 nF, error: 549 pF}
    slope: {fitted: 15.214 nF, error: 10 nF}
    most_per_cycle: {fitted: 0.070013}
  0x6a:
    capacitance: {fitted: 863.85 pF, error: 1.4 nF}
    slope: {fitted: 123.96 nF, error: 45 nF}
    most_per_cycle: {fitted: 0.025872}
  0x73:
    capacitance: {fitted: -161.74 pF, error: 18 pF}
    slope: {fitted: 11.498 pF, error: 16 pF}
    most_per_cycle: {fitted: 1.8208}
  cycles:
    capacitance: {fitted: 131.82 pF, error: 4.4 pF}
