// The cheapest way down `rows` rows of a grid, moving at most one column a row. A work-group also computes `rows`
// columns on either side of its own, so that it needs nothing from its neighbours.

#define WIDTH 256

__kernel void pathfinder(__global const int* grid, __global const int* start, __global int* cost, int columns, int rows) {
    __local int above[WIDTH];
    const int lane = get_local_id(0);
    const int column = (int)(get_global_id(0) / WIDTH) * (WIDTH - 2 * rows) + lane - rows;
    const int inside = clamp(column, 0, columns - 1);
    const int left = column > 0 ? max(lane - 1, 0) : lane;
    const int right = column < columns - 1 ? min(lane + 1, WIDTH - 1) : lane;
    int best = start[inside];
    for (int row = 0; row < rows; ++row) {
        above[lane] = best;
        barrier(CLK_LOCAL_MEM_FENCE);
        best = min(best, min(above[left], above[right])) + (grid[row * columns + inside] & 15);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lane >= rows && lane < WIDTH - rows) cost[column] = best;
}
