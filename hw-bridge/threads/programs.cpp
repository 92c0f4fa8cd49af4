#include "hw-bridge/threads/programs.hpp"

#include <cmath>
#include <cstring>

namespace soctwin::bridge {
namespace {

constexpr float interest = 0.02F;
constexpr float volatility = 0.3F;

/// Marsaglia's xorshift.
std::uint32_t next_random(std::uint32_t state) {
    state ^= state << 13U;
    state ^= state >> 17U;
    return state ^ (state << 5U);
}

std::uint32_t seed_of(std::uint64_t item) { return next_random(static_cast<std::uint32_t>(item) * 2654435761U | 1U); }

/// Above 0 and at most 1.
float uniform(std::uint32_t state) { return static_cast<float>((state >> 8U) + 1) / 16777216.0F; }

/// An option's price from 20,000 random outcomes of its stock.
float monte_carlo(float price) {
    constexpr int paths = 20'000;
    std::uint32_t state = seed_of(static_cast<std::uint64_t>(price * 1000));
    float payoff = 0;
    for (int path = 0; path < paths; ++path) {
        const float radius = std::sqrt(-2 * std::log(uniform(state = next_random(state))));
        const float normal = radius * std::cos(6.2831853F * uniform(state = next_random(state)));
        payoff += std::fmax(price * std::exp(interest - volatility * volatility / 2 + volatility * normal) - 100, 0.0F);
    }
    return std::exp(-interest) * payoff / paths;
}

/// The same option's price in closed form: a call at 100, a year out.
float black_scholes(float price) {
    const auto below = [](float deviations) { return std::erfc(-deviations * 0.70710678F) / 2; };
    const float upper = (std::log(price / 100) + interest + volatility * volatility / 2) / volatility;
    return price * below(upper) - 100 * std::exp(-interest) * below(upper - volatility);
}

/// 1 for a match and -1 for none.
float linear_search(float value) { return value == 100 ? 1 : -1; }

/// Each item turns its input, from 50 to 150, into one result.
template <float (*Kernel)(float)>
class MappedProgram final : public ItemProgram {
public:
    explicit MappedProgram(std::uint64_t items) : inputs_(static_cast<std::size_t>(items)), results_(inputs_.size()) {
        for (std::size_t i = 0; i < inputs_.size(); ++i) inputs_[i] = 50 + 100 * uniform(seed_of(i));
    }

    void run(std::uint64_t first, std::uint64_t end) override {
        // Adding shows an item that ran twice.
        for (auto i = static_cast<std::size_t>(first); i < end; ++i) results_[i] += Kernel(inputs_[i]);
    }

    std::uint64_t take_checksum() override {
        std::uint64_t sum = 0;
        for (float& result : results_) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, &result, sizeof bits);
            sum = sum * 31 + bits;
            result = 0;
        }
        return sum;
    }

private:
    std::vector<float> inputs_;
    std::vector<float> results_;
};

template <float (*Kernel)(float)>
std::unique_ptr<ItemProgram> make(std::uint64_t items) {
    return std::make_unique<MappedProgram<Kernel>>(items);
}

}  // namespace

const std::vector<ItemProgramKind>& item_programs() {
    static const std::vector<ItemProgramKind> kinds{{"monte-carlo", 128, make<monte_carlo>},
                                                    {"black-scholes", 10'485'760, make<black_scholes>},
                                                    {"linear-search", 67'108'864, make<linear_search>}};
    return kinds;
}

}  // namespace soctwin::bridge
