// Pearson's correlation of each pair of columns. The data is normalised in place. Rows lie n + 1 elements apart.

__kernel void corr_mean(__global const float* data, __global float* mean, int n) {
    const int j = get_global_id(0);
    mean[j] = 0.0f;
    for (int i = 0; i < n; ++i) mean[j] += data[i * (n + 1) + j];
    mean[j] /= n;
}

__kernel void corr_deviation(__global const float* data, __global const float* mean, __global float* deviation, int n) {
    const int j = get_global_id(0);
    deviation[j] = 0.0f;
    for (int i = 0; i < n; ++i) {
        const float distance = data[i * (n + 1) + j] - mean[j];
        deviation[j] += distance * distance;
    }
    // A constant column must not be divided by zero.
    deviation[j] = deviation[j] > 0.0f ? sqrt(deviation[j] / n) : 1.0f;
}

__kernel void corr_normalise(__global const float* mean, __global const float* deviation, __global float* data, int n) {
    const int j = get_global_id(0);
    const int i = get_global_id(1);
    data[i * (n + 1) + j] = (data[i * (n + 1) + j] - mean[j]) / (sqrt((float)n) * deviation[j]);
}

__kernel void corr_products(__global const float* data, __global float* corr, int n) {
    const int j = get_global_id(0);
    corr[j * (n + 1) + j] = 1.0f;
    for (int k = j + 1; k < n; ++k) {
        corr[j * (n + 1) + k] = 0.0f;
        for (int i = 0; i < n; ++i) corr[j * (n + 1) + k] += data[i * (n + 1) + j] * data[i * (n + 1) + k];
        corr[k * (n + 1) + j] = corr[j * (n + 1) + k];
    }
}
