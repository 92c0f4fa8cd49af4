// One time step of heat spreading over a square die. A work-group keeps its tile and the cells around it in local memory.

#define TILE 16

__kernel void hotspot_step(__global const float* power, __global const float* before, __global float* after, int n) {
    __local float tile[TILE + 2][TILE + 2];
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const int u = get_local_id(0) + 1;
    const int v = get_local_id(1) + 1;
    const float here = before[y * n + x];
    tile[v][u] = here;
    // No heat leaves by the edges.
    if (u == 1) tile[v][0] = before[y * n + max(x - 1, 0)];
    if (u == TILE) tile[v][TILE + 1] = before[y * n + min(x + 1, n - 1)];
    if (v == 1) tile[0][u] = before[max(y - 1, 0) * n + x];
    if (v == TILE) tile[TILE + 1][u] = before[min(y + 1, n - 1) * n + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    const float sideways = tile[v][u - 1] + tile[v][u + 1] + tile[v - 1][u] + tile[v + 1][u] - 4.0f * here;
    after[y * n + x] = here + 0.2f * sideways + 0.01f * (power[y * n + x] - here);
}
