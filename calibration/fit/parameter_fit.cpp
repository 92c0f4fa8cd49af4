#include "calibration/fit/parameter_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/quantile.hpp"

namespace soctwin {
namespace {

/// A value is undetermined if the data leave this much of its prior's spread, and do not move it by a whole one.
constexpr double undetermined_share = 0.6;
/// The residuals are cut into this many stretches, whose scatter shows how far neighbours are correlated.
constexpr std::size_t stretches = 64;
/// A residual beyond this many times the noise counts as an outlier.
constexpr double outliers_from = 2;
/// Two values whose errors are correlated by this much stand in for each other.
constexpr double confusable = 0.3;
/// A fit from the true values differs from them by less than this share of the misfit.
constexpr double same_misfit = 0.02;
/// The share of a normal distribution that lies within one standard deviation.
constexpr double within_one_sigma = 0.68;
/// The solver's finite-difference step, in spreads of a prior, and the relative gain in cost at which it stops.
constexpr double difference_step = 1e-5;
constexpr double cost_tolerance = 2e-5;

}  // namespace

double ParameterFit::Parameter::value_at(double spreads) const {
    const double change = spreads * prior.spread;
    return prior.is_logarithmic ? start.value * std::exp(change) : start.value + change;
}

double ParameterFit::Parameter::distance_of(double value) const {
    return (prior.is_logarithmic ? std::log(value / start.value) : value - start.value) / prior.spread;
}

double ParameterFit::misfit() { return Distance{residuals()}.mean(); }

void ParameterFit::keep_prior(std::size_t parameter) {
    parameters_[parameter].is_free = false;
    parameters_[parameter].distance = 0;
    covariance_.clear();
}

std::vector<std::size_t> ParameterFit::free_parameters() const {
    std::vector<std::size_t> free;
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
        if (parameters_[i].is_free) free.push_back(i);
    }
    return free;
}

std::vector<double> ParameterFit::residuals() {
    for (const Parameter& parameter : parameters_) parameter.assign(parameter.value_at(parameter.distance));
    std::vector<double> all;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        std::vector<double> inputs;
        for (const Parameter& parameter : parameters_) {
            if (parameter.only_run.value_or(i) == i) inputs.push_back(parameter.distance);
        }
        CachedRun& cached = runs_[i];
        if (cached.inputs != inputs) {
            cached.residuals.clear();
            cached.run(cached.residuals);
            cached.inputs = std::move(inputs);
        }
        all.insert(all.end(), cached.residuals.begin(), cached.residuals.end());
    }
    return all;
}

void ParameterFit::minimise() {
    const std::vector<std::size_t> free = free_parameters();
    std::vector<Unknown> unknowns;
    for (const std::size_t i : free) {
        const Parameter& parameter = parameters_[i];
        const double least = std::min(parameter.distance_of(parameter.prior.least), 0.0);
        const double most = std::max(parameter.distance_of(parameter.prior.most), 0.0);
        unknowns.push_back({parameter.distance, least, most, 0, 1});
    }
    const auto move_to = [&](const std::vector<double>& distances) {
        for (std::size_t k = 0; k < free.size(); ++k) parameters_[free[k]].distance = distances[k];
    };
    const double weight = 1 / (noise_.size * std::sqrt(correlated_));
    const auto weighted = [&](const std::vector<double>& distances, std::vector<double>& all) {
        move_to(distances);
        all = residuals();
        for (double& residual : all) residual *= weight;
    };
    FitSettings settings;
    settings.robust_beyond = is_robust_ ? outliers_from * noise_.size * weight : 0;
    settings.step = difference_step;
    settings.tolerance = cost_tolerance;
    settings.stretches = stretches;
    settings.is_cautious = !has_minimised_;
    has_minimised_ = true;
    const Solution solution = least_squares(unknowns, residuals().size(), weighted, settings);
    move_to(solution.values);
    for (std::size_t k = 0; k < free.size(); ++k) {
        // An error from before others were put back to their priors is the more cautious one.
        parameters_[free[k]].error = std::max(parameters_[free[k]].error, solution.errors[k]);
    }
    covariance_ = solution.covariance;
    residuals();
}

void ParameterFit::measure_noise() {
    std::vector<double> all = residuals();
    if (all.size() < 4 * stretches) return;
    std::vector<double> sizes;
    for (const double residual : all) sizes.push_back(std::abs(residual));
    noise_.size = std::max(quantile(sizes, within_one_sigma), noise_.size / 10);
    for (double& residual : all) residual = std::clamp(residual / noise_.size, -outliers_from, outliers_from);
    const std::size_t length = all.size() / stretches;
    double squares = 0;
    for (std::size_t i = 0; i < stretches; ++i) {
        const auto first = all.begin() + static_cast<std::ptrdiff_t>(i * length);
        squares += std::pow(std::accumulate(first, first + static_cast<std::ptrdiff_t>(length), 0.0), 2);
    }
    correlated_ = std::clamp(squares / static_cast<double>(stretches * length), 1.0, noise_.most_correlated);
}

