#pragma once

#include <functional>
#include <optional>

#include "calibration/fit/distance.hpp"
#include "calibration/fit/fitted_value.hpp"
#include "calibration/fit/least_squares.hpp"

namespace soctwin {

/// The bounds and the spread of a value. The prior is centred on what the value holds before the fit.
struct Prior {
    double least = 0;
    double most = 0;
    /// One standard deviation: in base units, or of the value's natural logarithm.
    double spread = 1;
    bool is_logarithmic = false;

    static constexpr Prior normal(double spread, double least, double most) { return {least, most, spread, false}; }
    static constexpr Prior log_normal(double spread, double least, double most) { return {least, most, spread, true}; }
    /// A positive start is uncertain by a factor. A start of 0 can become anything up to about `typical`.
    static Prior positive(double start, double log_spread, double typical, double least, double most) {
        return start > 0 ? log_normal(log_spread, least, most) : normal(typical, 0, most);
    }
};

/// The prior of a value between 0 and 1 about which little is known.
inline constexpr Prior fraction_prior = Prior::normal(0.3, 0, 1);

struct Noise {
    /// Of one residual, as expected before the fit.
    double size = 1;
    /// At most this many neighbouring residuals are taken to be one observation.
    double most_correlated = 1;
};

/// Fits values in place to the residuals of some runs, each under a prior and a robust loss. It then finds those
/// that the data do not determine, and puts them back to their priors. The result is never further from the data
/// than the priors were.
class ParameterFit {
public:
    /// Appends a run's residuals, in order of time and always as many.
    using Run = std::function<void(std::vector<double>& residuals)>;

    ParameterFit(Noise noise, FitScope scope)
        : noise_{noise}, correlated_{noise.most_correlated}, scope_{std::move(scope)} {}

    double log_spread() const { return scope_.log_spread; }
    bool may_vary(const std::string& key) const { return scope_.includes(key); }

    /// Runs are numbered from 0 as they are added.
    void add_run(Run run) { runs_.push_back({std::move(run), {}, {}}); }

    /// `target` must outlive this. An empty key marks a value that no file holds, which may belong to one run.
    /// A key outside the scope is not varied.
    template <typename Q>
    void vary(Q& target, Prior prior, std::string key = "", const Advice& advice = {},
              std::optional<std::size_t> only_run = {}) {
        if (!key.empty() && !scope_.includes(key)) return;
        covariance_.clear();
        parameters_.push_back({undetermined(std::move(key), target, advice), prior,
                               [&target](double value) { target = Q{value}; }, only_run});
    }

    std::size_t size() const { return parameters_.size(); }
    void minimise();
    /// Values are numbered from 0 as they are added.
    void keep_prior(std::size_t parameter);
    /// The mean size of the residuals.
    double misfit();
    /// Minimises to the end, and returns the values that have a key.
    FittedValues conclude();

private:
    struct Parameter {
        /// The value before the fit, which is the centre of its prior.
        FittedValue start;
        Prior prior;
        std::function<void(double)> assign;
        std::optional<std::size_t> only_run;
        /// From the prior, in spreads.
        double distance = 0;
        double error = 0;
        bool is_free = true;
        /// Why the data leave the value undetermined, if they do.
        std::string explanation = {};

        double value_at(double spreads) const;
        double distance_of(double value) const;
    };

    struct CachedRun {
        Run run;
        /// The distances that `residuals` belong to.
        std::optional<std::vector<double>> inputs;
        std::vector<double> residuals;
    };

    std::vector<std::size_t> free_parameters() const;
    std::vector<double> residuals();
    void measure_noise();
    std::string why_undetermined(const std::vector<std::size_t>& free, std::size_t position) const;
    bool keep_priors_of_undetermined();
    void minimise_to_the_end();
    /// The errors of the model as it would be written, so without the values that belong to one run.
    Distance distance_as_written();
    Distance distance_of_priors();
    void start_again_as_written();

    Noise noise_;
    double correlated_;
    FitScope scope_;
    bool has_minimised_ = false;
    bool is_robust_ = true;
    std::vector<Parameter> parameters_;
    std::vector<CachedRun> runs_;
    /// Among the free parameters, from the last `minimise`; empty once they change.
    std::vector<double> covariance_;
};

}  // namespace soctwin
