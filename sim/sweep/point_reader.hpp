#pragma once

#include "sim/sweep/sweep_plan.hpp"
#include "sim/uncertainty/trust.hpp"

namespace soctwin {

/// Reads one point of a sweep after another. The platform and the workload take far longer to read than the rest, so
/// each is kept until a point gives it other overrides. The plan must outlive this.
class PointReader {
public:
    explicit PointReader(const SweepPlan& plan);

    const SweepPlan& plan() const { return plan_; }
    /// Throws an InputError if the point is invalid.
    Scenario read(const std::vector<Level>& levels);
    /// Both are of the point that was read last.
    const yaml::Node& document() const { return document_; }
    const NumberFindings& findings();

private:
    template <typename Content>
    struct Part {
        /// The overrides that made it, as text. They mean nothing while it has no content.
        std::string overrides;
        std::optional<Content> content;
    };

    template <typename Content>
    void prepare(const std::string& key, Part<Content>& part, yaml::Node& next, std::vector<Override>& overrides);

    const SweepPlan& plan_;
    /// The plan's base, with nothing in its platform and its workload.
    yaml::Node bare_;
    yaml::Node document_;
    Part<Platform> platform_;
    Part<Workload> workload_;
    std::optional<NumberFindings> findings_;
};

}  // namespace soctwin
