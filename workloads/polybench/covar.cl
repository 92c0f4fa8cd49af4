// The sums of products of each pair of centred columns: n - 1 times their covariance. Rows lie n + 1 elements apart.

__kernel void covar_mean(__global const float* data, __global float* mean, int n) {
    const int j = get_global_id(0);
    mean[j] = 0.0f;
    for (int i = 0; i < n; ++i) mean[j] += data[i * (n + 1) + j];
    mean[j] /= n;
}

__kernel void covar_centre(__global const float* mean, __global float* data, int n) {
    const int j = get_global_id(0);
    const int i = get_global_id(1);
    data[i * (n + 1) + j] -= mean[j];
}

__kernel void covar_products(__global const float* data, __global float* cov, int n) {
    const int j = get_global_id(0);
    for (int k = j; k < n; ++k) {
        cov[j * (n + 1) + k] = 0.0f;
        for (int i = 0; i < n; ++i) cov[j * (n + 1) + k] += data[i * (n + 1) + j] * data[i * (n + 1) + k];
        cov[k * (n + 1) + j] = cov[j * (n + 1) + k];
    }
}
