description: A small image classifier dominated by 2DCONV, after OPTiC's first case study
# The paper does not give the network, so these layers are assumed. Each launch convolves a mosaic of channel planes.
# The kernels follow the scenario's split.
sizes:
  frames: {assumed: 30}
  cycles: {assumed: 16, source: "for each value; set so that kernels on the GPU take the paper's 74 % of a frame"}
applications:
  classifier:
    frames: frames
    tasks:
      load: {transfer_bytes: 3*4*512^2, on: cpu}
      conv1: {workload: polybench/2dconv, sizes: {n: 2048}, repeat: 3, after: load}
      pool1: {host_cycles: cycles*2048^2, on: cpu, after: conv1}
      conv2: {workload: polybench/2dconv, sizes: {n: 1024}, repeat: 16, after: pool1}
      pool2: {host_cycles: cycles*1024^2, on: cpu, after: conv2}
      labels: {host_cycles: cycles*128*4096, on: cpu, after: pool2}
