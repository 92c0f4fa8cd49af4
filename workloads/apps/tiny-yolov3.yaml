description: Tiny YOLOv3 at 416 x 416 pixels, as in OPTiC's second case study
# The 13 convolutions have the shapes of Darknet's yolov3-tiny.cfg, rounded up to whole work-groups. Before each, one
# CPU core pools, activates and unfolds its input. The kernels follow the scenario's split.
sizes:
  frames: {assumed: 20}
  cycles: {assumed: 82, source: "for each unfolded value; set so that kernels on the GPU take the paper's 76 % of a frame"}
applications:
  detector:
    frames: frames
    tasks:
      unfold1: {host_cycles: cycles*9*3*416^2, on: cpu}
      conv1: {workload: apps/layer-gemm, sizes: {filters: 16, depth: 9*3, pixels: 173056}, after: unfold1}
      unfold2: {host_cycles: cycles*9*16*208^2, on: cpu, after: conv1}
      conv2: {workload: apps/layer-gemm, sizes: {filters: 32, depth: 9*16, pixels: 43264}, after: unfold2}
      unfold3: {host_cycles: cycles*9*32*104^2, on: cpu, after: conv2}
      conv3: {workload: apps/layer-gemm, sizes: {filters: 64, depth: 9*32, pixels: 10816}, after: unfold3}
      unfold4: {host_cycles: cycles*9*64*52^2, on: cpu, after: conv3}
      conv4: {workload: apps/layer-gemm, sizes: {filters: 128, depth: 9*64, pixels: 2720}, after: unfold4}
      unfold5: {host_cycles: cycles*9*128*26^2, on: cpu, after: conv4}
      conv5: {workload: apps/layer-gemm, sizes: {filters: 256, depth: 9*128, pixels: 704}, after: unfold5}
      unfold6: {host_cycles: cycles*9*256*13^2, on: cpu, after: conv5}
      conv6: {workload: apps/layer-gemm, sizes: {filters: 512, depth: 9*256, pixels: 192}, after: unfold6}
      unfold7: {host_cycles: cycles*9*512*13^2, on: cpu, after: conv6}
      conv7: {workload: apps/layer-gemm, sizes: {filters: 1024, depth: 9*512, pixels: 192}, after: unfold7}
      unfold8: {host_cycles: cycles*1*1024*13^2, on: cpu, after: conv7}
      conv8: {workload: apps/layer-gemm, sizes: {filters: 256, depth: 1*1024, pixels: 192}, after: unfold8}
      unfold9: {host_cycles: cycles*9*256*13^2, on: cpu, after: conv8}
      conv9: {workload: apps/layer-gemm, sizes: {filters: 512, depth: 9*256, pixels: 192}, after: unfold9}
      unfold10: {host_cycles: cycles*1*512*13^2, on: cpu, after: conv9}
      conv10: {workload: apps/layer-gemm, sizes: {filters: 256, depth: 1*512, pixels: 192}, after: unfold10}
      unfold11: {host_cycles: cycles*1*256*13^2, on: cpu, after: conv8}
      conv11: {workload: apps/layer-gemm, sizes: {filters: 128, depth: 1*256, pixels: 192}, after: unfold11}
      unfold12: {host_cycles: cycles*9*384*26^2, on: cpu, after: [conv5, conv11]}
      conv12: {workload: apps/layer-gemm, sizes: {filters: 256, depth: 9*384, pixels: 704}, after: unfold12}
      unfold13: {host_cycles: cycles*1*256*26^2, on: cpu, after: conv12}
      conv13: {workload: apps/layer-gemm, sizes: {filters: 256, depth: 1*256, pixels: 704}, after: unfold13}
      boxes: {host_cycles: cycles*255*(13^2 + 26^2), on: cpu, after: [conv10, conv13]}
