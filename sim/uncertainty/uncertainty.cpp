#include "sim/uncertainty/uncertainty.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/quantile.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/uncertainty/parameters.hpp"
#include "sim/uncertainty/random.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// Where a distribution may be truncated, in standard errors. The widest that keeps the scenario valid is used.
constexpr std::array<double, 7> truncations{4, 3, 2, 1.5, 1, 0.5, 0.25};
/// Large enough to show through the steps of throttling, and small enough to keep most numbers valid.
constexpr double leverage_change = 0.1;

/// The distribution of one fitted number.
struct Distribution {
    std::string key;
    /// Numbers with the same name get the same draws.
    std::string name;
    Amount value;
    double error = 0;
    /// Where it is truncated, in standard errors from the value.
    double least_z = 0;
    double most_z = 0;

    /// The value `z` standard errors away. It is log-normal with the stated mean and error, which keeps a size
    /// positive. A temperature has no natural zero, so it is normal, as is a value that is not positive.
    Amount at(double z) const {
        const bool is_temperature = value.unit == "K" || ends_with(value.unit, "C");
        if (value.number <= 0 || is_temperature) return {value.number + z * error, value.unit};
        const double variance = std::log1p(std::pow(error / value.number, 2));
        return {value.number * std::exp(z * std::sqrt(variance) - variance / 2), value.unit};
    }

    Amount draw(std::uint64_t seed, std::size_t index) const {
        if (least_z == most_z) return value;
        Random random{seed, name, index};
        for (;;) {
            if (const double z = random.normal(); z >= least_z && z <= most_z) return at(z);
        }
    }
};

/// A copy of a scenario whose numbers can be changed in place.
class ScenarioCopy {
public:
    explicit ScenarioCopy(Node document) : document_{std::move(document)} {}

    void set(const std::string& key, const std::string& text) {
        // Only the tree's constness is cast away, and the tree is ours.
        if (const Node* node = yaml::find_path(document_, key)) const_cast<Node*>(node)->text = text;
    }

