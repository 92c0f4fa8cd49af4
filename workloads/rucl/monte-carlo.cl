// The price of a European call, as the mean discounted payoff over random paths. Each work-item draws its own.

float uniform(uint* state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return ((*state >> 8) + 1) * (1.0f / 16777216.0f);
}

__kernel void monte_carlo(__global float* price, float spot, float strike, float rate, float volatility, int paths) {
    const uint i = get_global_id(0);
    uint state = (i + 1) * 2654435761u;
    const float drift = rate - 0.5f * volatility * volatility;
    float sum = 0.0f;
    for (int path = 0; path < paths; ++path) {
        const float radius = sqrt(-2.0f * log(uniform(&state)));
        const float normal = radius * cos(2.0f * M_PI_F * uniform(&state));
        sum += fmax(spot * exp(drift + volatility * normal) - strike, 0.0f);
    }
    price[i] = exp(-rate) * sum / paths;
}
