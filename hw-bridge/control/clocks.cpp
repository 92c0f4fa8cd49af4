#include "hw-bridge/control/clocks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text/strings.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

std::string whole(double number) { return std::to_string(std::llround(number)); }

std::vector<Hertz> read_frequencies(const fs::path& table, double hertz_per_unit) {
    std::vector<Hertz> frequencies;
    for (const double value : read_sorted_numbers(table)) frequencies.emplace_back(value * hertz_per_unit);
    return frequencies;
}

/// cpufreq and devfreq: a governor between two limits. The userspace governor is often not built, so it is not used.
class GovernedClock final : public ClockControl {
public:
    GovernedClock(std::vector<fs::path> folders, std::string prefix, const fs::path& table, double hertz_per_unit)
        : folders_{std::move(folders)},
          prefix_{std::move(prefix)},
          frequencies_{read_frequencies(table, hertz_per_unit)},
          hertz_per_unit_{hertz_per_unit} {}

    std::vector<Hertz> frequencies() const override { return frequencies_; }

    std::vector<Hertz> known_points() const override {
        const auto least = read_number(folders_[0] / "cpuinfo_min_freq");
        const auto most = read_number(folders_[0] / "cpuinfo_max_freq");
        if (!frequencies_.empty() || !most) return frequencies_;
        // A PC's driver takes any multiple of 100 MHz.
        constexpr double step_khz = 100'000;
        std::set<Hertz> points{Hertz{*most * 1e3}};
        for (const double along : {0.0, 0.25, 0.5, 0.75}) {
            const double khz = std::ceil((least.value_or(*most) * (1 - along) + *most * along) / step_khz) * step_khz;
            if (khz < *most) points.emplace(khz * 1e3);
        }
        return {points.begin(), points.end()};
    }

    bool is_writable() const override { return may_write(file(folders_[0], "max_freq")); }

    void pin(Settings& settings, Hertz frequency) const override {
        // On a CPU, a raised floor could keep an old kernel from throttling.
        if (!prefix_.empty() && offers("performance")) return govern(settings, "performance", frequency);
        for (const fs::path& folder : folders_) {
            limit(settings, folder, frequency);
            settings.write(file(folder, "min_freq"), whole(frequency.value() / hertz_per_unit_));
        }
    }

    void govern(Settings& settings, const std::string& governor, std::optional<Hertz> ceiling) const override {
        if (!offers(governor)) {
            throw InputError{
                fmt::format("this kernel has no governor {}; {}", quote(governor), suggest(governor, governors()))};
        }
        for (const fs::path& folder : folders_) {
            // The ceiling first, so that the clock does not leap in between.
            if (ceiling) limit(settings, folder, *ceiling);
            if (!prefix_.empty()) keep_tunables(settings, folder, governor);
            settings.write(file(folder, "governor"), governor);
        }
    }

private:
    fs::path file(const fs::path& folder, const char* name) const { return folder / (prefix_ + name); }

    std::vector<std::string> governors() const {
        return words_of(read_attribute(file(folders_[0], "available_governors")).value_or(""));
    }

    bool offers(const std::string& governor) const {
        const std::vector<std::string> names = governors();
        return names.empty() || std::count(names.begin(), names.end(), governor) > 0;
    }

    /// A governor comes back with its defaults, and not with what the system's start gave it.
    void keep_tunables(Settings& settings, const fs::path& folder, const std::string& next) const {
        const std::string present = read_attribute(file(folder, "governor")).value_or(next);
        if (present == next) return;
        const std::vector<std::string> own{present + "/*", "scaling_setspeed", "energy_performance_preference"};
        for (const fs::path& tunable : find_paths(folder, own)) settings.keep(tunable);
        // Some drivers have one set for all policies, above cpufreq/policyN or cpuN/cpufreq.
        for (const fs::path& tunable : find_paths(folder.parent_path().parent_path(), {"cpufreq/" + present + "/*"}))
            settings.keep(tunable);
    }

    /// Some drivers refuse a ceiling below the floor.
    void limit(Settings& settings, const fs::path& folder, Hertz ceiling) const {
        const double value = ceiling.value() / hertz_per_unit_;
        if (read_number(file(folder, "min_freq")) > value) settings.write(file(folder, "min_freq"), whole(value));
        settings.write(file(folder, "max_freq"), whole(value));
    }

    std::vector<fs::path> folders_;
    std::string prefix_;
    std::vector<Hertz> frequencies_;
    double hertz_per_unit_;
};

/// The Mali under Hardkernel's 3.10 kernel.
class VendorMaliClock final : public ClockControl {
public:
    explicit VendorMaliClock(fs::path folder) : folder_{std::move(folder)} {}

