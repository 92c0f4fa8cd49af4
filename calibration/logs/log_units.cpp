#include "calibration/logs/log_units.hpp"

#include <algorithm>
#include <map>

#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

struct Spelt {
    LogUnit unit;
    /// Besides its name, in lower case.
    std::string_view spellings = {};
};

const std::vector<Spelt>& units() {
    using Kind = ChannelKind;
    constexpr std::nullopt_t time = std::nullopt;
    static const std::vector<Spelt> all{
        {{"s", time}, "sec secs second seconds"},
        {{"ms", time, 1e-3}, "msec msecs millis millisecond milliseconds"},
        {{"us", time, 1e-6}, "usec usecs micros microsecond microseconds"},
        {{"ns", time, 1e-9}, "nsec nanos nanosecond nanoseconds"},
        {{"min", time, 60}, "mins minute minutes"},
        {{"h", time, 3600}, "hr hrs hour hours"},
        {{clock_text_unit, time}},
        {{"W", Kind::power}, "watt watts"},
        {{"mW", Kind::power, 1e-3}, "milliwatt milliwatts"},
        {{"uW", Kind::power, 1e-6}, "microwatt microwatts"},
        {{"A", Kind::power, 1, 0, Reading::current}, "amp amps ampere amperes"},
        {{"mA", Kind::power, 1e-3, 0, Reading::current}, "milliamp milliamps"},
        {{"uA", Kind::power, 1e-6, 0, Reading::current}, "microamp microamps"},
        {{"J", Kind::power, 1, 0, Reading::running_total}, "joule joules"},
        {{"mJ", Kind::power, 1e-3, 0, Reading::running_total}},
        {{"uJ", Kind::power, 1e-6, 0, Reading::running_total}},
        {{"Wh", Kind::power, 3600, 0, Reading::running_total}},
        {{"mWh", Kind::power, 3.6, 0, Reading::running_total}},
        {{"J-per-row", Kind::power, 1, 0, Reading::per_row}},
        {{"C", Kind::temperature}, "degc degreesc celsius celcius degreescelsius centigrade"},
        {{"mC", Kind::temperature, 1e-3}, "mdegc mdeg millic millideg millidegc millidegree millidegrees millicelsius"},
        {{"deci-C", Kind::temperature, 0.1}, "0.1c decic decidegc decicelsius"},
        {{"K", Kind::temperature, 1, -273.15}, "kelvin"},
        {{"F", Kind::temperature, 5.0 / 9, -160.0 / 9}, "degf fahrenheit"},
        {{"Hz", Kind::frequency, 1e-6}, "hertz"},
        {{"kHz", Kind::frequency, 1e-3}},
        {{"MHz", Kind::frequency}},
        {{"GHz", Kind::frequency, 1e3}},
        {{"V", Kind::voltage}, "volt volts"},
        {{"mV", Kind::voltage, 1e-3}, "millivolt millivolts"},
        {{"uV", Kind::voltage, 1e-6}, "microvolt microvolts"},
        {{"fraction", Kind::utilization}, "frac ratio 0-1 0..1"},
        {{"percent", Kind::utilization, 1e-2}, "% pct perc"},
        {{"proc-stat", Kind::utilization, 1, 0, Reading::proc_stat}},
        {{"B/s", Kind::bandwidth}, "bytes/s"},
        {{"kB/s", Kind::bandwidth, 1e3}},
        {{"MB/s", Kind::bandwidth, 1e6}},
        {{"GB/s", Kind::bandwidth, 1e9}},
        {{"MiB/s", Kind::bandwidth, 1048576}},
        {{"GiB/s", Kind::bandwidth, 1073741824}},
        {{"MiB-per-row", Kind::bandwidth, 1048576, 0, Reading::per_row}},
        {{"1/s", Kind::counter}, "/s events/s"},
        {{"running-total", Kind::counter, 1, 0, Reading::running_total}, "cumulative"},
        {{"per-row", Kind::counter, 1, 0, Reading::per_row}},
    };
    return all;
}

std::string plain_spelling(std::string_view written) {
    std::string text = lower_case(written);
    const auto is_plain = [](unsigned char letter) { return letter < 0x80 && letter != '\'' && letter != ' '; };
    if (std::all_of(text.begin(), text.end(), is_plain)) return text;
    for (const char* mark : {"°", "º", "˚", "'", " "}) text = replace_all(std::move(text), mark, "");
    for (const char* micro : {"µ", "μ", "Μ"}) text = replace_all(std::move(text), micro, "u");
    return replace_all(std::move(text), "℃", "c");
}

}  // namespace

const LogUnit* find_unit(std::string_view written) {
    static const std::map<std::string, const LogUnit*, std::less<>> by_spelling = [] {
        std::map<std::string, const LogUnit*, std::less<>> index;
        for (const Spelt& entry : units()) {
            index[std::string{entry.unit.name}] = index[lower_case(entry.unit.name)] = &entry.unit;
            for (const std::string& spelling : split(entry.spellings, ' ')) index[spelling] = &entry.unit;
        }
        index.erase("");
        return index;
    }();
    if (written.empty()) return nullptr;
    auto found = by_spelling.find(written);
    if (found == by_spelling.end()) found = by_spelling.find(plain_spelling(written));
    return found != by_spelling.end() ? found->second : nullptr;
}

std::vector<std::string> unit_names(std::optional<ChannelKind> kind) {
    std::vector<std::string> names;
    for (const Spelt& entry : units()) {
        if (entry.unit.kind == kind) names.emplace_back(entry.unit.name);
    }
    return names;
}

}  // namespace soctwin::logs