    std::optional<Scenario> read() const {
        try {
            return read_scenario(yaml::Value{document_});
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    Score score() const {
        try {
            const auto scenario = read();
            return scenario ? score_of(simulate(*scenario)) : Score{};
        } catch (const InputError&) {
            return {};
        }
    }

private:
    Node document_;
};

/// Those below `tree`, whose own key begins their keys.
std::vector<Distribution> distributions_in(const Node& tree) {
    std::vector<Distribution> found;
    const auto note = [&](const std::string& key, const Node& node, const Amount& value) {
        if (node.provenance.origin != yaml::Origin::fitted || node.provenance.error.empty()) return;
        const std::optional<double> error = standard_error(node, value);
        if (!error || *error < 0) {
            throw InputError{node.place, fmt::format("{} is not a standard error of {}; give it in the same unit",
                                                     quote(node.provenance.error), quote(node.text))};
        }
        if (*error > 0) found.push_back({key, key, value, *error});
    };
    for_each_parameter(tree, note);
    return found;
}

/// A scenario, and its numbers that have a distribution.
struct UncertainScenario {
    Node document;
    std::vector<Distribution> numbers;
};

/// A task only names its workload, so one with such numbers is written out in the task, where they can be changed.
/// Tasks with the same workload get the same draws.
void add_task_workloads(UncertainScenario& scenario, Node& applications) {
    std::map<std::string, UncertainScenario> by_name;
    for (Node& application : applications.children) {
        for (Node& task : application.find("tasks")->children) {
            Node* named = task.find("workload");
            if (named == nullptr || named->kind == Node::Kind::null) continue;
            const auto [entry, is_new] = by_name.try_emplace(yaml::emit_line(*named));
            UncertainScenario& own = entry->second;
            if (is_new) {
                own.document = load_task_workload(yaml::Value{*named});
                own.document.key = "workload";
                own.numbers = distributions_in(own.document);
                // The first keeps the names that it has as a plain workload.
                for (Distribution& each : own.numbers) each.name += by_name.size() > 1 ? entry->first : "";
            }
            if (!own.numbers.empty()) *named = own.document;
            for (Distribution each : own.numbers) {
                each.key = fmt::format("workload.applications.{}.tasks.{}.{}", application.key, task.key, each.key);
                scenario.numbers.push_back(std::move(each));
            }
        }
    }
}

UncertainScenario find_distributions(const Node& document) {
    UncertainScenario scenario{document, distributions_in(*document.find("platform"))};
    Node& workload = *scenario.document.find("workload");
    for (Distribution& each : distributions_in(workload)) {
        const std::vector<std::string> steps = split(each.key, '.');
        const bool is_in_a_tasks_workload = steps.size() > 5 && steps[3] == "tasks" && steps[5] == "workload";
        if (!is_in_a_tasks_workload) scenario.numbers.push_back(std::move(each));
    }
    if (Node* applications = workload.find("applications")) add_task_workloads(scenario, *applications);
    return scenario;
}

/// Finds how far the numbers may move to one side before the scenario is refused. Most may move the whole way, so they
/// are tried together, and a group that fails is halved.
void find_truncation(ScenarioCopy& copy, Distribution* first, Distribution* last, double sign) {
    for (const double truncation : truncations) {
        for (const Distribution* each = first; each != last; ++each)
            copy.set(each->key, each->at(sign * truncation).text());
        const bool is_valid = copy.read().has_value();
        for (Distribution* each = first; each != last; ++each) {
            copy.set(each->key, each->value.text());
            if (is_valid) (sign < 0 ? each->least_z : each->most_z) = sign * truncation;
        }
        if (is_valid) return;
        if (last - first < 2) continue;
        Distribution* middle = first + (last - first) / 2;
        find_truncation(copy, first, middle, sign);
        find_truncation(copy, middle, last, sign);
        return;
    }
}

}  // namespace

std::vector<std::string> uncertain_parameters(const Node& document) {
    std::vector<std::string> keys;
    for (const Distribution& each : find_distributions(document).numbers) keys.push_back(each.key);
    return keys;
}

std::vector<Score> draw_scores(const Node& document, std::size_t draws, std::uint64_t seed) {
    auto [written_out, numbers] = find_distributions(document);
    ScenarioCopy copy{std::move(written_out)};
    for (const double sign : {-1, 1}) find_truncation(copy, numbers.data(), numbers.data() + numbers.size(), sign);
    std::vector<Score> scores;
    for (std::size_t index = 0; index < draws; ++index) {
        for (const Distribution& each : numbers) copy.set(each.key, each.draw(seed, index).text());
        scores.push_back(copy.score());
    }
    return scores;
}

Interval interval_of(std::vector<double> values) {
    values.erase(std::remove_if(values.begin(), values.end(), [](double value) { return !std::isfinite(value); }),
                 values.end());
    if (values.empty()) return {};
    return {quantile(values, (1 - interval_coverage) / 2), quantile(values, 0.5),
            quantile(values, (1 + interval_coverage) / 2)};
}

Spread spread_of(const std::vector<Score>& scores) {
    const auto interval = [&](double Score::*figure) {
        std::vector<double> values(scores.size());
        for (std::size_t i = 0; i < scores.size(); ++i) values[i] = scores[i].*figure;
        return interval_of(std::move(values));
    };
    const auto unfinished =
        std::count_if(scores.begin(), scores.end(), [](const Score& score) { return !score.is_ok(); });
    return {interval(&Score::time_s), interval(&Score::energy_j), interval(&Score::peak_c),
            static_cast<std::size_t>(unfinished), interval(&Score::sustained_hz)};
}

std::vector<Leverage> rank_by_leverage(const Node& document, const std::vector<std::string>& keys) {
    ScenarioCopy copy{document};
    const Score base = copy.score();
    std::vector<Leverage> ranked;
    for (const std::string& key : keys) {
        const Node* node = yaml::find_path(document, key);
        const auto value = node != nullptr ? read_amount(node->text) : std::nullopt;
        if (!value || !base.is_ok() || base.iterations == 0) continue;
        for (const double sign : {1, -1}) {
            copy.set(key, Amount{value->number * (1 + sign * leverage_change), value->unit}.text());
            const Score changed = copy.score();
            if (!changed.is_ok()) continue;
            const auto change = [&](Objective figure) { return sign * (changed.cost(figure) / base.cost(figure) - 1); };
            ranked.push_back({key, change(Objective::time), change(Objective::energy)});
            break;
        }
        copy.set(key, node->text);
    }
    const auto size = [](const Leverage& each) { return std::max(std::abs(each.time), std::abs(each.energy)); };
    std::stable_sort(ranked.begin(), ranked.end(), [&](const auto& a, const auto& b) { return size(a) > size(b); });
    return ranked;
}

}  // namespace soctwin
