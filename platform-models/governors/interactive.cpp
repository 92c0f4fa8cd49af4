#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/text/strings.hpp"
#include "platform-models/governors/policy_parts.hpp"

namespace soctwin {
namespace {

constexpr Hertz sysfs_kilohertz{1e3};

/// Android's "85 1000000:90 1700000:99": a value, and the values that hold from some frequencies in kHz up.
template <typename T, typename Read>
std::map<Hertz, T> read_by_frequency(const yaml::Value& value, Read read) {
    std::vector<std::string> words = split(replace_all(value.text(), ":", " "), ' ');
    words.erase(std::remove(words.begin(), words.end(), ""), words.end());
    // One value may come with its unit.
    if (value.text().find(':') == std::string::npos && words.size() <= 2) return {{Hertz{}, read(value)}};
    if (words.size() % 2 == 0)
        value.fail(fmt::format("{} is not a table; write it like \"85 1000000:90\"", quote(value.text())));
    std::map<Hertz, T> table;
    yaml::Node word = value.node();
    const auto as_value = [&](std::size_t i) {
        word.text = words[i];
        return yaml::Value{word, value.path()};
    };
    for (std::size_t i = 0; i < words.size(); i += 2) {
        const Hertz from = i == 0 ? Hertz{} : read_tunable(as_value(i - 1), sysfs_kilohertz, {1e6, 1e11});
        table[from] = read(as_value(i));
    }
    return table;
}

template <typename T>
T value_at(const std::map<Hertz, T>& table, Hertz frequency) {
    return std::prev(table.upper_bound(frequency))->second;
}

/// Android's governor: it leaps to `hispeed_freq` under full load, and is slow to come down.
class Interactive final : public FrequencyPolicy {
public:
    Interactive(Clock clock, const yaml::Fields& tunables) : clock_{std::move(clock)} {
        read_tunable(tunables, "timer_rate", timer_rate_, sysfs_microsecond, sampling_periods);
        read_tunable(tunables, "min_sample_time", min_sample_time_, sysfs_microsecond, delays);
        read_percent(tunables, "go_hispeed_load", go_hispeed_load_, 1, 1000);
        Hertz hispeed = clock_.points.back().frequency;
        read_tunable(tunables, "hispeed_freq", hispeed, sysfs_kilohertz, {1e6, 1e11});
        hispeed_ = snap_up(clock_, hispeed);
        if (const auto boost = tunables.optional("boost")) boost_ = boost->whole(0, 1) == 1;
        if (const auto loads = tunables.optional("target_loads")) {
            target_loads_ = read_by_frequency<double>(*loads, [](const yaml::Value& load) {
                return load.number({1, 1000});
            });
        }
        if (const auto waits = tunables.optional("above_hispeed_delay")) {
            above_hispeed_delay_ = read_by_frequency<Seconds>(
                *waits, [](const yaml::Value& wait) { return read_tunable(wait, sysfs_microsecond, delays); });
        }
    }

    Seconds period() const override { return timer_rate_; }

    std::size_t choose(const LoadSample& sample) override {
        target_ = std::min(target_, sample.highest);
        const Hertz work = 100 * sample.load * sample.mean_frequency;
        std::size_t candidate = 0;
        while (candidate < clock_.top() &&
               frequency(candidate) * value_at(target_loads_, frequency(candidate)) < work * (1 - 1e-9))
            ++candidate;
        if (boost_ || std::floor(work / frequency(sample.point) + 1e-6) >= go_hispeed_load_) {
            candidate = target_ < hispeed_ ? hispeed_ : std::max(candidate, hispeed_);
        }
        // The delays count from changes within the policy's limits, whatever was wanted beyond them.
        const std::size_t allowed = std::min(candidate, sample.highest);
        const bool rises_above_hispeed = target_ >= hispeed_ && allowed > target_;
        if (rises_above_hispeed &&
            !has_passed(sample.time - last_let_through_, value_at(above_hispeed_delay_, frequency(target_))))
            return target_;
        last_let_through_ = sample.time;
        if (allowed < target_ && !has_passed(sample.time - floor_set_, min_sample_time_)) return target_;
        floor_set_ = sample.time;
        target_ = allowed;
        return candidate;
    }

private:
    Hertz frequency(std::size_t point) const { return clock_.points[point].frequency; }

    Clock clock_;
    Seconds timer_rate_ = milliseconds(20);
    Seconds min_sample_time_ = milliseconds(80);
    double go_hispeed_load_ = 99;
    std::size_t hispeed_ = 0;
    bool boost_ = false;
    std::map<Hertz, double> target_loads_{{Hertz{}, 90}};
    std::map<Hertz, Seconds> above_hispeed_delay_{{Hertz{}, milliseconds(20)}};

    /// The point that it last chose, under which it does not fall until `min_sample_time` has passed.
    std::size_t target_ = 0;
    Seconds floor_set_;
    Seconds last_let_through_;
};

}  // namespace

std::unique_ptr<FrequencyPolicy> make_interactive(const Clock& clock, const yaml::Value& tunables,
                                                  const LinuxKernel& /*kernel*/) {
    return std::make_unique<Interactive>(
        clock, tunables.fields({"timer_rate", "target_loads", "go_hispeed_load", "hispeed_freq", "above_hispeed_delay",
                                "min_sample_time", "boost"}));
}

}  // namespace soctwin
