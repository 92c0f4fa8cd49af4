#include "workloads/coherence/linear_index.hpp"

#include <algorithm>

namespace soctwin {

LinearIndex LinearIndex::operator+(const LinearIndex& other) const {
    LinearIndex sum = *this;
    sum.constant += other.constant;
    for (std::size_t d = 0; d < 3; ++d) sum.per_group.at(d) += other.per_group.at(d);
    sum.terms.insert(sum.terms.end(), other.terms.begin(), other.terms.end());
    return sum;
}

LinearIndex LinearIndex::operator*(std::int64_t factor) const {
    LinearIndex product{constant * factor};
    for (std::size_t d = 0; d < 3; ++d) product.per_group.at(d) = per_group.at(d) * factor;
    for (const Term term : terms) {
        if (factor == 0 || term.count == 1) continue;
        // A falling term is a rising one from its other end.
        if (factor < 0) product.constant += term.stride * factor * (term.count - 1);
        product.terms.push_back({term.stride * std::abs(factor), term.count});
    }
    return product;
}

double LinearIndex::least(const NdRange& range) const {
    auto value = static_cast<double>(constant);
    for (std::size_t d = 0; d < 3; ++d)
        value += std::min(0.0, static_cast<double>(per_group.at(d)) * static_cast<double>(range.groups_along(d) - 1));
    return value;
}

double LinearIndex::most(const NdRange& range) const { return -(*this * -1).least(range); }

bool LinearIndex::fits(const NdRange& range) const {
    constexpr double limit = 0x1p31;
    // So many come only from a variable that is added to itself over and over.
    constexpr std::size_t most_terms = 32;
    return terms.size() <= most_terms && least(range) > -limit && most(range) < limit;
}

}  // namespace soctwin
