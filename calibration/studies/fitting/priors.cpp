#include "calibration/studies/fitting/priors.hpp"

namespace soctwin {
namespace {

/// A fit simulates at every point, so a finer grid is a mistake.
constexpr std::uint64_t most_grid_points = 1000;

}  // namespace

LogNormalPrior read_log_normal_prior(const yaml::Value& value, Dimension dimension, std::optional<double> median) {
    const yaml::Fields fields =
        median ? value.fields({"log_spread", "grid_points"}) : value.fields({"median", "log_spread", "grid_points"});
    LogNormalPrior prior;
    prior.median = median ? *median : fields.required("median").measure(dimension, yaml::positive);
    prior.log_spread = fields.required("log_spread").number(yaml::positive);
    if (const auto points = fields.optional("grid_points")) prior.grid_points = points->whole(2, most_grid_points);
    return prior;
}

Unknown read_normal_prior(const yaml::Value& value) {
    const yaml::Fields fields = value.fields({"mean", "spread", "least", "most"});
    Unknown unknown;
    unknown.least = fields.required("least").number(yaml::any_sign);
    unknown.most = fields.required("most").number(yaml::any_sign);
    unknown.prior = fields.required("mean").number({unknown.least, unknown.most});
    unknown.prior_spread = fields.required("spread").number(yaml::positive);
    unknown.start = unknown.prior;
    return unknown;
}

}  // namespace soctwin
