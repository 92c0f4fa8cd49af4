// One level of a breadth-first search. Random numbers stand for the graph and for the search so far: a node has
// 2 to 10 edges, and an eighth of the nodes are at each level.

#define MOST_EDGES 10

__kernel void bfs_expand(__global const uint* degrees, __global const uint* edges, __global const uint* levels,
                         __global int* reached, uint nodes, uint level) {
    const uint i = get_global_id(0);
    if (levels[i] % 8 != level) return;
    const uint degree = 2 + degrees[i] % (MOST_EDGES - 1);
    for (uint e = 0; e < degree; ++e) {
        const uint next = edges[i * MOST_EDGES + e] % nodes;
        if (levels[next] % 8 > level) reached[next] = 1;
    }
}

__kernel void bfs_advance(__global int* reached, __global int* distance, uint level) {
    const uint i = get_global_id(0);
    distance[i] = max(distance[i], reached[i] * (int)(level + 1));
    reached[i] = 0;
}
