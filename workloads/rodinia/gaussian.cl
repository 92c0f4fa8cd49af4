// One step of Gaussian elimination: multiples of the pivot row are taken from the rows below it.

__kernel void gaussian_multipliers(__global const float* matrix, __global float* multipliers, int n, int pivot) {
    const int row = pivot + 1 + get_global_id(0);
    if (row < n) multipliers[row] = matrix[row * n + pivot] / matrix[pivot * n + pivot];
}

__kernel void gaussian_eliminate(__global float* matrix, __global const float* multipliers, int n, int pivot) {
    const int column = pivot + get_global_id(0);
    const int row = pivot + 1 + get_global_id(1);
    if (row < n) matrix[row * n + column] -= multipliers[row] * matrix[pivot * n + column];
}
