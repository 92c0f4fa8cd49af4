#include "hw-bridge/probes/probe.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

class SingleProbe final : public Probe {
public:
    SingleProbe(Signal signal, std::function<Reading(Seconds)> read)
        : signal_{std::move(signal)}, read_{std::move(read)} {}

    std::vector<Signal> signals() const override { return {signal_}; }
    std::vector<Reading> read(Seconds time) override { return {read_(time)}; }

private:
    Signal signal_;
    std::function<Reading(Seconds)> read_;
};

}  // namespace

void Findings::add(Signal signal, std::function<Reading(Seconds)> read) {
    probes.push_back(std::make_unique<SingleProbe>(std::move(signal), std::move(read)));
}

bool Findings::can_read(const fs::path& file) {
    if (read_attribute(file)) return true;
    const int cause = errno;
    if (cause != ENOENT) {
        problems.push_back(fmt::format("cannot read {}: {}{}", printable(file.string()), std::strerror(cause),
                                       cause == EACCES ? "; run as root" : ""));
    }
    return false;
}

void Findings::add_file(ChannelKind kind, const std::string& name, const fs::path& file, double scale,
                        std::optional<Celsius> critical) {
    if (!can_read(file)) return;
    add({kind, name, file.string(), critical}, [file, scale](Seconds) {
        const Reading number = read_number(file);
        return number ? Reading{*number * scale} : std::nullopt;
    });
}

Reading RateMeter::rate(Seconds time, Reading count) {
    if (!count) return std::nullopt;
    const Reading before = std::exchange(last_count_, count);
    const Seconds elapsed = time - std::exchange(last_time_, time);
    if (!before || elapsed <= Seconds{} || (*count < *before && wraps_at_ == 0)) return std::nullopt;
    return (*count - *before + (*count < *before ? wraps_at_ : 0)) / elapsed.value();
}

}  // namespace soctwin::bridge
