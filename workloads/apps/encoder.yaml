description: A synthetic video encoder of four threads, beside a light audio thread
programs:
  encoder:
    threads: 4
    repeat: 100
    phases:
      - {description: One thread reads a picture, instructions: 5e6, dram_bytes: 3 MB, threads: 1, barrier: true}
      - {description: Each encodes a slice, instructions: 4e7, dram_bytes: 4 MB, barrier: true}
      - {sleep: 10 ms}
  audio:
    rate: 50 Hz
    repeat: 150
    phases: [{instructions: 1e6}]
