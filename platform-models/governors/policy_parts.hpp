#pragma once

#include "platform-models/governors/frequency_policy.hpp"

// What the frequency policies share. Each is in the file of its name.
namespace soctwin {

std::unique_ptr<FrequencyPolicy> make_ondemand(const Clock& clock, const yaml::Value& tunables,
                                               const LinuxKernel& kernel);
std::unique_ptr<FrequencyPolicy> make_conservative(const Clock& clock, const yaml::Value& tunables,
                                                   const LinuxKernel& kernel);
std::unique_ptr<FrequencyPolicy> make_schedutil(const Clock& clock, const yaml::Value& tunables,
                                                const LinuxKernel& kernel);
std::unique_ptr<FrequencyPolicy> make_interactive(const Clock& clock, const yaml::Value& tunables,
                                                  const LinuxKernel& kernel);
std::unique_ptr<FrequencyPolicy> make_miser_style(const Clock& clock, const yaml::Value& tunables,
                                                  const LinuxKernel& kernel);
std::unique_ptr<FrequencyPolicy> make_simple_ondemand(const Clock& clock, const yaml::Value& tunables,
                                                      const LinuxKernel& kernel);

/// The lowest operating point at or above, or else the top.
std::size_t snap_up(const Clock& clock, Hertz frequency);
/// The highest at or below, or else the lowest.
std::size_t snap_down(const Clock& clock, Hertz frequency);
/// The nearest; of two that are equally near, the higher.
std::size_t snap_nearest(const Clock& clock, Hertz frequency);

/// Sampling costs time, so its period has a floor.
inline constexpr yaml::Range sampling_periods{1e-4, 3600};
inline constexpr yaml::Range delays{0, 3600};
inline constexpr Seconds sysfs_microsecond{1e-6};

/// A quantity with its unit, or a bare number of `sysfs_unit`, as Linux's file of that name holds it.
template <typename Q>
Q read_tunable(const yaml::Value& value, Q sysfs_unit, yaml::Range range) {
    if (value.text().find_first_not_of("0123456789") != std::string::npos) return value.quantity<Q>(range);
    const double unit = sysfs_unit.value();
    return value.number({range.least / unit * (1 - 1e-12), range.most / unit}) * sysfs_unit;
}

template <typename Q>
void read_tunable(const yaml::Fields& fields, const std::string& key, Q& target, Q sysfs_unit, yaml::Range range) {
    if (const auto value = fields.optional(key)) target = read_tunable(*value, sysfs_unit, range);
}

/// A whole number, with or without '%'.
void read_percent(const yaml::Fields& fields, const std::string& key, double& target, double least, double most = 100);

/// Whether `wait` has gone by, rounding aside.
inline bool has_passed(Seconds elapsed, Seconds wait) { return elapsed >= wait - Seconds{1e-9}; }

/// The load as ondemand and conservative see it, once per `sampling_rate`.
class LoadSampler {
public:
    LoadSampler(const Clock& clock, const yaml::Fields& tunables, const LinuxKernel& kernel);

    /// How often `percent` must be called.
    Seconds period() const { return rate_ / static_cast<double>(calls_per_sample_); }
    /// The load over a window of that many samples; absent until the window ends. After a sleep of more than two
    /// samples, the load before it counts once.
    std::optional<double> percent(const LoadSample& sample, std::uint64_t samples = 1);

private:
    Seconds rate_;
    std::uint64_t calls_per_sample_ = 1;

    std::uint64_t calls_ = 0;
    double summed_load_ = 0;
    double before_sleep_ = 0;
    int idle_samples_ = 0;
};

}  // namespace soctwin
