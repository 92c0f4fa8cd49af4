#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/text/strings.hpp"
#include "tests/stand-in/hidden_twin.hpp"
#include "tests/stand-in/kernel_files.hpp"

namespace soctwin::stand_in {
namespace {

constexpr Seconds governor_period{0.05};

/// A file that can be written, with its value in memory too.
struct Setting {
    fs::path file;
    std::string text = stored(file);

    double number() const { return std::stod(text); }
    int set(const std::string& value) { return store(file, text = value); }
};

/// cpufreq or devfreq. Any governor but `performance` goes to the top under load, and to the bottom without.
class GovernedClock {
public:
    /// `table` has the operating points as the files show them.
    GovernedClock(const fs::path& folder, const std::string& prefix, ClockId clock, std::vector<double> table,
                  int version)
        : floor_{folder / (prefix + "min_freq")},
          ceiling_{folder / (prefix + "max_freq")},
          governor_{folder / (prefix + "governor")},
          clock_{clock},
          table_{std::move(table)},
          is_devfreq_{prefix.empty()},
          version_{version} {}

    void add_to(KernelFiles& files, const fs::path& present) {
        files.add(present, {[this] { return whole_text(table_[domain().state().point]); }});
        files.add(floor_.file, {[this] { return whole_text(std::min(shown_.first, shown_ceiling())); },
                                [this](const std::string& text) { return set_limit(floor_, std::stod(text)); }});
        files.add(ceiling_.file, {[this] { return whole_text(shown_ceiling()); },
                                  [this](const std::string& text) { return set_limit(ceiling_, std::stod(text)); }});
        files.add(governor_.file,
                  {[this] { return governor_.text; }, [this](const std::string& name) { return set_governor(name); }});
        if (const fs::path tunable = tunable_file(); fs::exists(tunable))
            files.add(tunable,
                      {[=] { return stored(tunable); }, [=](const std::string& text) { return store(tunable, text); }});
        files.add_timer(governor_period, [this] { update(); });
        update();
    }

private:
    ClockDomain& domain() const { return twin().soc().clock(clock_); }

    /// Only the devfreq of old kernels shows the user's own ceiling under a thermal cap.
    double shown_ceiling() const {
        return is_devfreq_ && version_ < 6 ? shown_.second : std::min(shown_.second, table_[domain().cap()]);
    }

    fs::path tunable_file() const { return governor_.file.parent_path() / "ondemand/up_threshold"; }

    /// A governor that is taken off forgets its tunables.
    int set_governor(const std::string& name) {
        if (name != "ondemand" && fs::exists(tunable_file())) store(tunable_file(), "80");
        governor_.set(name);
        return update(), 0;
    }

    int set_limit(Setting& limit, double value) {
        const bool is_ceiling = &limit == &ceiling_;
        if (version_ < 6 && (is_ceiling ? value < floor_.number() : value > ceiling_.number())) return EINVAL;
        if (version_ == 6 && is_devfreq_) value = 1e3 * (is_ceiling ? std::ceil(value / 1e3) : std::floor(value / 1e3));
        limit.set(whole_text(std::clamp(value, table_.front(), table_.back())));
        // A new kernel applies a CPU's limit from a work queue, a moment later.
        if (version_ < 6 || is_devfreq_) update();
        return 0;
    }

    void update() {
        shown_ = {floor_.number(), ceiling_.number()};
        const bool wants_top = governor_.text == "performance" || twin().is_loaded(clock_);
        const auto highest = std::upper_bound(table_.begin(), table_.end(), shown_.second) - 1;
        const auto lowest = std::min(std::lower_bound(table_.begin(), table_.end(), shown_.first), highest);
        domain().request_point(static_cast<std::size_t>((wants_top ? highest : lowest) - table_.begin()));
    }

    Setting floor_;
    Setting ceiling_;
    Setting governor_;
    /// The limits in force.
    std::pair<double, double> shown_;
    ClockId clock_;
    std::vector<double> table_;
    bool is_devfreq_;
    int version_;
};

/// The Mali under Hardkernel's 3.10.
class VendorMali {
public:
    explicit VendorMali(const fs::path& folder)
        : megahertz_{folder / "clock"}, dvfs_{folder / "dvfs"}, policy_{folder / "power_policy"} {}

