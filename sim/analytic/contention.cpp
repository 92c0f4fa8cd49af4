#include "sim/analytic/contention.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin::analytic {
namespace {

std::vector<double> rate_inputs(double intensity, double clock_ratio, BytesPerSecond profiled) {
    const auto log_of = [](double value) { return std::log(std::max(value, 1e-12)); };
    return {log_of(intensity), log_of(clock_ratio), log_of(profiled.value())};
}

std::vector<double> slowdown_inputs(RequestRates cpu, RequestRates gpu) {
    return {cpu.mean.value(), cpu.peak.value(), gpu.mean.value(), gpu.peak.value()};
}

}  // namespace

RateModel::RateModel(const std::vector<StreamRun>& runs) {
    std::vector<Observation> observations;
    for (const StreamRun& profile : runs) {
        for (const StreamRun& target : runs) {
            if (target.variant != profile.variant) continue;
            for (const auto rate : {&RequestRates::mean, &RequestRates::peak}) {
                observations.push_back(
                    {rate_inputs(profile.intensity, target.clock / profile.clock, profile.rates.*rate),
                     std::log(target.rates.*rate / (profile.rates.*rate))});
            }
        }
    }
    growth_ = AdditiveModel{observations};
}

RequestRates RateModel::operator()(double intensity, double clock_ratio, RequestRates profiled) const {
    const auto scaled = [&](BytesPerSecond rate) {
        return rate * std::exp(growth_(rate_inputs(intensity, clock_ratio, rate)));
    };
    return {scaled(profiled.mean), scaled(profiled.peak)};
}

SlowdownModel::SlowdownModel(const std::vector<StreamCoRun>& runs) {
    std::vector<Observation> observations;
    observations.reserve(runs.size());
    for (const StreamCoRun& run : runs) observations.push_back({slowdown_inputs(run.cpu, run.gpu), run.slowdown});
    model_ = InteractionModel{observations};
}

double SlowdownModel::operator()(RequestRates cpu, RequestRates gpu) const {
    return std::max(0.0, model_(slowdown_inputs(cpu, gpu)));
}

}  // namespace soctwin::analytic
