#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "hw-bridge/probes/board.hpp"

namespace soctwin::bridge {

struct Signal {
    ChannelKind kind = ChannelKind::power;
    /// As the kernel or the vendor has it. The board's rules may rename it.
    std::string name;
    /// The file or call that it comes from.
    std::string source;
    /// Of a temperature: where the board shuts itself down, if it says.
    std::optional<Celsius> critical = {};
};

/// In the unit of the signal's kind. Nothing when the sensor gave nothing: never a zero in its place.
using Reading = std::optional<double>;

/// One source of measurements, whoever made it.
class Probe {
public:
    virtual ~Probe() = default;

    virtual std::vector<Signal> signals() const = 0;
    /// One reading per signal. A rate is the mean since the previous call.
    virtual std::vector<Reading> read(Seconds time) = 0;
};

/// What probing a board has turned up so far.
struct Findings {
    std::vector<std::unique_ptr<Probe>> probes;
    /// Files, and what they must hold for a sensor to work well.
    std::map<fs::path, std::string> switches;
    /// How long the slowest sensor takes to show a change in full.
    Seconds lag;
    /// Sensors that are there but cannot be used, and why.
    std::vector<std::string> problems;

    /// A probe of one signal.
    void add(Signal signal, std::function<Reading(Seconds)> read);
    /// The number in a file times `scale`, if the file is there and may be read.
    void add_file(ChannelKind kind, const std::string& name, const fs::path& file, double scale,
                  std::optional<Celsius> critical = {});
    /// A file that is there but cannot be read is noted as a problem.
    bool can_read(const fs::path& file);
};

/// Turns a rising count into its mean rate.
class RateMeter {
public:
    /// A count that falls has passed `wraps_at` or, if that is 0, been reset.
    explicit RateMeter(double wraps_at = 0) : wraps_at_{wraps_at} {}

    Reading rate(Seconds time, Reading count);

private:
    double wraps_at_;
    Reading last_count_;
    Seconds last_time_;
};

}  // namespace soctwin::bridge
