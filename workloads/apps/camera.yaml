description: A synthetic camera pipeline with a deadline, beside a batch job
scheduler: earliest-finish
applications:
  camera:
    frames: 300
    rate: 30 Hz
    deadline: 33 ms
    tasks:
      capture: {transfer_bytes: 4*512^2, on: cpu}
      denoise: {workload: rodinia/hotspot, repeat: 1, after: capture}
      edges: {workload: polybench/2dconv, sizes: {n: 512}, repeat: 2, after: denoise}
      segment: {workload: rodinia/kmeans, sizes: {points: 16384}, repeat: 1, after: denoise}
      encode: {host_cycles: 8e6, on: cpu, after: [edges, segment]}
  batch:
    frames: 200
    start: 2 s
    tasks:
      multiply: {workload: polybench/gemm, sizes: {n: 192}, repeat: 1}
