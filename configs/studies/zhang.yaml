citation: F. Zhang et al., who co-ran the Rodinia programs on the CPU and the GPU of an AMD A10-7850K

# Table I: the class of the Rodinia program that each of the rodinia/ workloads is written after.
classes:
  kmeans: co-run-friendly
  gaussian: co-run-friendly
  hotspot: gpu-dominant
  pathfinder: gpu-dominant
  nearest-neighbours: cpu-dominant
  bfs: performance-similar
