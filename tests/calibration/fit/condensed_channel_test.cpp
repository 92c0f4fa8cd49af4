#include "calibration/compare/condensed_channel.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "calibration/compare/score.hpp"

namespace soctwin {
namespace {

Channel noise_to_condense(ChannelKind kind, std::size_t samples, double usual_step_s) {
    std::mt19937 random{static_cast<unsigned>(samples)};
    std::uniform_real_distribution<double> factor{0.5, 1.5};
    Channel channel{kind, "big", {}, {}};
    for (double time_s = 0; channel.value.size() < samples;) {
        channel.time_s.push_back(time_s += usual_step_s * factor(random));
        channel.value.push_back(40 * factor(random));
    }
    return channel;
}

TEST(CondensedChannel, ScoresAsTheWholeChannelDoesAndKeepsItsPeak) {
    for (const ChannelKind kind : {ChannelKind::power, ChannelKind::temperature}) {
        const Trace log{{}, {noise_to_condense(kind, 700, 0.5)}, {}};
        const Channel whole = noise_to_condense(kind, 400'000, 1e-3);
        CondensedChannel condensing{kind, whole.name, whole.value.size(), log.channels[0].time_s};
        for (std::size_t i = 0; i < whole.value.size(); ++i) condensing.add(whole.time_s[i], whole.value[i]);
        const Channel condensed = condensing.finish();

        EXPECT_LT(condensed.value.size(), whole.value.size() / 3);
        EXPECT_EQ(*std::max_element(condensed.value.begin(), condensed.value.end()),
                  *std::max_element(whole.value.begin(), whole.value.end()));
        const Channel expected = score(log, {{}, {whole}, {}}).residuals.at(0);
        const Channel found = score(log, {{}, {condensed}, {}}).residuals.at(0);
        ASSERT_EQ(found.time_s, expected.time_s);
        for (std::size_t i = 0; i < found.value.size(); ++i) EXPECT_NEAR(found.value[i], expected.value[i], 1e-7);
    }
}

}  // namespace
}  // namespace soctwin
