description: perf stat -I, as text, CSV (-x) or JSON (-j), for all CPUs together or for each CPU, core, socket or thread
layout: lines
recognise:
  - - '{}.{#########},{},,{@},'
    - '{}.{#########},{},{@},{@},{},{},'
    - '{}.{#########},{@},{},,{@},'
    - '{}.{#########},{@},{},{},,{@},'
    - '{}.{#########},{@},{},{@},{@},'
    - '{}.{#########},{@},{},{},Joules,'
    - '{},{},,cycles,'
    - '{},{},,instructions,'
    - '{},{},Joules,power/'
    - '... counts unit events'
    - '{} : {}, counter-value :'
# A value is the count since the stamp before.
time: {column: time, unit: s, from_zero: true}
patterns:
  - '{time},{count},,{event},'
  - '{time},{energy},Joules,{event},'
  - '{time},{bytes},MiB,{event},'
  - '{time},{@cpu},{count},,{event},'
  - '{time},{@cpu},{energy},Joules,{event},'
  - '{time},{@cpu},{},{count},,{event},'
  - '{time},{@cpu},{},{energy},Joules,{event},'
  # Times, such as task-clock, and perf's own ratios.
  - '{time},'
  - '{time} {energy} Joules {event}'
  - '{time} {bytes} MiB {event}'
  - '{time} {} {@} {@}'
  - '{time} {count} {@event}'
  - '{time} {@cpu} {energy} Joules {event}'
  - '{time} {@} {} {@} {@}'
  - '{time} {@cpu} {count} {@event}'
  - '{time} {@cpu} {} {energy} Joules {event}'
  - '{time} {@} {} {} {@} {@}'
  - '{time} {@cpu} {} {count} {@event}'
  - '{time} #'
  - '{} : {time}, counter-value : {count}, unit : , event : {event},'
  - '{} : {time}, counter-value : {energy}, unit : Joules, event : {event},'
  - '{} : {time}, cpu: {cpu}, counter-value : {count}, unit : , event : {event},'
columns:
  count: {kind: counter, name: '{cpu}.{event}', unit: per-row}
  energy: {kind: power, name: '{cpu}.{event}', unit: J-per-row}
  bytes: {kind: bandwidth, name: '{event}', unit: MiB-per-row}
rename:
  # The package holds the cores' rail and the GPU's, as a board holds its rails.
  power: {power_energy-pkg: board, power_energy-cores: cpu, power_energy-gpu: gpu, power_energy-ram: dram,
          power_energy-psys: psys}
ignore: [msec, ns]
drop_outs: false
