#pragma once

#include <array>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/seed_seq.hpp>
#include <boost/random/taus88.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cstdint>
#include <string_view>

#include "common/hash.hpp"

namespace soctwin {

/// A stream of random numbers. The standard distributions differ between libraries, and a sweep's machines must
/// agree, so these are Boost's.
class Random {
public:
    /// Streams that differ in any of the three are unrelated, so no draw depends on the order of the work.
    Random(std::uint64_t seed, std::string_view name, std::uint64_t index = 0) {
        const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
        const std::uint64_t hash = stable_hash(name);
        boost::random::seed_seq mixer{low(seed),        low(seed >> 32U), low(hash),
                                      low(hash >> 32U), low(index),       low(index >> 32U)};
        // Given the mixer itself, the engine would seed each of its three parts with the same word.
        std::array<std::uint32_t, 3> state{};
        mixer.generate(state.begin(), state.end());
        std::uint32_t* first = state.data();
        engine_.seed(first, first + state.size());
    }

    std::uint64_t below(std::uint64_t count) {
        return boost::random::uniform_int_distribution<std::uint64_t>{0, count - 1}(engine_);
    }
    /// In [0, 1).
    double uniform() { return boost::random::uniform_01<double>{}(engine_); }
    double normal() { return boost::random::normal_distribution<double>{}(engine_); }

private:
    /// Each draw of each parameter starts a stream, so the engine must be quick to seed.
    boost::random::taus88 engine_;
};

}  // namespace soctwin
