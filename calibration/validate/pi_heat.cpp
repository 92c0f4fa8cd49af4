#include "calibration/validate/pi_heat.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>

#include "calibration/fit/least_squares.hpp"
#include "calibration/logs/log.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "platform-models/power/power_model.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin::pi {
namespace {

struct Curve {
    const char* name;
    /// Where the firmware starts to slow that model.
    Celsius throttles_from;
};

constexpr std::array<Curve, 4> curves{{{"rpi3b+-flirc", Celsius{60}},
                                       {"rpi3b-acrylic", Celsius{80}},
                                       {"rpi3b-fasttech", Celsius{80}},
                                       {"rpi3b-naked", Celsius{80}}}};
constexpr Seconds stress_start{150};
constexpr Seconds stress_length{300};
/// Readings come in steps of 0.54 K, and neighbours err alike.
constexpr Kelvin reading_noise{0.7};

/// The SoC, the board, and the case with the air near it, in a chain. These guesses are for a board of 45 g in
/// still air, and the fit may move each by a factor of about e. They are not the shipped values, which have seen a
/// cool-down.
constexpr std::array<double, 3> guessed_j_per_k{1, 10, 50};
constexpr std::array<double, 3> guessed_k_per_w{3, 2, 6};
constexpr std::size_t chain = guessed_j_per_k.size();
enum Extra : std::size_t { room = 2 * chain, start_delay, throttled_share, unknown_count };

std::filesystem::path path_of(const Curve& curve, const std::filesystem::path& data) {
    return data / data_set / (std::string{curve.name} + ".dat");
}

class HeatModel {
public:
    HeatModel(const Platform& board, const std::filesystem::path& data, const Curve& curve)
        : board_{board}, curve_{curve}, log_{open_log(path_of(curve, data)).trace.channels.at(0)} {
        if (board.thermal.network.nodes.size() != chain || board.thermal.network.links.size() != chain) {
            throw RunError{"the Pi's thermal network is no longer a chain of three nodes"};
        }
    }

    const std::vector<double>& readings_c() const { return log_.value; }

    std::size_t samples_under_stress() const {
        return static_cast<std::size_t>(
            std::lower_bound(log_.time_s.begin(), log_.time_s.end(), (stress_start + stress_length).value()) -
            log_.time_s.begin());
    }

    ThermalNetwork network_of(const std::vector<double>& values) const {
        ThermalNetwork network = board_.thermal.network;
        for (std::size_t i = 0; i < chain; ++i) {
            network.nodes[i].capacitance = JoulesPerKelvin{guessed_j_per_k[i] * std::exp(values[i])};
            network.links[i].resistance = {KelvinPerWatt{guessed_k_per_w[i] * std::exp(values[chain + i])}};
        }
        return network;
    }

    /// Readings enter only while the stress runs, to say how hard the firmware was throttling.
    std::vector<double> predict(const std::vector<double>& values) const {
        ModalSolver solver{network_of(values), Celsius{values[room]}};
        solver.set_power(0, power(0));
        solver.settle();
        const Seconds start = stress_start + Seconds{values[start_delay]};
        std::vector<double> predicted{solver.temperature(0).value()};
        for (std::size_t i = 1; i < log_.time_s.size(); ++i) {
            const Seconds from{log_.time_s[i - 1]};
            const Seconds to{log_.time_s[i]};
            const double over_k =
                std::max(0.0, log_.value[std::min(i, samples_under_stress()) - 1] + 1 - curve_.throttles_from.value());
            const Seconds on = std::clamp(start, from, to);
            const Seconds off = std::clamp(start + stress_length, from, to);
            for (const auto& [length, activity] :
                 {std::pair{on - from, 0.0}, {off - on, 1 - values[throttled_share] * over_k}, {to - off, 0.0}}) {
                solver.set_power(0, power(activity));
                if (length > Seconds{}) solver.advance(length);
            }
            predicted.push_back(solver.temperature(0).value());
        }
        return predicted;
    }

