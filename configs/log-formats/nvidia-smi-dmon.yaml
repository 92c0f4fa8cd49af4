description: nvidia-smi dmon
# Log with -o T, or the time between rows is assumed.
recognise: [gpu, [gtemp, pclk, mclk, enc]]
time:
  column: Time
  unit: clock
  period: {assumed: 1 s, source: the default of --delay}
device: {column: gpu}
columns:
  pwr: {kind: power, name: 'gpu{device}', unit: W}
  temp: {kind: temperature, name: 'gpu{device}', unit: C}
  gtemp: {kind: temperature, name: 'gpu{device}', unit: C}
  mtemp: {kind: temperature, name: 'dram{device}', unit: C}
  sm: {kind: utilization, name: 'gpu{device}', unit: percent}
  pclk: {kind: frequency, name: 'gpu{device}', unit: MHz}
  mclk: {kind: frequency, name: 'dram{device}', unit: MHz}
ignore: [mem, enc, dec, jpg, ofa, pviol, tviol, fb, bar1, ccpm, sbecc, dbecc, pci, rxpci, txpci]
drop_outs: false
