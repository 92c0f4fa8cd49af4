#include "platform-models/power/counter_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "common/trace/channel_names.hpp"

namespace soctwin {
namespace {

/// One input of the model: a channel, or one for each core.
struct Input {
    std::string description;
    std::vector<const Channel*> parts;
};

Input find_input(const Trace& trace, const std::string& device, ChannelKind kind, const std::string& event = "") {
    Input input{fmt::format("{}{} of {}", name_of(kind), event.empty() ? "" : " " + event, device), {}};
    for (const Channel& channel : trace.channels) {
        if (channel.kind != kind || channel.value.empty()) continue;
        if (event.empty() ? is_part_of(channel.name, device) : event_of(channel.name, device) == event) {
            input.parts.push_back(&channel);
        }
    }
    return input;
}

/// The counters in the model's order, then those of voltage, frequency and temperature that it uses.
std::vector<Input> find_inputs(const CounterModel& model, const Trace& trace) {
    std::vector<Input> inputs;
    for (const CounterTerm& term : model.terms) {
        inputs.push_back(find_input(trace, model.device, ChannelKind::counter, term.event));
    }
    if (model.uses_voltage) inputs.push_back(find_input(trace, model.device, ChannelKind::voltage));
    if (model.clock) inputs.push_back(find_input(trace, model.device, ChannelKind::frequency));
    if (model.leakage_doubling) inputs.push_back(find_input(trace, model.device, ChannelKind::temperature));
    return inputs;
}

/// NaN outside the channel. A rate covers the time up to its sample; any other value holds from its sample on.
double value_at(const Channel& channel, double time_s) {
    const std::vector<double>& times = channel.time_s;
    const auto at = channel.kind == ChannelKind::counter ? std::lower_bound(times.begin(), times.end(), time_s)
                                                         : std::upper_bound(times.begin(), times.end(), time_s);
    const auto index = static_cast<std::size_t>(at - times.begin());
    if (channel.kind == ChannelKind::counter) return at == times.end() ? std::nan("") : channel.value[index];
    return index == 0 ? std::nan("") : channel.value[index - 1];
}

/// Counters add up over the cores; the rest are averaged.
double value_at(const Input& input, double time_s) {
    double sum = 0;
    for (const Channel* part : input.parts) sum += value_at(*part, time_s);
    return input.parts.front()->kind == ChannelKind::counter ? sum : sum / static_cast<double>(input.parts.size());
}

}  // namespace

double leakage_factor(const CounterModel& model, Volts voltage, Celsius temperature) {
    const double doublings =
        model.leakage_doubling ? (temperature - CounterModel::reference_temperature) / *model.leakage_doubling : 0;
    return std::pow(model.uses_voltage ? voltage.value() : 1, model.leakage_voltage_exponent) * std::exp2(doublings);
}

Watts counter_power(const CounterModel& model, const CounterReading& reading) {
    double cycles_per_s = 0;
    for (std::size_t i = 0; i < model.terms.size(); ++i) {
        if (model.terms[i].event == cycle_counter) cycles_per_s = reading.rates_per_s[i];
    }
    auto switched = model.clock.value_or(Farads{}) * reading.frequency;
    for (std::size_t i = 0; i < model.terms.size(); ++i) {
        const CounterTerm& term = model.terms[i];
        const double per_cycle = cycles_per_s > 0 ? reading.rates_per_s[i] / cycles_per_s : 0;
        switched +=
            (term.capacitance + term.slope * std::min(per_cycle, term.most_per_cycle)) * Hertz{reading.rates_per_s[i]};
    }
    const Volts voltage = model.uses_voltage ? reading.voltage : Volts{1};
    const Watts leakage = model.leakage * leakage_factor(model, voltage, reading.temperature);
    return std::max(Watts{}, switched * voltage * voltage + leakage);
}

std::vector<std::string> missing_inputs(const CounterModel& model, const Trace& trace) {
    std::vector<std::string> missing;
    for (const Input& input : find_inputs(model, trace)) {
        if (input.parts.empty()) missing.push_back(input.description);
    }
    return missing;
}

Channel predict_rail_power(const CounterModel& model, const Trace& trace) {
    if (const std::vector<std::string> missing = missing_inputs(model, trace); !missing.empty()) {
        throw InputError{
            fmt::format("the counter model needs what this log lacks: {}; log these too, or fit a model "
                        "to the counters that you have",
                        printable(join(missing)))};
    }
    const std::vector<Input> inputs = find_inputs(model, trace);
    Channel power{ChannelKind::power, model.device, {}, {}};
    for (const double time_s : inputs.front().parts.front()->time_s) {
        std::vector<double> values;
        for (const Input& input : inputs) values.push_back(value_at(input, time_s));
        if (std::any_of(values.begin(), values.end(), [](double value) { return std::isnan(value); })) continue;
        CounterReading reading;
        std::size_t next = model.terms.size();
        if (model.uses_voltage) reading.voltage = Volts{values[next++]};
        if (model.clock) reading.frequency = megahertz(values[next++]);
        if (model.leakage_doubling) reading.temperature = Celsius{values[next]};
        values.resize(model.terms.size());
        reading.rates_per_s = std::move(values);
        power.time_s.push_back(time_s);
        power.value.push_back(counter_power(model, reading).value());
    }
    return power;
}

}  // namespace soctwin
