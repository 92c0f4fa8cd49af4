#include "sim/uncertainty/uncertainty.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/quantile.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/uncertainty/parameters.hpp"
#include "sim/uncertainty/random.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// In standard errors. Draws stay within the widest of these that the number's own limits allow.
constexpr std::array<double, 7> reaches{4, 3, 2, 1.5, 1, 0.5, 0.25};
constexpr double leverage_change = 0.1;

struct Uncertain {
    std::string key;
    Amount value;
    double error = 0;
    double least_z = 0;
    double most_z = 0;

    /// Log-normal with the stated mean and error, which keeps a size positive; normal where 0 means nothing.
    Amount at(double z) const {
        const bool is_temperature = value.unit == "K" || ends_with(value.unit, "C");
        if (value.number <= 0 || is_temperature) return {value.number + z * error, value.unit};
        const double variance = std::log1p(std::pow(error / value.number, 2));
        return {value.number * std::exp(z * std::sqrt(variance) - variance / 2), value.unit};
    }

    Amount draw(std::uint64_t seed, std::size_t index) const {
        if (least_z == most_z) return value;
        Random random{seed, key, index};
        for (;;) {
            if (const double z = random.normal(); z >= least_z && z <= most_z) return at(z);
        }
    }
};

/// A copy of a scenario whose numbers can be changed in place.
class Variant {
public:
    explicit Variant(Node document) : document_{std::move(document)} {}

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

std::vector<Uncertain> find_uncertain(const Node& document) {
    std::vector<Uncertain> found;
    const auto note = [&](const std::string& key, const Node& node, const Amount& value) {
        if (node.provenance.origin != yaml::Origin::fitted || node.provenance.error.empty()) return;
        const auto stated = read_amount(node.provenance.error);
        const bool is_relative = stated && stated->unit == "%" && value.unit != "%";
        std::optional<double> error = stated ? number_in(*stated, value.unit) : std::nullopt;
        if (is_relative) error = std::abs(value.number) * stated->number / 100;
        if (!error || *error < 0) {
            throw InputError{node.place, fmt::format("{} is not a standard error of {}; give it in the same unit",
                                                     quote(node.provenance.error), quote(node.text))};
        }
        if (*error > 0) found.push_back({key, value, *error});
    };
    for (const char* part : {"platform", "workload"}) for_each_parameter(*document.find(part), note);
    return found;
}

/// Asks the readers how far the numbers may go. Most may go all the way, so they are tried in halves.
void find_reach(Variant& variant, Uncertain* first, Uncertain* last, double sign) {
    for (const double reach : reaches) {
        for (const Uncertain* each = first; each != last; ++each) variant.set(each->key, each->at(sign * reach).text());
        const bool is_valid = variant.read().has_value();
        for (Uncertain* each = first; each != last; ++each) {
            variant.set(each->key, each->value.text());
            if (is_valid) (sign < 0 ? each->least_z : each->most_z) = sign * reach;
        }
        if (is_valid) return;
        if (last - first < 2) continue;
        Uncertain* middle = first + (last - first) / 2;
        find_reach(variant, first, middle, sign);
        find_reach(variant, middle, last, sign);
        return;
    }
}

}  // namespace

std::vector<std::string> uncertain_parameters(const Node& document) {
    std::vector<std::string> keys;
    for (const Uncertain& each : find_uncertain(document)) keys.push_back(each.key);
    return keys;
}

std::vector<Score> draw_scores(const Node& document, std::size_t draws, std::uint64_t seed) {
    std::vector<Uncertain> numbers = find_uncertain(document);
    Variant variant{document};
    for (const double sign : {-1, 1}) find_reach(variant, numbers.data(), numbers.data() + numbers.size(), sign);
    std::vector<Score> scores;
    for (std::size_t index = 0; index < draws; ++index) {
        for (const Uncertain& each : numbers) variant.set(each.key, each.draw(seed, index).text());
        scores.push_back(variant.score());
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
            static_cast<std::size_t>(unfinished)};
}

std::vector<Leverage> rank_by_leverage(const Node& document, const std::vector<std::string>& keys) {
    Variant variant{document};
    const Score base = variant.score();
    std::vector<Leverage> ranked;
    for (const std::string& key : keys) {
        const Node* node = yaml::find_path(document, key);
        const auto value = node != nullptr ? read_amount(node->text) : std::nullopt;
        if (!value || !base.is_ok()) continue;
        for (const double sign : {1, -1}) {
            variant.set(key, Amount{value->number * (1 + sign * leverage_change), value->unit}.text());
            const Score changed = variant.score();
            if (!changed.is_ok()) continue;
            ranked.push_back(
                {key, sign * (changed.time_s / base.time_s - 1), sign * (changed.energy_j / base.energy_j - 1)});
            break;
        }
        variant.set(key, node->text);
    }
    const auto size = [](const Leverage& each) { return std::max(std::abs(each.time), std::abs(each.energy)); };
    std::stable_sort(ranked.begin(), ranked.end(), [&](const auto& a, const auto& b) { return size(a) > size(b); });
    return ranked;
}

}  // namespace soctwin
