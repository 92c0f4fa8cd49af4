description: nvidia-smi --query-gpu=timestamp,... --format=csv, with a row for each GPU
# Include index in the query. Without it or another name, GPUs are told apart only by their place in each burst of
# rows.
recognise:
  - ['power.draw [W]', 'power.draw.instant [W]', 'power.draw.average [W]', temperature.gpu, 'utilization.gpu [%]',
     clocks.current.*]
time: {column: timestamp, unit: clock, format: '%Y/%m/%d %T'}
device: {column: [index, pci.bus_id, pci.bus, uuid, serial, name]}
columns:
  power.draw [W]: {kind: power, name: 'gpu{device}', unit: W}
  power.draw.instant [W]: {kind: power, name: 'gpu{device}', unit: W, fallback: true}
  power.draw.average [W]: {kind: power, name: 'gpu{device}', unit: W, fallback: true}
  temperature.gpu: {kind: temperature, name: 'gpu{device}', unit: C}
  temperature.memory: {kind: temperature, name: 'dram{device}', unit: C}
  utilization.gpu [%]: {kind: utilization, name: 'gpu{device}', unit: percent}
  clocks.current.sm [MHz]: {kind: frequency, name: 'gpu{device}', unit: MHz}
  clocks.current.graphics [MHz]: {kind: frequency, name: 'gpu{device}', unit: MHz, fallback: true}
  clocks.current.memory [MHz]: {kind: frequency, name: 'dram{device}', unit: MHz}
ignore: [name, pstate, uuid, serial, driver_version, pci*, memory.*, utilization.memory*, fan.speed*, power.limit*,
         enforced.power*, clocks.max.*, clocks.applications.*, clocks.default*, clocks.current.video*,
         clocks_throttle*, clocks_event*]
drop_outs: false
