description: The STREAM runs that 'soctwin optimize --model optic --stream DIR' fits its contention model to
platform: odroid-xu3
period: 100 ms
stop_at: 100 C
host_cpus: 0-3
defaults:
  fan: 100%
  duration: 3 s
experiments:
  - {name: big, load: stream, each: {devices: [big0, big], frequency.big: &big [400 MHz, 900 MHz, 1400 MHz, 1800 MHz]}}
  - {name: gpu, load: stream, devices: gpu, each: {frequency.gpu: &gpu [177 MHz, 350 MHz, 480 MHz, 600 MHz]}}
  - {name: both, load: stream, each: {devices: [[big0, gpu], [big, gpu]], frequency.big: *big, frequency.gpu: *gpu}}
