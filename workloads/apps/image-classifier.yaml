description: A small image classifier with 128 labels, after OPTiC's first case study
# The network follows the scenario's split. One task stands for all that the paper's program does outside its kernels.
sizes:
  frames: {assumed: 30}
  cycles: {assumed: 1.99e+08, source: "set so that the network on the GPU takes the paper's 74 % of a frame"}
applications:
  classifier:
    frames: frames
    tasks:
      prepare: {host_cycles: cycles, on: cpu}
      network:
        after: prepare
        workload:
          extends: nets/small-classifier
          corrections:  # The paper's CPU ran OpenCL kernels, and no tuned library.
            optic-2018:
              cpu: {fitted: {compute: 7.25}, source: "OPTiC Table VII: the CPU alone takes 3.9 times as long"}