    std::vector<Hertz> frequencies() const override { return read_frequencies(folder_ / "dvfs_table", 1e6); }

    bool is_writable() const override { return may_write(folder_ / "clock"); }

    void pin(Settings& settings, Hertz frequency) const override {
        // The driver drops a clock that is written while the GPU is powered down. Undone in reverse, the two writes
        // of the policy wake it for the restore too.
        const fs::path policy = folder_ / "power_policy";
        const std::optional<std::string> usual = read_setting(policy);
        if (usual) settings.write(policy, "always_on");
        // Turning the governor off sets 266 MHz, so it comes first.
        settings.write(folder_ / "dvfs", "0");
        settings.write(folder_ / "clock", whole(in_megahertz(frequency)));
        if (usual) settings.write(policy, *usual);
    }

    void govern(Settings& settings, const std::string& governor, std::optional<Hertz> ceiling) const override {
        const std::vector<Hertz> table = frequencies();
        if (table.empty() || (governor != "performance" && governor != "powersave")) {
            throw InputError{
                fmt::format("this kernel's Mali driver has no governor {}; set a frequency", quote(governor))};
        }
        pin(settings, governor == "powersave" ? table.front() : ceiling.value_or(table.back()));
    }

private:
    fs::path folder_;
};

/// A Jetson's memory. Its power controller follows the drivers' requests unless the rate is locked.
class JetsonMemoryClock final : public ClockControl {
public:
    JetsonMemoryClock(fs::path folder, const fs::path& root)
        : folder_{std::move(folder)},
          frequencies_{read_frequencies(root / "sys/kernel/debug/emc/available_rates", 1)} {}

    std::vector<Hertz> frequencies() const override { return frequencies_; }

    std::vector<Hertz> known_points() const override {
        return frequencies_.empty() ? read_frequencies(folder_ / "max_rate", 1) : frequencies_;
    }

    bool is_writable() const override { return may_write(folder_ / "rate"); }

    void pin(Settings& settings, Hertz frequency) const override {
        settings.write(folder_ / "mrq_rate_locked", "1");
        settings.write(folder_ / "rate", whole(frequency.value()));
    }

    void govern(Settings& /*settings*/, const std::string& governor, std::optional<Hertz> /*ceiling*/) const override {
        throw InputError{fmt::format("a Jetson's memory has no governor {}; set a frequency", quote(governor))};
    }

private:
    fs::path folder_;
    std::vector<Hertz> frequencies_;
};

/// The 3.10 driver lists the clocks elsewhere: one table for the cluster of core 0, and one for the other.
fs::path frequency_table(const Board& board, const Cluster& cluster) {
    fs::path table = cluster.policies[0] / "scaling_available_frequencies";
    if (is_present(table)) return table;
    return board.root / "sys/devices/system/cpu/cpufreq/mp-cpufreq" /
           (cluster.cpus[0] == 0 ? "kfc_freq_table" : "cpu_freq_table");
}

}  // namespace

std::map<std::string, std::unique_ptr<ClockControl>> find_clocks(const Board& board) {
    std::map<std::string, std::unique_ptr<ClockControl>> clocks;
    const auto add = [&](const std::string& name, std::unique_ptr<ClockControl> clock) {
        clocks.try_emplace(board.name_for(ChannelKind::frequency, name).value_or(name), std::move(clock));
    };
    for (const Cluster& cluster : board.clusters) {
        if (cluster.policies.empty()) continue;
        add(cluster.name,
            std::make_unique<GovernedClock>(cluster.policies, "scaling_", frequency_table(board, cluster), 1e3));
    }
    if (const auto mali = find_vendor_mali(board.root)) add("gpu", std::make_unique<VendorMaliClock>(*mali));
    if (const auto memory = find_jetson_memory(board.root))
        add("emc", std::make_unique<JetsonMemoryClock>(*memory, board.root));
    for (const Devfreq& devfreq : find_devfreqs(board.root)) {
        add(devfreq.name,
            std::make_unique<GovernedClock>(std::vector{devfreq.folder}, "", devfreq.folder / "available_frequencies",
                                            devfreq.hertz_per_unit));
    }
    return clocks;
}

void set_fan(const Board& board, Settings& settings, double duty) {
    const std::optional<Fan> fan = find_fan(board.root);
    if (!fan) throw RunError{"this board has no fan that can be set; leave out 'fan'"};
    if (fan->automatic) settings.write(*fan->automatic, "0");
    // A mainline kernel moves the fan too, and its choice of a hot moment must not become the duty that stays.
    if (!fan->automatic) settings.keep(fan->duty);
    settings.write(fan->duty, whole(duty * 255));
}

}  // namespace soctwin::bridge
