#pragma once

#include <algorithm>
#include <vector>

#include "common/hash.hpp"

namespace soctwin {

/// Remembers the answers to questions, where both are lists of numbers. Its size is bounded: a new question takes the
/// place of any that shares its slot, and when it is full it starts again.
class ShareMemo {
public:
    void begin_question() {
        question_.clear();
        hash_ = 0;
    }
    void add(double number) {
        question_.push_back(number);
        hash_ = mixed_in(hash_, number);
    }

    /// Null if the question is new. Valid until the next `remember`.
    const double* recall() const {
        const std::uint32_t at = slots_.empty() ? 0 : slots_[slot()];
        if (at == 0 || numbers_[at - 1] != static_cast<double>(question_.size())) return nullptr;
        const bool is_same = std::memcmp(question_.data(), &numbers_[at], question_.size() * sizeof(double)) == 0;
        return is_same ? &numbers_[at] + question_.size() : nullptr;
    }

    /// The caller appends the answer to the list that this returns.
    std::vector<double>& remember() {
        if (slots_.empty() || numbers_.size() > most_numbers) {
            slots_.assign(std::size_t{1} << slot_bits, 0);
            numbers_.clear();
        }
        numbers_.push_back(static_cast<double>(question_.size()));
        slots_[slot()] = static_cast<std::uint32_t>(numbers_.size());
        numbers_.insert(numbers_.end(), question_.begin(), question_.end());
        return numbers_;
    }

private:
    static constexpr unsigned slot_bits = 12;
    static constexpr std::size_t most_numbers = 200'000;

    std::size_t slot() const { return hash_ >> (64 - slot_bits); }

    std::vector<double> question_;
    std::uint64_t hash_ = 0;
    /// For each question its length, itself and its answer.
    std::vector<double> numbers_;
    /// Where a question starts among those; 0 for none.
    std::vector<std::uint32_t> slots_;
};

}  // namespace soctwin
