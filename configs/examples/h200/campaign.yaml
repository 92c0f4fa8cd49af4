description: Calibrates a twin of a server from each device alone, and measures splits to check it
platform: platform.yaml
host_cpus: 0-1
# A shared machine has slow spells, which must not fall on the single devices or on the splits alone.
order: rounds
experiments:
  - {name: idle, load: idle, duration: 3 s}
  - {name: heat, load: heat, devices: gpu, sizes: {items: 2^22}, lead: 2 s, duration: 12 s, rest: 10 s}
  - {name: launch, load: launch, duration: 1 s, each: {devices: [cpu, gpu]}}
  - {name: latency, load: latency, devices: cpu0, duration: 1 s, sizes: {bytes: 2^29}}
  - {name: stream, load: stream, duration: 1 s, sizes: {n: 2^27}, each: {devices: [cpu, gpu, [cpu, gpu]]}}

  # The CPU's shares are 1/2, 1, 3/2, 2 and 4 times that at which, by their times alone in a trial, both devices
  # end together. In these five programs that share was 3 % or more.
  - {name: corr-cpu, <<: &corr {workload: polybench/corr, sizes: {n: 1408}, warm_up: 1, repeats: 7},
     split: {cpu: 1}, iterations: 2}
  - {name: corr-gpu, <<: *corr, split: {gpu: 1}, iterations: 4}
  - {name: corr-split, <<: *corr, role: check, iterations: 3, each: {split.cpu: [0.045, 0.09, 0.135, 0.18, 0.36]}}
  - {name: covar-cpu, <<: &covar {workload: polybench/covar, sizes: {n: 1408}, warm_up: 1, repeats: 7},
     split: {cpu: 1}, iterations: 2}
  - {name: covar-gpu, <<: *covar, split: {gpu: 1}, iterations: 4}
  - {name: covar-split, <<: *covar, role: check, iterations: 3, each: {split.cpu: [0.045, 0.09, 0.135, 0.18, 0.36]}}
  - {name: gesummv-cpu, <<: &gesummv {workload: polybench/gesummv, sizes: {n: 12000}, warm_up: 1, repeats: 7},
     split: {cpu: 1}, iterations: 20}
  - {name: gesummv-gpu, <<: *gesummv, split: {gpu: 1}, iterations: 100}
  - {name: gesummv-split, <<: *gesummv, role: check, iterations: 60, each: {split.cpu: [0.028, 0.056, 0.084, 0.112, 0.224]}}
  - {name: syr2k-cpu, <<: &syr2k {workload: polybench/syr2k, sizes: {n: 1504}, warm_up: 1, repeats: 7},
     split: {cpu: 1}, iterations: 3}
  - {name: syr2k-gpu, <<: *syr2k, split: {gpu: 1}, iterations: 10}
  - {name: syr2k-split, <<: *syr2k, role: check, iterations: 10, each: {split.cpu: [0.033, 0.066, 0.099, 0.132, 0.264]}}
  - {name: syrk-cpu, <<: &syrk {workload: polybench/syrk, sizes: {n: 1504}, warm_up: 1, repeats: 7},
     split: {cpu: 1}, iterations: 3}
  - {name: syrk-gpu, <<: *syrk, split: {gpu: 1}, iterations: 20}
  - {name: syrk-split, <<: *syrk, role: check, iterations: 15, each: {split.cpu: [0.016, 0.032, 0.048, 0.064, 0.128]}}

  # In the other eight the GPU was 60 to 500 times as fast as the CPU.
  - {name: 2dconv-cpu, <<: &2dconv {workload: polybench/2dconv, sizes: {n: 8000}, warm_up: 1, repeats: 2},
     split: {cpu: 1}, iterations: 15}
  - {name: 2dconv-gpu, <<: *2dconv, split: {gpu: 1}, iterations: 200}
  - {name: 2dconv-split, <<: *2dconv, role: check, iterations: 200, each: {split.cpu: [0.004, 0.008, 0.012, 0.016, 0.032]}}
  - {name: 3dconv-cpu, <<: &3dconv {workload: polybench/3dconv, sizes: {n: 384}, warm_up: 1, repeats: 2},
     split: {cpu: 1}, iterations: 15}
  - {name: 3dconv-gpu, <<: *3dconv, split: {gpu: 1}, iterations: 200}
  - {name: 3dconv-split, <<: *3dconv, role: check, iterations: 200, each: {split.cpu: [0.0035, 0.007, 0.0105, 0.014, 0.028]}}
  - {name: atax-cpu, <<: &atax {workload: polybench/atax, sizes: {n: 8000}, warm_up: 1, repeats: 2},
     split: {cpu: 1}, iterations: 8}
  - {name: atax-gpu, <<: *atax, split: {gpu: 1}, iterations: 100}
  - {name: atax-split, <<: *atax, role: check, iterations: 60, each: {split.cpu: [0.008, 0.016, 0.024, 0.032, 0.064]}}
  - {name: bicg-cpu, <<: &bicg {workload: polybench/bicg, sizes: {n: 8000}, warm_up: 1, repeats: 2},
     split: {cpu: 1}, iterations: 8}
  - {name: bicg-gpu, <<: *bicg, split: {gpu: 1}, iterations: 100}
  - {name: bicg-split, <<: *bicg, role: check, iterations: 60, each: {split.cpu: [0.008, 0.016, 0.024, 0.032, 0.064]}}
  - {name: mvt-cpu, <<: &mvt {workload: polybench/mvt, sizes: {n: 8000}, warm_up: 1, repeats: 2},
     split: {cpu: 1}, iterations: 8}
  - {name: mvt-gpu, <<: *mvt, split: {gpu: 1}, iterations: 100}
  - {name: mvt-split, <<: *mvt, role: check, iterations: 60, each: {split.cpu: [0.008, 0.016, 0.024, 0.032, 0.064]}}
  - {name: gemm-cpu, <<: &gemm {workload: polybench/gemm, sizes: {n: 1760}, warm_up: 1, repeats: 2},
     split: {cpu: 1}, iterations: 1}
  - {name: gemm-gpu, <<: *gemm, split: {gpu: 1}, iterations: 50}
  - {name: gemm-split, <<: *gemm, role: check, iterations: 50, each: {split.cpu: [0.001, 0.002, 0.003, 0.004, 0.008]}}
  - {name: 2mm-cpu, <<: &2mm {workload: polybench/2mm, sizes: {n: 1760}, warm_up: 1, repeats: 2},
     split: {cpu: 1}, iterations: 1}
  - {name: 2mm-gpu, <<: *2mm, split: {gpu: 1}, iterations: 20}
  - {name: 2mm-split, <<: *2mm, role: check, iterations: 20, each: {split.cpu: [0.001, 0.002, 0.003, 0.004, 0.008]}}
  - {name: 3mm-cpu, <<: &3mm {workload: polybench/3mm, sizes: {n: 1760}, warm_up: 1, repeats: 2},
     split: {cpu: 1}, iterations: 1}
  - {name: 3mm-gpu, <<: *3mm, split: {gpu: 1}, iterations: 20}
  - {name: 3mm-split, <<: *3mm, role: check, iterations: 20, each: {split.cpu: [0.001, 0.002, 0.003, 0.004, 0.008]}}