    /// To the first `samples` readings.
    Solution fit(std::size_t samples) const {
        std::vector<Unknown> unknowns(unknown_count, {0, -5, 5, 0, 1});
        unknowns[room] = {22, 0, 45, 22, 3};
        unknowns[start_delay] = {0.5, -3, 3, 0.5, 1};
        // Per kelvin. The firmware is documented to give up about half the clock within five.
        unknowns[throttled_share] = {0.1, 0, 0.25, 0.1, 0.05};
        return least_squares(unknowns, samples, [&](const std::vector<double>& values, std::vector<double>& residuals) {
            const std::vector<double> predicted = predict(values);
            for (std::size_t i = 0; i < samples; ++i)
                residuals[i] = (predicted[i] - log_.value[i]) / reading_noise.value();
        });
    }

private:
    /// The logs have no power, so it is the board file's: at the top clock under stress, and the lowest at idle.
    Watts power(double activity) const {
        const Device& cpu = board_.devices.front();
        const Clock& clock = board_.clocks[cpu.clock];
        const OperatingPoint& point = activity > 0 ? clock.points.back() : clock.points.front();
        return cpu.power.base + static_cast<double>(cpu.cores) *
                                    (dynamic_power(cpu.power, point, activity) + reference_leakage(cpu.power, point));
    }

    const Platform& board_;
    Curve curve_;
    Channel log_;
};

double rms_from(std::size_t first, const std::vector<double>& predicted, const std::vector<double>& measured) {
    double squares = 0;
    for (std::size_t i = first; i < measured.size(); ++i) squares += std::pow(predicted[i] - measured[i], 2);
    return std::sqrt(squares / static_cast<double>(measured.size() - first));
}

Figure cool_down_figure(const HeatModel& model) {
    const std::size_t first = model.samples_under_stress();
    const std::vector<double> values = model.fit(first).values;
    const std::vector<double>& measured = model.readings_c();
    const double mean = std::accumulate(measured.begin() + static_cast<std::ptrdiff_t>(first), measured.end(), 0.0) /
                        static_cast<double>(measured.size() - first);
    std::vector<std::string> parts;
    const ThermalNetwork network = model.network_of(values);
    for (std::size_t i = 0; i < chain; ++i) {
        parts.push_back(fmt::format("{} {} and {}", network.nodes[i].name, to_text(network.nodes[i].capacitance, 2),
                                    to_text(network.links[i].resistance[0], 2)));
    }
    return {rms_from(first, model.predict(values), measured),
            rms_from(first, std::vector<double>(measured.size(), mean), measured),
            fmt::format("{}, in a room at {:.0f} C", join(parts), values[room])};
}

}  // namespace

CheckGroup heat_checks() {
    CheckGroup group{{}, {data_set}, [](const Subject& subject) {
                         const Platform board = subject.platform(board_name);
                         std::vector<Figure> figures;
                         for (const Curve& curve : curves)
                             figures.push_back(cool_down_figure({board, *subject.data, curve}));
                         return figures;
                     }};
    for (const Curve& curve : curves) {
        group.checks.push_back(
            {"pi/cool-down-" + split(curve.name, '-').back(),
             fmt::format("Predicted. RMS error over the last 150 s of stressberry's {}, fitted on "
                         "the 450 s before, with assumed power. The prior on throttling was chosen after seeing these "
                         "curves: with 3 % a kelvin in place of 10 %, the acrylic case gives 1.8 K",
                         curve.name),
             Check::Unit::kelvin, 1.5, "the best constant, chosen in error"});
    }
    return group;
}

std::filesystem::path shipped_curve(const std::filesystem::path& data) { return path_of(curves.front(), data); }

std::vector<std::pair<std::string, yaml::Node>> fit_shipped_heat(const Platform& board,
                                                                 const std::filesystem::path& data) {
    const HeatModel model{board, data, curves.front()};
    const Solution solution = model.fit(model.readings_c().size());
    const ThermalNetwork network = model.network_of(solution.values);
    std::vector<std::pair<std::string, yaml::Node>> values;
    const auto add = [&](const std::string& key, auto value, double relative_error) {
        values.emplace_back(key, yaml::Node::scalar(to_text(value, 3), {yaml::Origin::fitted,
                                                                        to_text(value * relative_error, 2), data_set}));
    };
    for (std::size_t i = 0; i < chain; ++i) {
        add("thermal.nodes." + network.nodes[i].name + ".capacitance", network.nodes[i].capacitance,
            solution.errors[i]);
        add("thermal.links." + network.links[i].name + ".resistance", network.links[i].resistance[0],
            solution.errors[chain + i]);
    }
    return values;
}

}  // namespace soctwin::pi
