#pragma once

#include <vector>

namespace soctwin::analytic {

struct Observation {
    std::vector<double> inputs;
    double output = 0;
    double weight = 1;
};

/// The range of each input in the observations. Outside it a model holds its value at the edge.
class InputRanges {
public:
    InputRanges() = default;
    explicit InputRanges(const std::vector<Observation>& observations);

    /// Each input from 0 to 1; 0.5 for one that never varied.
    std::vector<double> scaled(const std::vector<double>& inputs) const;

private:
    std::vector<double> least_;
    std::vector<double> most_;
};

/// A generalised additive model: a sum of one smooth curve per input, each a penalised cubic spline.
class AdditiveModel {
public:
    AdditiveModel() = default;
    explicit AdditiveModel(const std::vector<Observation>& observations);

    double operator()(const std::vector<double>& inputs) const;

private:
    InputRanges ranges_;
    std::vector<double> weights_;
};

/// A first-order model with every interaction: one term per subset of the inputs.
class InteractionModel {
public:
    InteractionModel() = default;
    explicit InteractionModel(const std::vector<Observation>& observations);

    double operator()(const std::vector<double>& inputs) const;

private:
    InputRanges ranges_;
    std::vector<double> weights_;
};

struct Line {
    double intercept = 0;
    double slope = 0;
};

/// Weighted least squares on the first input. The slope is 0 if that never varied.
Line fit_line(const std::vector<Observation>& observations);

}  // namespace soctwin::analytic