    void add_to(KernelFiles& files) {
        files.add(megahertz_.file, {[this] { return whole_text(in_megahertz(domain().point().frequency)); },
                                    [this](const std::string& text) { return set_clock(text); }});
        files.add(dvfs_.file,
                  {[this] { return dvfs_.text; }, [this](const std::string& text) { return set_dvfs(text); }});
        files.add(policy_.file,
                  {[this] { return policy_.text; },
                   [this](const std::string& name) {
                       return policy_.set(
                           replace_all(" demand always_on coarse_demand", " " + name, " [" + name + "]").substr(1));
                   }});
        files.add(dvfs_.file.parent_path() / "utilization", {[this] { return std::to_string(percent_); }});
        files.add_timer(governor_period, [this] { update(); });
        update();
    }

private:
    ClockDomain& domain() const { return twin().soc().clock(clock_); }

    /// The driver reports success, but drops the value while the GPU is powered down.
    int set_clock(const std::string& text) {
        const bool is_powered = twin().is_loaded(clock_) || policy_.text.find("[always_on]") != std::string::npos;
        if (is_powered && dvfs_.text == "0") megahertz_.set(text);
        return update(), 0;
    }

    int set_dvfs(const std::string& text) {
        dvfs_.set(text);
        megahertz_.set(text == "0" ? "266" : "177");
        return update(), 0;
    }

    void update() {
        const Clock& clock = twin().platform().clocks[clock_];
        std::size_t point = 0;
        if (dvfs_.text == "0") {
            while (in_megahertz(clock.points.at(point).frequency) < megahertz_.number()) ++point;
        } else {
            percent_ = twin().is_loaded(clock_) ? 100 : 0;
            point = percent_ > 0 ? clock.top() : 0;
        }
        domain().request_point(point);
    }

    Setting megahertz_;
    Setting dvfs_;
    Setting policy_;
    ClockId clock_ = twin().clock("gpu");
    /// It freezes while the governor is off.
    int percent_ = 0;
};

}  // namespace

void add_clock_files(KernelFiles& files) {
    static std::deque<GovernedClock> clocks;
    for (const auto& [cpu, name] : {std::pair{0, "little"}, {4, "big"}}) {
        const fs::path folder = files.find({fmt::format("sys/devices/system/cpu/cpu{}/cpufreq", cpu)}).at(0);
        std::vector<double> table;
        for (const OperatingPoint& point : twin().platform().clocks[twin().clock(name)].points)
            table.push_back(point.frequency.value() / 1e3);
        clocks.emplace_back(folder, "scaling_", twin().clock(name), table, files.version())
            .add_to(files, folder / "scaling_cur_freq");
    }
    ClockDomain& memory = twin().soc().clock(twin().clock("dram"));
    memory.request_point(memory.cap());
    for (const fs::path& folder : files.find({"sys/class/devfreq/*"})) {
        const bool is_gpu = fs::canonical(folder).string().find("11800000") != std::string::npos;
        std::vector<double> table;
        for (const std::string& word : split(stored(folder / "available_frequencies"), ' '))
            table.push_back(std::stod(word));
        clocks.emplace_back(folder, "", twin().clock(is_gpu ? "gpu" : "dram"), table, files.version())
            .add_to(files, folder / "cur_freq");
    }
    static std::optional<VendorMali> mali;
    for (const fs::path& folder : files.find({"sys/devices/11800000.mali"})) mali.emplace(folder).add_to(files);
    for (const fs::path& cooler : files.find({"sys/class/thermal/cooling_device*"})) {
        if (!fs::exists(cooler / "hidden_clock")) continue;
        const ClockId clock = twin().clock(stored(cooler / "hidden_clock"));
        files.add(cooler / "cur_state", {[=] { return std::to_string(twin().soc().clock(clock).cooling_state()); }});
    }
}

}  // namespace soctwin::stand_in
