// The prices of a European call and put for each option. The three inputs are fractions of their ranges.

// Abramowitz and Stegun, formula 26.2.17.
float normal_below(float x) {
    const float t = 1.0f / (1.0f + 0.2316419f * fabs(x));
    const float series = t * (0.31938153f + t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
    const float tail = 0.39894228f * exp(-0.5f * x * x) * series;
    return x > 0.0f ? 1.0f - tail : tail;
}

__kernel void black_scholes(__global const float* spots, __global const float* strikes, __global const float* terms,
                            __global float* call, __global float* put, float rate, float volatility) {
    const size_t i = get_global_id(0);
    const float spot = 80.0f + 40.0f * spots[i];
    const float strike = 80.0f + 40.0f * strikes[i];
    const float years = 0.5f + 2.0f * terms[i];
    const float spread = volatility * sqrt(years);
    const float upper = (log(spot / strike) + (rate + 0.5f * volatility * volatility) * years) / spread;
    const float discounted = strike * exp(-rate * years);
    const float price = spot * normal_below(upper) - discounted * normal_below(upper - spread);
    call[i] = price;
    put[i] = price - spot + discounted;
}
