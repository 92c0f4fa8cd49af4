// The assignment step of k-means: each point finds its nearest centre. Points are stored feature by feature.

__kernel void kmeans_assign(__global const float* points, __global const float* centres, __global int* nearest,
                            int count, int features, int clusters) {
    const int i = get_global_id(0);
    float least = MAXFLOAT;
    int best = 0;
    for (int c = 0; c < clusters; ++c) {
        float squares = 0.0f;
        for (int f = 0; f < features; ++f) {
            const float difference = points[f * count + i] - centres[c * features + f];
            squares += difference * difference;
        }
        best = squares < least ? c : best;
        least = fmin(squares, least);
    }
    nearest[i] = best;
}
