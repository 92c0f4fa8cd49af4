#pragma once

#include <algorithm>
#include <vector>

#include "common/hash.hpp"

namespace soctwin {

/// Remembers the answers to questions, where both are lists of numbers. Its size is bounded: a new question takes the
/// place of any that shares its slot, and when it is full it starts again.
class ShareMemo {
public:
    /// Null if the question is new. Valid until the next `remember`.
    const double* recall(const std::vector<double>& question) const {
        const std::uint32_t at = slots_.empty() ? 0 : slots_[slot_of(question)];
        if (at == 0 || numbers_[at - 1] != static_cast<double>(question.size())) return nullptr;
        const double* next = &numbers_[at];
        for (const double number : question) {
            if (number != *next++) return nullptr;
        }
        return next;
    }

    /// The caller appends the answer to the list that this returns.
    std::vector<double>& remember(const std::vector<double>& question) {
        if (slots_.empty() || numbers_.size() > most_numbers) {
            slots_.assign(std::size_t{1} << slot_bits, 0);
            numbers_.clear();
        }
        numbers_.push_back(static_cast<double>(question.size()));
        slots_[slot_of(question)] = static_cast<std::uint32_t>(numbers_.size());
        numbers_.insert(numbers_.end(), question.begin(), question.end());
        return numbers_;
    }

private:
    static constexpr unsigned slot_bits = 12;
    static constexpr std::size_t most_numbers = 200'000;

    static std::size_t slot_of(const std::vector<double>& question) {
        std::uint64_t hash = 0;
        for (const double number : question) hash = mixed_in(hash, number);
        return hash >> (64 - slot_bits);
    }

    /// For each question its length, itself and its answer.
    std::vector<double> numbers_;
    /// Where a question starts among those; 0 for none.
    std::vector<std::uint32_t> slots_;
};

}  // namespace soctwin