std::string ParameterFit::why_undetermined(const std::vector<std::size_t>& free, std::size_t position) const {
    const auto at = [&](std::size_t row, std::size_t column) { return covariance_[row * free.size() + column]; };
    std::string why = "this value hardly shows in them";
    double strongest = confusable;
    for (std::size_t other = 0; other < free.size(); ++other) {
        const double correlation = std::abs(at(position, other)) / std::sqrt(at(position, position) * at(other, other));
        if (other == position || !(correlation > strongest)) continue;
        strongest = correlation;
        const std::string& key = parameters_[free[other]].start.key;
        why = "they cannot tell this value from " + (key.empty() ? "what differs from log to log" : key);
    }
    return why;
}

bool ParameterFit::keep_priors_of_undetermined() {
    const std::vector<std::size_t> free = free_parameters();
    const std::size_t count = free.size();
    std::vector<double> covariance = covariance_;
    for (std::size_t k = 0; k < count; ++k) parameters_[free[k]].explanation = why_undetermined(free, k);
    // Values are fixed one at a time. If the data give only the sum of two, fixing one determines the other.
    for (bool has_kept = false;; has_kept = true) {
        std::optional<std::size_t> worst;
        double worst_variance = undetermined_share * undetermined_share;
        for (std::size_t k = 0; k < count; ++k) {
            const Parameter& parameter = parameters_[free[k]];
            const double variance = covariance[k * count + k];
            if (parameter.start.key.empty() || std::abs(parameter.distance) > 1 || variance <= worst_variance) continue;
            worst = k;
            worst_variance = variance;
        }
        if (!worst) return has_kept;
        keep_prior(free[*worst]);
        const std::vector<double> before = covariance;
        for (std::size_t i = 0; i < count * count; ++i) {
            covariance[i] -= before[*worst * count + i / count] * before[*worst * count + i % count] / worst_variance;
        }
    }
}

void ParameterFit::minimise_to_the_end() {
    if (covariance_.empty()) minimise();
    measure_noise();
    for (Parameter& parameter : parameters_) parameter.error = 0;
    minimise();
    if (keep_priors_of_undetermined()) minimise();
}

Distance ParameterFit::distance_as_written() {
    const std::vector<Parameter> fitted = parameters_;
    for (Parameter& parameter : parameters_) parameter.distance = parameter.only_run ? 0 : parameter.distance;
    const Distance distance{residuals()};
    parameters_ = fitted;
    return distance;
}

Distance ParameterFit::distance_of_priors() {
    const std::vector<Parameter> fitted = parameters_;
    for (Parameter& parameter : parameters_) parameter.distance = 0;
    const Distance distance = distance_as_written();
    parameters_ = fitted;
    return distance;
}

void ParameterFit::start_again_as_written() {
    for (Parameter& parameter : parameters_) {
        parameter.distance = 0;
        parameter.is_free = !parameter.only_run;
    }
    covariance_.clear();
    has_minimised_ = false;
    is_robust_ = false;
}

FittedValues ParameterFit::conclude() {
    if (parameters_.empty()) return {};
    const Distance start = distance_of_priors();
    const auto is_worse = [&] { return distance_as_written().is_further_than(start, same_misfit * start.mean()); };
    minimise_to_the_end();
    bool is_reverted = is_worse();
    if (is_reverted) {
        // The fit may have relied on a run's own values or on dropping outliers, so try again without either.
        start_again_as_written();
        minimise_to_the_end();
        is_reverted = is_worse();
    }

    FittedValues values;
    for (Parameter& parameter : parameters_) {
        if (is_reverted) parameter.distance = 0;
        parameter.assign(parameter.value_at(parameter.distance));
        if (parameter.start.key.empty()) continue;
        FittedValue& fitted = values.emplace_back(parameter.start);
        if (!parameter.is_free) {
            if (!fitted.reason.empty()) fitted.reason += ", but " + parameter.explanation;
        } else if (is_reverted) {
            fitted.revert("the fitted values were no closer to the logs than those at the start");
        } else {
            fitted.is_determined = true;
            fitted.value = parameter.value_at(parameter.distance);
            fitted.error =
                parameter.error * parameter.prior.spread * (parameter.prior.is_logarithmic ? fitted.value : 1);
        }
    }
    return values;
}

}  // namespace soctwin
