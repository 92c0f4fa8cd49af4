description: Tiny YOLOv3 at 416 x 416 pixels, as in OPTiC's second case study
# The network follows the scenario's split. One task stands for all that the paper's program does outside its kernels.
sizes:
  frames: {assumed: 20}
  cycles: {assumed: 1.25e+08, source: "set so that the network on the GPU takes the paper's 76 % of a frame"}
applications:
  detector:
    frames: frames
    tasks:
      prepare: {host_cycles: cycles, on: cpu}
      network:
        after: prepare
        workload:
          extends: nets/tiny-yolov3
          corrections:  # The paper's CPU ran OpenCL kernels, and no tuned library.
            optic-2018:
              cpu: {fitted: {compute: 11.2}, source: "OPTiC Table VIII: the CPU alone takes 5.3 times as long"}
