#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "common/hash.hpp"

namespace soctwin {

/// Remembers the answers to questions that are lists of numbers. A new question takes the place of any that shares
/// its slot, so its size is bounded.
class ShareMemo {
public:
    void begin_question() { question_.clear(); }
    void add(double number) { question_.push_back(number); }

    /// Empty if the question is new, and the caller then fills it. Valid until the next call.
    std::vector<double>& answer() {
        std::uint64_t hash = 0;
        for (const double number : question_) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &number, sizeof bits);
            hash = ((hash >> 29U) ^ hash ^ bits) * golden_ratio;
        }
        slots_.resize(std::size_t{1} << slot_bits);
        Slot& slot = slots_[hash >> (64 - slot_bits)];
        if (slot.question != question_) {
            slot.question = question_;
            slot.answer.clear();
        }
        return slot.answer;
    }

private:
    static constexpr unsigned slot_bits = 12;

    struct Slot {
        std::vector<double> question;
        std::vector<double> answer;
    };

    std::vector<double> question_;
    std::vector<Slot> slots_;
};

}  // namespace soctwin
