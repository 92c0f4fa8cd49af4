description: The text of Linux's ftrace, as tracefs, trace-cmd report and perf script print it
# A channel has a sample only at its events.
layout: lines
recognise:
  - ['# tracer:', '... [{###}] {}: {@}:', '... [{###}] {} {}: {@}:', '... thermal_temperature: thermal_zone=',
     '... cpu_frequency: state=']
time: {column: time, unit: s}
patterns:
  - '... {time}: thermal_temperature: thermal_zone={zone} id={id} temp_prev={} temp={temperature}'
  - '... {time}: thermal:thermal_temperature: thermal_zone={zone} id={id} temp_prev={} temp={temperature}'
  - '... {time}: cpu_frequency: state={cpu_clock} cpu_id={cpu}'
  - '... {time}: power:cpu_frequency: state={cpu_clock} cpu_id={cpu}'
  - '... {time}: gpu_frequency: state={gpu_clock}'
  - '... {time}: devfreq_frequency: dev_name={device} freq={device_clock}'
  - '... {time}: devfreq_monitor: dev_name={device} freq={device_clock}'
columns:
  temperature: {kind: temperature, name: '{zone}', unit: mC}
  cpu_clock: {kind: frequency, name: 'cpu{cpu}', unit: kHz}
  gpu_clock: {kind: frequency, name: gpu, unit: kHz}
  device_clock: {kind: frequency, name: '{device}', unit: [Hz, kHz]}
sensor_off: -274000
